//! What the reader says, and what a user may tell it.

use linstock_core::head_count::HeadCount;
use serde::{Deserialize, Serialize};
use std::fmt;
use ts_rs::TS;

/// A file as it was read. Lines count from 1; in a workbook they are the sheet's rows.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct OrderOfBattle {
    pub units: Vec<ListedUnit>,
    pub warnings: Vec<Caveat>,
    pub skipped: Vec<SkippedLine>,
    /// Every line that is not blank, or that has been mended.
    pub lines: Vec<SourceLine>,
    pub layout: Layout,
    /// None for a list.
    pub columns: Vec<SourceColumn>,
    /// A workbook's sheets that hold anything.
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
}

impl OrderOfBattle {
    pub fn head_counts(&self) -> Vec<HeadCount> {
        self.units.iter().map(|listed| listed.unit.clone()).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ListedUnit {
    pub line: u32,
    pub unit: HeadCount,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Caveat {
    pub concern: Concern,
    /// None if it is about the whole file.
    pub lines: Vec<u32>,
    pub text: String,
}

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Concern {
    /// The file does not settle it.
    Doubt,
    /// A stated total is not the sum of its units.
    Total,
    /// The usual meaning was taken.
    Assumed,
}

impl fmt::Display for Caveat {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const MOST_LISTED: usize = 8;
        let listed: Vec<String> = self.lines.iter().take(MOST_LISTED).map(u32::to_string).collect();
        match self.lines.len() {
            0 => {}
            1 => write!(out, "line {}: ", listed[0])?,
            2..=MOST_LISTED => write!(out, "lines {}: ", listed.join(", "))?,
            all => write!(out, "lines {} and {} more: ", listed.join(", "), all - MOST_LISTED)?,
        }
        out.write_str(&self.text)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SkippedLine {
    pub line: u32,
    pub why: String,
}

/// A line of a list as typed, or a row of a table with `|` between its cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SourceLine {
    pub line: u32,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SourceColumn {
    /// As a spreadsheet letters it.
    pub letter: String,
    pub heading: String,
    pub example: String,
    pub holds: Holds,
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Holds {
    Side,
    /// Several columns are levels of command.
    Command,
    Leader,
    /// Several columns are joined.
    Name,
    Men,
    Guns,
    Type,
    Quality,
    Nation,
    Weapon,
    Pounds,
    Nothing,
}

/// How the lines are laid out: as a list, or as a table with something between its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    List,
    Commas,
    Semicolons,
    Tabs,
    Bars,
    Spaces,
    Workbook,
}

/// A user's corrections. The file itself is never changed.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Mends {
    /// Each takes the place of that line. An empty one strikes it out.
    pub lines: Vec<SourceLine>,
    pub columns: Vec<ColumnMend>,
    pub sheet: Option<String>,
    pub layout: Option<Layout>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ColumnMend {
    pub letter: String,
    pub holds: Holds,
}
