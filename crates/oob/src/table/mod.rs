//! Tables: finds the rows of headings, and reads the rows under each.

mod cells;
mod plan;
mod rows;
mod straighten;

use crate::item::{Item, Sort};
use crate::notes::{Notes, doubt};
use crate::page::{Page, Row};
use crate::{ColumnMend, SourceColumn, columns, limits, list, words};
use linstock_core::Problem;
use plan::Plan;

const MOST_TABLES: usize = 500;

pub fn items(
    page: &Page,
    mends: &[ColumnMend],
    notes: &mut Notes,
) -> Result<(Vec<Item>, Vec<SourceColumn>), Problem> {
    let told = plan::told(page, mends)?;
    let mut rows: Vec<&Row> = page.rows.iter().filter(|row| !row.is_blank()).collect();
    rows.retain(|row| {
        let ruled = row
            .filled()
            .all(|(_, cell)| cell.len() > 1 && cell.chars().all(|mark| "-=_:+─┼ ".contains(mark)));
        if ruled {
            notes.skip(row.line, "a ruled line");
        }
        !ruled
    });
    // Each header, with the rows under it. The same one again only breaks the page.
    let mut tables: Vec<(Option<Row>, Vec<&Row>)> = vec![(None, Vec::new())];
    let mut repeated = false;
    for row in rows {
        let Some((header, under)) = tables.last_mut() else { break };
        match header {
            Some(header) if under.is_empty() && columns::is_subheader(row) => {
                header.cells.resize(header.cells.len().max(row.cells.len()), String::new());
                row.filled().for_each(|(column, cell)| header.cells[column] = cell.to_owned());
            }
            Some(header) if header.filled().eq(row.filled()) => repeated = true,
            _ if columns::header(row).is_some() => tables.push((Some(row.clone()), Vec::new())),
            _ => {
                under.push(row);
                continue;
            }
        }
        notes.skip(row.line, "the columns' headings");
        if tables.len() > MOST_TABLES {
            return Err(limits::over(&format!("{MOST_TABLES} different rows of headings")));
        }
    }
    let (mut items, mut shown) = (Vec::new(), None);
    if tables.len() > 1 {
        let (_, above) = tables.remove(0);
        items = preamble(&above, repeated || tables.len() > 1, notes);
    }
    for (header, rows) in &tables {
        let plan = Plan::new(page, header.as_ref(), rows, &told, notes);
        shown.get_or_insert_with(|| plan.shown(page, rows));
        rows::read(&plan, rows, page.layout, &mut items, notes)?;
    }
    Ok((items, shown.unwrap_or_default()))
}

/// The rows above the first headings are titles, but for one that names a side or a command.
fn preamble(rows: &[&Row], more_tables: bool, notes: &mut Notes) -> Vec<Item> {
    let mut items = Vec::new();
    for (nth, row) in rows.iter().enumerate() {
        let cells: Vec<&str> = row.filled().map(|(_, cell)| cell.trim_end_matches(':')).collect();
        let text = words::tidy(cells.join(": ").trim_matches(['#', '*', ' ']));
        let said =
            if text.len() > limits::TEXT_LIMIT { Vec::new() } else { list::line(&text, row.line, notes) };
        let heads = |item: &Item| {
            let name = &item.head.name;
            item.sort == Sort::FlatHeading
                || words::is_side(name)
                || words::is_formation(name)
                || (more_tables && nth + 1 == rows.len())
        };
        match said.into_iter().next().map(|item| Item { line: row.line, ..item }) {
            Some(item) if item.sort == Sort::Total && item.counts() => items.push(item),
            Some(item) if heads(&item) => items.push(Item { sort: Sort::FlatHeading, ..item }),
            other => {
                notes.skip(row.line, "a title or a note");
                if cells.len() > 1 && other.is_some_and(|item| item.counts()) {
                    notes.at(row.line, doubt("it has a number, but is skipped for being above the headings"));
                }
            }
        }
    }
    items
}
