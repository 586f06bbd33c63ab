//! Excel's workbooks, a cell at a time.

use super::{Budget, Grid, MOST_SHEETS, Sheet, damaged, number, too_many_sheets};
use crate::limits::{self, UNPACKED_LIMIT};
use crate::page::Row;
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use linstock_core::Problem;
use std::io::Cursor;

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

/// `largest` is the size of the largest part.
pub fn sheets(bytes: &[u8], largest: u64) -> Result<Vec<Sheet>, Problem> {
    let mut book: Book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let (listed, mut budget) = (book.sheets_metadata().to_vec(), Budget::new());
    if listed.len() > MOST_SHEETS {
        return Err(too_many_sheets());
    }
    // Every sheet may point to the same part.
    if listed.len() as u64 * largest > UNPACKED_LIMIT {
        return Err(limits::over("100 MB unpacked, if each sheet is as big as its biggest"));
    }
    let read = |sheet: calamine::Sheet| Sheet {
        grid: grid(&mut book, &sheet.name, &mut budget),
        hidden: sheet.visible != SheetVisible::Visible,
        name: sheet.name,
    };
    Ok(listed.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).map(read).collect())
}

fn grid(book: &mut Book, name: &str, budget: &mut Budget) -> Result<(Vec<Row>, Vec<u32>), Problem> {
    let mut grid = Grid::default();
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let (row, column) = cell.get_position();
        grid.put(row, column, &text(cell.get_value()), budget)?;
    }
    drop(cells);
    if !grid.rows.is_empty() {
        for merged in book.merge_cells_by_sheet_name(name).map_err(damaged)? {
            grid.merge(merged.start.0, merged.end.0, merged.start.1, budget)?;
        }
    }
    grid.finish(budget)
}

fn text(value: &DataRef) -> String {
    match value {
        DataRef::Int(value) => value.to_string(),
        DataRef::Float(value) => number(*value),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Bool(value) => value.to_string(),
        DataRef::DateTime(date) if (0.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        DataRef::DateTime(_) => "#DATE!".to_owned(),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}
