//! The rows to be read: which sheet, how they are laid out, and the user's mends.

use crate::columns::{self, is_count};
use crate::limits::{self, COLUMN_LIMIT, LINE_LIMIT};
use crate::notes::{Notes, assumed, doubt, quoted};
use crate::workbook::Sheet;
use crate::{Layout, Mends, SourceLine, list, split};
use linstock_core::Problem;

/// How many rows are looked at to tell a table from a list.
pub const SAMPLE: usize = 100;
/// Stands for a line break within a cell, so that a row can be mended on one line.
const BREAK: &str = "¶";

#[derive(Clone)]
pub struct Row {
    pub line: u32,
    /// A list's line is one cell.
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(|cell| cell.trim()).enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    pub fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }
}

pub struct Page {
    pub layout: Layout,
    pub rows: Vec<Row>,
    /// Where each of a workbook's columns really is, since the empty ones are left out.
    pub places: Vec<u32>,
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
}

impl Page {
    pub fn of_text(name: &str, text: &str, mends: &Mends) -> Result<Page, Problem> {
        if mends.sheet.is_some() || mends.layout == Some(Layout::Workbook) {
            return Err(Problem::new("it is text, and has no sheets", "name no sheet"));
        }
        let saved_as_table = [".csv", ".tsv"].iter().any(|end| name.to_lowercase().ends_with(end));
        let start = &text[text.len() - text.trim_start_matches('\n').len()..];
        let (layout, is_table) = match mends.layout {
            Some(layout) => (layout, true),
            None => layout(&start[..start.floor_char_boundary(SAMPLE * 1000)], saved_as_table),
        };
        let rows = split::rows(text, layout, LINE_LIMIT + 1)?;
        let page = Page { layout, rows, places: Vec::new(), sheets: Vec::new(), sheet: None };
        Ok(if is_table { page } else { page.into_list() })
    }

    pub fn of_workbook(mut sheets: Vec<Sheet>, mends: &Mends, notes: &mut Notes) -> Result<Page, Problem> {
        let names: Vec<String> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
        let promises: Vec<u8> = sheets.iter().map(promise).collect();
        let chosen = match &mends.sheet {
            Some(wanted) => names
                .iter()
                .position(|name| name == wanted)
                .ok_or_else(|| Problem::unknown("sheet", wanted, names.iter().map(String::as_str)))?,
            None => (0..sheets.len())
                .rev()
                .max_by_key(|&nth| (promises[nth], !sheets[nth].hidden))
                .ok_or_else(|| Problem::new("there is nothing in it", "give a table or a list of units"))?,
        };
        for nth in (0..sheets.len()).filter(|&nth| nth != chosen && mends.sheet.is_none()) {
            let (own, other) = (quoted(&names[chosen]), quoted(&names[nth]));
            notes.of_file(match promises[nth] {
                0 => assumed(format!("the units are on the sheet {own}")),
                _ => doubt(format!("only the sheet {own} is read, but {other} may hold units too")),
            });
        }
        let Sheet { name, grid, .. } = sheets.swap_remove(chosen);
        let (rows, places) = grid?;
        let is_table = mends.layout.map_or_else(|| tabular(&rows) > 0, |layout| layout != Layout::List);
        let page = Page { layout: Layout::Workbook, rows, places, sheets: names, sheet: Some(name) };
        Ok(if is_table { page } else { page.into_list() })
    }

    /// A list that was typed into a spreadsheet, indented by its columns.
    fn into_list(mut self) -> Page {
        for row in &mut self.rows {
            let (column, first) =
                row.filled().next().map_or((0, ""), |(column, _)| (column, row.cell(column)));
            let rest: String = row.filled().skip(1).map(|(_, cell)| format!(", {cell}")).collect();
            row.cells = vec![format!("{}{first}{rest}", "    ".repeat(column)).replace('\n', " ")];
        }
        Page { layout: Layout::List, ..self }
    }

