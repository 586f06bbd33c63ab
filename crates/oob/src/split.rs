//! Cuts lines of text into cells.
//!
//! A CSV library would take a typed ditto mark, or a quote that is never closed, as the start of a cell
//! that swallows the rows after it.

use crate::Layout;
use crate::limits::{self, COLUMN_LIMIT, LINE_LIMIT};
use crate::page::Row;
use linstock_core::Problem;

/// The rows that are not blank, up to `most` of them.
pub fn rows(text: &str, layout: Layout, most: usize) -> Result<Vec<Row>, Problem> {
    let (mut rows, mut rest, mut line) = (Vec::new(), text, 1);
    while !rest.is_empty() && rows.len() < most {
        let (own, after) = rest.split_once('\n').unwrap_or((rest, ""));
        let mark = separator(layout);
        if own.chars().all(|letter| letter.is_whitespace() || Some(letter) == mark) {
            (rest, line) = (after, line + 1);
            continue;
        }
        let (cells, after) = match (layout, mark) {
            (_, Some(mark)) => record(rest, mark),
            (Layout::Bars, _) => (bars(unframed(own)), after),
            _ => (vec![own.trim_end().to_owned()], after),
        };
        if cells.len() > COLUMN_LIMIT {
            return Err(limits::too_wide(line));
        }
        rows.push(Row { line, cells });
        line += rest[..rest.len() - after.len()].matches('\n').count() as u32;
        rest = after;
    }
    if rows.len() > LINE_LIMIT {
        return Err(limits::too_many_lines());
    }
    Ok(if layout == Layout::Spaces { aligned(rows) } else { rows })
}

pub fn separator(layout: Layout) -> Option<char> {
    match layout {
        Layout::Commas => Some(','),
        Layout::Semicolons => Some(';'),
        Layout::Tabs => Some('\t'),
        _ => None,
    }
}

/// One row's cells, and the text after it.
pub fn record(mut rest: &str, mark: char) -> (Vec<String>, &str) {
    let mut cells = Vec::new();
    loop {
        let (cell, after) = quoted(rest.trim_start_matches(' '), mark).unwrap_or_else(|| {
            let (cell, after) = rest.split_at(rest.find([mark, '\n']).unwrap_or(rest.len()));
            (cell.to_owned(), after)
        });
        // A spreadsheet may pad a row with any number of empty cells.
        if cells.len() < COLUMN_LIMIT || (cells.len() == COLUMN_LIMIT && !cell.is_empty()) {
            cells.push(cell);
        }
        match after.strip_prefix(mark) {
            Some(more) => rest = more,
            None => return (cells, after.strip_prefix('\n').unwrap_or(after)),
        }
    }
}

/// A cell in quotes, if it is soundly closed.
fn quoted(text: &str, mark: char) -> Option<(String, &str)> {
    let ends = |rest: &str| {
        rest.trim_start_matches(' ').chars().next().is_none_or(|next| next == mark || next == '\n')
    };
    let inside = text.strip_prefix('"').filter(|inside| !ends(inside))?;
    let mut at = inside.find('"')?;
    while inside[at + 1..].starts_with('"') {
        at += 2 + inside[at + 2..].find('"')?;
    }
    let (cell, after) = (&inside[..at], &inside[at + 1..]);
    let swallows_rows = cell.split('\n').skip(1).any(|line| line.matches(mark).count() > 2);
    (ends(after) && !swallows_rows).then(|| (cell.replace("\"\"", "\""), after.trim_start_matches(' ')))
}

/// A row of a Markdown table, without its outer bars.
fn unframed(line: &str) -> &str {
    let inner = line.trim().strip_prefix(['|', '│']).and_then(|rest| rest.strip_suffix(['|', '│']));
    inner.unwrap_or(line)
}

/// Cells between bars, where `\|` is a bar within one.
pub fn bars(line: &str) -> Vec<String> {
    let line = line.replace("\\|", "\0");
    line.split(['|', '│']).take(COLUMN_LIMIT + 1).map(|cell| cell.trim().replace('\0', "|")).collect()
}

/// Each run of words that two spaces or more set apart, with where it starts and ends.
fn runs(line: &str) -> Vec<(usize, usize, &str)> {
    let (mut all, mut at) = (Vec::new(), 0);
    for run in line.splitn(COLUMN_LIMIT * 5, "  ") {
        let (width, words) = (run.chars().count(), run.trim());
        if !words.is_empty() {
            all.push((at + usize::from(run.starts_with(' ')), at + width, words));
        }
        at += width + 2;
    }
    all
}

/// Columns lined up with spaces. A short row's cells go by where they stand under the first full one.
fn aligned(rows: Vec<Row>) -> Vec<Row> {
    let lines: Vec<_> = rows.iter().map(|row| runs(row.cell(0))).collect();
    let Some(full) = lines.iter().rev().max_by_key(|runs| runs.len().min(COLUMN_LIMIT)) else { return rows };
    let full = &full[..full.len().min(COLUMN_LIMIT)];
    let place = |runs: &[(usize, usize, &str)]| {
        let mut cells = vec![String::new(); full.len()];
        for (nth, &(start, end, words)) in runs.iter().take(full.len()).enumerate() {
            let off = |&column: &usize| full[column].0.abs_diff(start).min(full[column].1.abs_diff(end));
            let column =
                if runs.len() == full.len() { nth } else { (0..full.len()).min_by_key(off).unwrap_or(0) };
            cells[column] = format!("{} {words}", cells[column]).trim().to_owned();
        }
        cells
    };
    rows.iter().zip(&lines).map(|(row, runs)| Row { line: row.line, cells: place(runs) }).collect()
}
