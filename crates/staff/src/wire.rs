//! What the scenario editor sends and is told.

use linstock_core::margin::{Counsel, Key, Note, Step};
use linstock_core::scenario::Scenario;
use linstock_core::terrain::Terrain;
use linstock_core::view::{Token, UnitCard};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

/// A scenario file as JSON, key for key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(type = "Record<string, unknown>")]
pub struct Doc(pub Value);

/// All that can be said of a scenario in the making, however unfinished.
#[derive(Debug, Serialize, TS)]
pub struct Proof {
    /// As a person would write it.
    pub file: String,
    /// It can be played if there are none.
    pub faults: Vec<Flaw>,
    /// With whatever is at fault left out. Null if a fault leaves nothing to draw.
    pub scenario: Option<Scenario>,
    /// Every piece where the file puts it, late, hidden or overlapping.
    pub tokens: Vec<Token>,
    /// `setup`, and each side, command, leader and unit.
    pub tables: Vec<Mustered>,
    /// Lists of the rule set's own keys, which tables share.
    pub forms: Vec<Vec<Key>>,
    /// The kinds of ground that the rule set has rules for.
    pub kinds: Vec<Terrain>,
    /// For each side: men, guns, units, strength and so on.
    pub totals: [Vec<Total>; 2],
    pub advice: Vec<Counsel>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Flaw {
    /// The keys and places in lists that lead to it: `["sides", 0, "commands", 1, "units", 2, "men"]`.
    pub path: Vec<Step>,
    pub fault: String,
    pub cure: String,
    /// In `file`.
    pub line: Option<usize>,
}

/// What the rule set made of one table of the file.
#[derive(Debug, Serialize, TS)]
pub struct Mustered {
    pub path: Vec<Step>,
    /// Which of `forms` has its keys.
    pub form: usize,
    /// What a leader or a unit came to. A token's `unit` is one of these.
    pub pieces: Vec<UnitCard>,
    pub working: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Total {
    pub label: String,
    pub value: f64,
}

/// A scenario with troops added.
#[derive(Debug, Serialize, TS)]
pub struct Enlisted {
    pub doc: Doc,
    /// What had to be assumed, each a sentence.
    pub assumed: Vec<String>,
}

/// How much terrain a table has.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Density {
    Open,
    Mixed,
    Close,
}
