//! What is noted while a scenario is read, for the editor: the keys asked for, and the working.

use crate::form::Answers;
use crate::terrain::Terrains;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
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
    Number {
        min: Option<f64>,
        max: Option<f64>,
        whole: bool,
    },
    Word {
        options: Vec<String>,
    },
    /// A list of any of them.
    Words {
        options: Vec<String>,
    },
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

/// Something that is allowed but could be better, such as the scale.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Counsel {
    pub text: String,
    pub rule: String,
    /// The keys of `setup` to set, to follow it. There may be none.
    pub setup: Answers,
}

/// What is noted of one table.
#[derive(Clone, Debug, Default)]
pub struct Jottings {
    pub keys: Vec<Key>,
    pub working: Vec<Note>,
    /// What it adds to its side's totals.
    pub tallies: Vec<(&'static str, f64)>,
    pub counsel: Vec<Counsel>,
    /// Of the whole file: the kinds of ground that its rule set allows.
    pub ground: Terrains,
}

impl Jottings {
    pub(crate) fn ask(&mut self, name: &str, kind: KeyKind) {
        match self.keys.iter_mut().find(|key| key.name == name) {
            Some(key) => key.kind = kind,
            None => self.keys.push(Key { name: name.to_owned(), help: String::new(), kind }),
        }
    }
}

/// Jottings by where their table starts in the file. The default keeps none, and costs nothing.
#[derive(Clone, Debug, Default)]
pub struct Margin(Option<Arc<Mutex<BTreeMap<usize, Jottings>>>>);

impl Margin {
    pub fn kept() -> Margin {
        Margin(Some(Arc::default()))
    }

    pub(crate) fn jot(&self, start: usize, write: impl FnOnce(&mut Jottings)) {
        if let Some(mut pages) = self.0.as_ref().and_then(|pages| pages.lock().ok()) {
            write(pages.entry(start).or_default());
        }
    }

    /// All that has been noted since this was last called.
    pub fn take(&self) -> BTreeMap<usize, Jottings> {
        self.0.as_ref().and_then(|pages| Some(std::mem::take(&mut *pages.lock().ok()?))).unwrap_or_default()
    }
}
