//! OpenDocument spreadsheets. calamine would lay out every repeated cell in memory, and drops merges.

use super::{Archive, Budget, Grid, MOST_SHEETS, Sheet, damaged, number, too_many_sheets};

use linstock_core::Problem;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::io::BufReader;

#[derive(Default)]
struct Cell {
    text: String,
    /// Its text is its value, and not what is shown of it.
    valued: bool,
    repeats: u32,
    /// How many rows it is merged down.
    rows: u32,
}

#[derive(Default)]
struct Table {
    name: String,
    grid: Grid,
    fault: Option<Problem>,
    /// The top, bottom and column of each merge.
    merges: Vec<(u32, u32, u32)>,
    row: u32,
    row_repeats: u32,
    column: u32,
}

impl Table {
    fn put(&mut self, cell: &Cell, budget: &mut Budget) -> Result<(), Problem> {
        let columns = self.column..self.column.saturating_add(cell.repeats);
        self.column = columns.end;
        if cell.text.trim().is_empty() || self.fault.is_some() {
            return Ok(());
        }
        if cell.rows > 1 {
            self.merges.push((self.row, self.row.saturating_add(cell.rows - 1), columns.start));
        }
        (self.row..self.row.saturating_add(self.row_repeats))
            .take_while(|_| !columns.is_empty())
            .try_for_each(|row| {
                columns.clone().try_for_each(|column| self.grid.put(row, column, &cell.text, budget))
            })
    }

    fn finish(mut self, budget: &mut Budget) -> Sheet {
        let merge = |()| {
            self.merges
                .iter()
                .try_for_each(|&(top, bottom, column)| self.grid.merge(top, bottom, column, budget))
        };
        let grid = self.fault.map_or(Ok(()), Err).and_then(merge).and_then(|()| self.grid.finish(budget));
        Sheet { name: self.name, hidden: false, grid }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

fn times(tag: &BytesStart, name: &str) -> u32 {
    attribute(tag, name).map_or(1, |many| many.parse().unwrap_or(u32::MAX).max(1))
}

fn open_cell(tag: &BytesStart) -> Cell {
    let value = attribute(tag, "office:value").and_then(|value| value.parse().ok()).map(number);
    let value = value.or_else(|| attribute(tag, "office:date-value"));
    let (repeats, rows) =
        (times(tag, "table:number-columns-repeated"), times(tag, "table:number-rows-spanned"));
    Cell { valued: value.is_some(), text: value.unwrap_or_default(), repeats, rows }
}

pub fn sheets(archive: &mut Archive) -> Result<Vec<Sheet>, Problem> {
    let mut reader = Reader::from_reader(BufReader::new(archive.by_name("content.xml").map_err(damaged)?));
    reader.config_mut().expand_empty_elements = true;
    let (mut sheets, mut budget, mut buffer) = (Vec::new(), Budget::new(), Vec::new());
    let (mut table, mut cell) = (Table::default(), None::<Cell>);
    let (mut in_comment, mut in_paragraph) = (false, false);
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer).map_err(damaged)?;
        let mut write = |text: &str, seen: bool| {
            cell.iter_mut()
                .filter(|cell| seen && !cell.valued && !in_comment)
                .for_each(|cell| cell.text.push_str(text));
        };
        match event {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => {
                    table =
                        Table { name: attribute(&tag, "table:name").unwrap_or_default(), ..Table::default() }
                }
                "table:table-row" => {
                    (table.row_repeats, table.column) = (times(&tag, "table:number-rows-repeated"), 0)
                }
                "table:table-cell" | "table:covered-table-cell" => cell = Some(open_cell(&tag)),
                "office:annotation" => in_comment = true,
                "text:p" | "text:h" => in_paragraph = true,
                "text:s" | "text:tab" => write(&" ".repeat(times(&tag, "text:c").min(16) as usize), true),
                "text:line-break" => write("\n", true),
                _ => {}
            },
            Event::End(tag) => match tag.name().as_ref() {
                "table:table" if sheets.len() == MOST_SHEETS => return Err(too_many_sheets()),
                "table:table" => sheets.push(std::mem::take(&mut table).finish(&mut budget)),
                "table:table-row" => table.row = table.row.saturating_add(table.row_repeats),
                "table:table-cell" | "table:covered-table-cell" => {
                    let mut cell = cell.take().unwrap_or_default();
                    cell.text.truncate(cell.text.trim_end().len());
                    if let Err(fault) = table.put(&cell, &mut budget) {
                        table.fault = Some(fault);
                    }
                }
                "office:annotation" => in_comment = false,
                "text:p" | "text:h" => {
                    write("\n", true);
                    in_paragraph = false;
                }
                _ => {}
            },
            Event::Text(text) => write(&text.xml10_content(), in_paragraph),
            Event::GeneralRef(name) => match name.resolve_char_ref().map_err(damaged)? {
                Some(letter) => write(&letter.to_string(), in_paragraph),
                None => write(resolve_predefined_entity(&name.xml10_content()).unwrap_or(""), in_paragraph),
            },
            Event::Eof if table.grid.rows.is_empty() => return Ok(sheets),
            Event::Eof => return Err(damaged("it ends in the middle of a sheet")),
            _ => {}
        }
    }
}
