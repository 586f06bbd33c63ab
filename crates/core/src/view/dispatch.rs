//! The log, in words.

use crate::UnitId;
use crate::log::{Event, EventKind, Line, Trail};
use crate::scenario::Scenario;
use serde::Serialize;
use ts_rs::TS;

/// An [`Event`] in words.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Dispatch {
    pub kind: EventKind,
    pub text: String,
    /// The units that the text names, in order.
    pub units: Vec<UnitId>,
    pub rule: Option<String>,
    pub working: Vec<Working>,
    pub trail: Option<Trail>,
}

impl Dispatch {
    pub fn new(event: &Event, names: &Scenario) -> Dispatch {
        Dispatch {
            kind: event.kind,
            text: event.text.words(Some(names)),
            units: event.text.units().collect(),
            rule: event.rule.as_deref().map(str::to_owned),
            working: event.working.iter().map(|line| Working::new(line, Some(names))).collect(),
            trail: event.trail.clone(),
        }
    }
}

/// A [`Line`] in words.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Working {
    pub rule: String,
    pub text: String,
    pub modifier: Option<i32>,
    pub dice: Vec<u8>,
    /// How many sides each die has.
    pub sides: u8,
    /// For each die, whether it succeeded; empty if they are added up.
    pub scored: Vec<bool>,
}

impl Working {
    pub fn new(line: &Line, names: Option<&Scenario>) -> Working {
        let by_die = line.luck.as_ref().filter(|luck| luck.scored.len() == line.dice.len());
        Working {
            rule: line.rule.to_string(),
            text: line.text.words(names),
            modifier: line.modifier,
            dice: line.dice.to_vec(),
            sides: line.sides.unwrap_or(6),
            scored: by_die.map_or(&line.told, |luck| &luck.scored).clone(),
        }
    }
}

/// For a terminal or a file. A die that scored has a star.
impl std::fmt::Display for Working {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let modifier = self.modifier.map(|by| format!("{by:+} ")).unwrap_or_default();
        write!(out, "{modifier}{}{}", self.text, if self.dice.is_empty() { "" } else { ":" })?;
        for (nth, face) in self.dice.iter().enumerate() {
            write!(out, " {face}{}", if self.scored.get(nth) == Some(&true) { "*" } else { "" })?;
        }
        write!(out, "  [{}]", self.rule)
    }
}