    pub fn mend(&mut self, mends: &[SourceLine]) -> Result<(), Problem> {
        if mends.len() > LINE_LIMIT {
            return Err(limits::too_many_lines());
        }
        for SourceLine { line, text } in mends {
            let row = self.rows.binary_search_by_key(line, |row| row.line).map_err(|_| {
                Problem::new(format!("there is no line {line} to mend"), "mend a line that is not blank")
            })?;
            let text = text.replace(['\n', '\r'], " ");
            let cells = match split::separator(self.layout) {
                _ if self.layout == Layout::List => vec![text],
                Some(mark) if !text.contains('|') => split::record(&text, mark).0,
                _ => split::bars(&text).iter().map(|cell| cell.replace(BREAK, "\n")).collect(),
            };
            if cells.len() > COLUMN_LIMIT {
                return Err(limits::too_wide(*line));
            }
            self.rows[row].cells = cells;
        }
        Ok(())
    }

    pub fn lines(&self) -> Vec<SourceLine> {
        let text = |row: &Row| {
            if self.layout == Layout::List {
                return row.cell(0).to_owned();
            }
            let shown = |column| row.cell(column).trim().replace('|', "\\|").replace('\n', BREAK);
            // At least one bar, so that a comma in a lone cell is not taken to part it.
            let cells: Vec<String> = (0..row.cells.len().max(2)).map(shown).collect();
            if row.is_blank() { String::new() } else { cells.join(" | ").trim().to_owned() }
        };
        self.rows.iter().map(|row| SourceLine { line: row.line, text: text(row) }).collect()
    }

    pub fn letter(&self, column: usize) -> String {
        let beyond = |last: &u32| *last as usize + column + 1 - self.places.len();
        let place = self.places.get(column).map(|&place| place as usize);
        letter(place.or_else(|| self.places.last().map(beyond)).unwrap_or(column))
    }
}

fn letter(column: usize) -> String {
    let before = if column < 26 { String::new() } else { letter(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// How the text is cut into cells, and whether those are a table.
fn layout(text: &str, saved_as_table: bool) -> (Layout, bool) {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE).collect();
    let listed = lines.iter().filter(|line| line.starts_with("  ") || list::is_bulleted(line)).count();
    let mut best = (0, Layout::List, true);
    for layout in [Layout::Tabs, Layout::Semicolons, Layout::Bars, Layout::Commas, Layout::Spaces] {
        let Ok(rows) = split::rows(text, layout, SAMPLE) else { continue };
        let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let even = rows.iter().filter(|row| row.cells.len() == widest).count() * 3 >= rows.len() * 2;
        // Commas and spaces are in every typed list, so they need more to show for themselves.
        let typed = listed * 3 > lines.len() || (layout == Layout::Commas && !(even && widest > 2));
        let score = match tabular(&rows) {
            1 if layout == Layout::Spaces || (typed && !saved_as_table) => 0,
            score => score,
        };
        let padded = saved_as_table && even && split::separator(layout).is_some();
        if score > best.0 {
            best = (score, layout, true);
        } else if best.0 == 0 && padded && widest > 1 && rows.iter().all(|row| row.filled().count() <= 1) {
            best = (0, layout, false);
        }
    }
    let quoted = lines.iter().any(|line| line.starts_with('"') && line.ends_with('"'));
    let one_column = || {
        split::rows(text, Layout::Commas, SAMPLE)
            .is_ok_and(|rows| rows.iter().all(|row| row.cells.len() == 1))
    };
    if best.1 == Layout::List && quoted && one_column() { (Layout::Commas, false) } else { (best.1, best.2) }
}

/// 0 if rows are no table, 1 if they have a column of numbers, and more the more headings they have.
fn tabular(rows: &[Row]) -> usize {
    let rows = &rows[..rows.len().min(SAMPLE)];
    if let Some(header) = rows.iter().find_map(columns::header) {
        return 1 + header.iter().flatten().count();
    }
    let full: Vec<&Row> = rows.iter().filter(|row| row.filled().count() > 1).collect();
    let widest = full.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let numbers = |column| full.iter().filter(|row| is_count(row.cell(column))).count();
    usize::from(
        (0..widest).map(numbers).any(|numbers| numbers * 4 >= full.len() * 3 && numbers * 3 >= rows.len()),
    )
}

/// How likely a sheet is to hold units.
fn promise(sheet: &Sheet) -> u8 {
    let Ok((rows, _)) = &sheet.grid else { return 1 };
    let counted =
        |row: &&Row| row.filled().any(|(_, cell)| cell.contains(|letter: char| letter.is_ascii_digit()));
    match tabular(rows) {
        0 | 1 => u8::from(rows.iter().take(SAMPLE).filter(counted).count() > 2) * 2,
        headings => headings.min(5) as u8 + 1,
    }
}
