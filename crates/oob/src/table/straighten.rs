//! Puts a row's cells back in their columns, where typing or pasting has shifted them.

use super::plan::Plan;
use crate::clean::unguarded;
use crate::columns::is_count;
use crate::limits::TEXT_LIMIT;
use crate::notes::{Notes, assumed, doubt, quoted};
use crate::page::Row;
use crate::tokens::digits;
use crate::words::{self, tidy};
use crate::{Holds, Layout, phrase};

/// A row's cells, tidy and each in its column.
pub fn cells(plan: &Plan, row: &Row, layout: Layout, notes: &mut Notes) -> Vec<String> {
    let mut cells: Vec<String> =
        row.cells.iter().map(|cell| cell[..cell.floor_char_boundary(TEXT_LIMIT)].to_owned()).collect();
    let line = row.line;
    if layout == Layout::Commas && cells.len() > plan.width {
        rejoin(plan, &mut cells, line, notes);
    }
    // Pasting often loses the blanks that a row begins with.
    let lacking = plan.width.saturating_sub(cells.len());
    if let Some(men) = plan.one(Holds::Men).filter(|&men| lacking > 0 && !is_count(row.cell(men)))
        && let Some(by) = (1..=lacking.min(men).min(plan.commands().len() + plan.all(Holds::Side).len()))
            .find(|by| men > *by && is_count(row.cell(men - by)))
        && !words::is_total(row.cell(0))
    {
        cells.splice(..0, vec![String::new(); by]);
        notes.at(line, doubt("it is short of cells, and is moved right until its number is under the men"));
    }
    let spilt = cells.iter().skip(plan.width).any(|cell| !cell.trim().is_empty());
    if (spilt || (layout == Layout::Commas && cells.len() > plan.width)) && row.filled().count() > 1 {
        notes.at(line, doubt("it has more cells than there are columns: check that each is in its place"));
    }
    cells.resize(cells.len().max(plan.holds.len()), String::new());
    let plain =
        |cell: &String| tidy(&if unguarded(cell) == cell { phrase::unmarked(cell) } else { cell.clone() });
    cells.iter().map(plain).collect()
}

/// Puts back together a name or a number that a comma cut in two, for want of quotes.
fn rejoin(plan: &Plan, cells: &mut Vec<String>, line: u32, notes: &mut Notes) {
    let Some(men) = plan.one(Holds::Men) else { return };
    let counts =
        |cells: &[String], column: usize| cells.get(column).is_some_and(|cell| is_count(cell.trim()));
    let spare = cells.len() - plan.width;
    let mut join = |cells: &mut Vec<String>, column: usize, more: usize| {
        let joined = cells.drain(column..=column + more).collect::<Vec<_>>().join(",");
        notes.at(line, assumed(format!("{} is one cell, though it is not in quotes", quoted(&joined))));
        cells.insert(column, joined);
    };
    if let Some(&name) = plan.all(Holds::Name).last() {
        let spaced = cells
            .iter()
            .skip(name + 1)
            .take(spare)
            .take_while(|cell| cell.starts_with(' ') && !is_count(cell))
            .count();
        let spaced = if cells.iter().skip(1).all(|cell| cell.starts_with(' ')) { 0 } else { spaced };
        let shifted = (1..=spare).find(|more| name < men && !counts(cells, men) && counts(cells, men + more));
        if let Some(more) = shifted.or(Some(spaced)).filter(|&more| more > 0) {
            join(cells, name, more);
        }
    }
    let thousands = |cell: &String| digits(cell) == 3;
    let opens = |cell: &String| {
        cell.ends_with(|last: char| last.is_ascii_digit()) && cell.matches(char::is_numeric).count() <= 2
    };
    if cells.len() > plan.width
        && cells.get(men).is_some_and(opens)
        && cells.get(men + 1).is_some_and(thousands)
    {
        join(cells, men, 1);
    }
}
