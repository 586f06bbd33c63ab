//! How much is read. Each limit is checked before the work that it bounds.

use linstock_core::Problem;

/// In bytes.
pub const FILE_LIMIT: usize = 10_000_000;
pub const UNPACKED_LIMIT: u64 = 100_000_000;
/// Room for the most units, each with a heading and a subtotal.
pub const LINE_LIMIT: usize = 10_000;
/// In bytes. A file with more lines than the most units, and this much in them, is not worth parsing.
pub const LONG_FILE: usize = 1_500_000;
pub const COLUMN_LIMIT: usize = 200;
/// In bytes, of a line in a list or of a cell.
pub const TEXT_LIMIT: usize = 1000;
/// In letters, as in a scenario.
pub const NAME_LIMIT: usize = 200;
pub const DEPTH_LIMIT: usize = 64;

pub fn over(limit: &str) -> Problem {
    Problem::new(format!("it is over the limit of {limit}"), "copy the units of one battle to a new file")
}

pub fn too_many_lines() -> Problem {
    over("2,000 units, which may take 10,000 short lines")
}

pub fn too_many_units(line: u32) -> Problem {
    over(&format!("2,000 units at line {line}"))
}

pub fn too_wide(line: u32) -> Problem {
    over(&format!("{COLUMN_LIMIT} columns at line {line}"))
}
