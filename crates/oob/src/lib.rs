//! Reads an order of battle as people save and type them, and says what it had to assume.
//!
//! A file becomes a `Page` of rows. A `table` or a `list` turns those into `Item`s: headings, units and
//! totals. `chain` puts each unit under its commands, and `totals` checks the sums.
//!
//! ```
//! let list = "British\n  Reserve\n    1/71st Highlanders (c. 250) infantry\n";
//! let read = linstock_oob::read("cowpens.txt", list.as_bytes(), &Default::default())?;
//! let unit = &read.units[0].unit;
//! assert_eq!((&*unit.command, unit.men, unit.estimate), ("Reserve", Some(250), true));
//! # Ok::<(), linstock_core::Problem>(())
//! ```

mod chain;
mod clean;
mod columns;
mod count;
mod decode;
mod item;
mod kind;
mod limits;
mod list;
mod notes;
mod page;
mod phrase;
mod split;
mod table;
mod tokens;
mod totals;
mod wire;
mod words;
mod workbook;

pub use clean::{csv, word};
pub use limits::FILE_LIMIT;
pub use notes::figure;
pub use wire::*;

use linstock_core::Problem;
use linstock_core::scenario::UNIT_LIMIT;
use notes::Notes;
use page::Page;

/// Reads a file, whose `name` is for messages and hints at its kind. One in which no unit is found is
/// not an error, since mends may bring some out.
pub fn read(name: &str, bytes: &[u8], mends: &Mends) -> Result<OrderOfBattle, Problem> {
    let named = |problem: Problem| Problem { fault: format!("{name}: {}", problem.fault), ..problem };
    read_file(name, bytes, mends).map_err(named)
}

fn read_file(name: &str, bytes: &[u8], mends: &Mends) -> Result<OrderOfBattle, Problem> {
    if bytes.len() > FILE_LIMIT {
        return Err(limits::over("10 MB for an imported file"));
    }
    let mut notes = Notes::default();
    let mut page = if bytes.starts_with(b"PK\x03\x04") {
        Page::of_workbook(workbook::sheets(bytes)?, mends, &mut notes)?
    } else {
        Page::of_text(name, &decode::text(bytes, &mut notes)?, mends)?
    };
    if page.rows.is_empty() {
        return Err(Problem::new("there is nothing in it", "give a table or a list of units"));
    }
    page.mend(&mends.lines)?;
    let bytes: usize = page.rows.iter().flat_map(|row| &row.cells).map(|cell| cell.len() + 1).sum();
    if page.rows.len() > UNIT_LIMIT + 1 && bytes > limits::LONG_FILE {
        return Err(limits::too_many_lines());
    }
    let (items, columns) = match page.layout {
        Layout::List if mends.columns.is_empty() => (list::items(&page.rows, &mut notes)?, Vec::new()),
        Layout::List => return Err(Problem::new("it is a list, with no columns", "name no column")),
        _ => table::items(&page, &mends.columns, &mut notes)?,
    };
    let units = chain::units(items, &mut notes)?;
    let (warnings, skipped) = notes.finish();
    let (lines, Page { layout, sheets, sheet, .. }) = (page.lines(), page);
    Ok(OrderOfBattle { units, warnings, skipped, lines, layout, columns, sheets, sheet })
}
