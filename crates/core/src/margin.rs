//! What is noted while a scenario is read, for the editor: the keys asked for, and the working.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A key of a table, or a place in a list.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum Step {
    Key(String),
    Nth(usize),
}

/// A key that a table may have.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Key {
    pub name: String,
    /// What it means, in a few words.
    pub help: String,
    pub kind: KeyKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum KeyKind {
    Flag,
    Number { min: Option<f64>, max: Option<f64>, whole: bool },
    Word { options: Vec<String> },
    /// A list of any of them.
    Words { options: Vec<String> },
    /// A list of numbers.
    Numbers,
    Text,
    /// A list or a table of some other shape, typed as in the file.
    Other,
}

/// A line of working.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Note {
    pub text: String,
    pub rule: String,
}
