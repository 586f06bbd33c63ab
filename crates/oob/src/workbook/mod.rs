//! Workbooks. Only the cells that hold something are kept, so a stray one far from the rest costs nothing.

mod ods;
mod xlsx;

use crate::limits::{self, COLUMN_LIMIT, FILE_LIMIT, LINE_LIMIT, UNPACKED_LIMIT};
use crate::page::Row;
use linstock_core::Problem;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io::{Cursor, Read};
use zip::ZipArchive;

const MOST_PARTS: usize = 2000;
const MOST_SHEETS: usize = 100;
/// In all the sheets together.
const MOST_CELLS: usize = 500_000;
/// In the parts that are read whole, since each tag may cost a hundred bytes or more.
const MOST_TAGS: usize = 500_000;
/// In all the parts: four to a cell.
const MOST_SHEET_TAGS: usize = 4 * MOST_CELLS;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub struct Sheet {
    pub name: String,
    pub hidden: bool,
    /// Its rows, and the place of each column in them. One that is too big spoils no other.
    pub grid: Result<(Vec<Row>, Vec<u32>), Problem>,
}

/// The sheets that hold anything.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Problem> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let largest = weigh(&mut archive)?;
    let has = |part: &str| archive.file_names_raw().any(|name| name.ends_with(part.as_bytes()));
    let mut sheets = if has("workbook.xml") {
        // A fault in the library must be no worse than a damaged file.
        std::panic::catch_unwind(|| xlsx::sheets(bytes, largest))
            .unwrap_or_else(|_| Err(damaged("it cannot be parsed")))?
    } else if has("content.xml") {
        ods::sheets(&mut archive)?
    } else {
        return Err(Problem::new(
            "it is not an xlsx or ods workbook",
            "save it as one, or copy the units and paste them",
        ));
    };
    sheets.retain(|sheet| !sheet.grid.as_ref().is_ok_and(|(rows, _)| rows.is_empty()));
    Ok(sheets)
}

fn damaged(fault: impl Display) -> Problem {
    let fault: String = fault.to_string().chars().take(200).collect();
    Problem::new(format!("the workbook is damaged ({fault})"), "open it in a spreadsheet, and save it again")
}

fn too_many_sheets() -> Problem {
    limits::over(&format!("{MOST_SHEETS} sheets"))
}

/// Unpacks every part and keeps none, since the sizes that an archive declares may be false. Returns
/// the size of the largest that is not a picture.
fn weigh(archive: &mut Archive) -> Result<u64, Problem> {
    let too_big = || limits::over("100 MB unpacked");
    if archive.len() > MOST_PARTS {
        return Err(limits::over("2,000 parts in a workbook"));
    }
    if archive.decompressed_size().is_some_and(|size| size > UNPACKED_LIMIT.into()) {
        return Err(too_big());
    }
    let (mut size, mut largest, mut tags, mut held_tags, mut buffer) = (0, 0, 0, 0, vec![0; 1 << 16]);
    for nth in 0..archive.len() {
        let mut part = archive.by_index(nth).map_err(damaged)?;
        let (name, start) = (part.name().map_err(damaged)?.to_lowercase(), size);
        let held = ["strings", "styles", "workbook", "theme", ".rels"].iter().any(|kind| name.contains(kind));
        while let length @ 1.. = part.read(&mut buffer).map_err(damaged)? {
            let found = buffer[..length].iter().filter(|&&byte| byte == b'<').count();
            (size, tags, held_tags) =
                (size + length as u64, tags + found, held_tags + found * usize::from(held));
            match () {
                () if size > UNPACKED_LIMIT => return Err(too_big()),
                () if held_tags > MOST_TAGS => {
                    return Err(limits::over("500,000 tags in a workbook's texts and styles"));
                }
                () if tags > MOST_SHEET_TAGS => return Err(limits::over("500,000 cells")),
                () => {}
            }
        }
        if !name.contains("media/") {
            largest = largest.max(size - start);
        }
    }
    Ok(largest)
}

/// What is left to spend on a workbook.
struct Budget {
    cells: usize,
    bytes: usize,
}

impl Budget {
    fn new() -> Budget {
        Budget { cells: MOST_CELLS, bytes: FILE_LIMIT }
    }

    fn spend(&mut self, text: &str) -> Result<(), Problem> {
        self.cells = self.cells.checked_sub(1).ok_or_else(|| limits::over("500,000 cells"))?;
        self.bytes = self.bytes.checked_sub(text.len()).ok_or_else(|| limits::over("10 MB of text"))?;
        Ok(())
    }
}

/// Rows and columns count from 0.
#[derive(Default)]
struct Grid {
    rows: BTreeMap<u32, BTreeMap<u32, String>>,
    columns: BTreeSet<u32>,
}

impl Grid {
    fn put(&mut self, row: u32, column: u32, text: &str, budget: &mut Budget) -> Result<(), Problem> {
        budget.spend(text)?;
        if !text.trim().is_empty() {
            self.rows.entry(row).or_default().insert(column, text.replace('\r', ""));
            self.columns.insert(column);
        }
        match () {
            () if self.rows.len() > LINE_LIMIT => Err(limits::too_many_lines()),
            () if self.columns.len() > COLUMN_LIMIT => Err(limits::too_wide(row.saturating_add(1))),
            () => Ok(()),
        }
    }

    /// Words merged down several rows belong to each. A number does not, or it would be counted twice.
    fn merge(&mut self, top: u32, bottom: u32, column: u32, budget: &mut Budget) -> Result<(), Problem> {
        let text = self.rows.get(&top).and_then(|row| row.get(&column));
        let Some(text) = text.filter(|text| top < bottom && !crate::columns::is_count(text)).cloned() else {
            return Ok(());
        };
        for (_, row) in self.rows.range_mut(top + 1..=bottom) {
            budget.spend(&text)?;
            row.entry(column).or_insert_with(|| text.clone());
        }
        Ok(())
    }

    fn finish(self, budget: &mut Budget) -> Result<(Vec<Row>, Vec<u32>), Problem> {
        let places = Vec::from_iter(self.columns);
        let mut rows = Vec::new();
        for (row, mut cells) in self.rows {
            (cells.len()..places.len()).try_for_each(|_| budget.spend(""))?;
            let cells = places.iter().map(|place| cells.remove(place).unwrap_or_default()).collect();
            rows.push(Row { line: row.saturating_add(1), cells });
        }
        Ok((rows, places))
    }
}

/// A cell's number as text that can be read only one way: 1.125 is not eleven hundred and twenty-five.
fn number(value: f64) -> String {
    let text = ((value * 1e6).round() / 1e6).to_string();
    if text.split_once('.').is_some_and(|(_, places)| places.len() == 3) { text + "0" } else { text }
}
