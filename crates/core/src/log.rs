//! What happened, and the working behind it.

use crate::dice::Faces;
use crate::{Name, Pose, RuleId, Side, Text, UnitId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum EventKind {
    /// A side's turn begins.
    Turn,
    Move,
    /// The text names the firer, then the target.
    Fire,
    Melee,
    /// Morale, rally, collapse: any other roll.
    Test,
    /// A loss, a marker or anything else that follows by rule.
    Effect,
    /// A secret is told: a hidden piece is found or declared, or sealed answers are opened.
    Discovery,
    /// What a general means a command to do.
    Plan,
    /// A person set the rules aside.
    Override,
    Verdict,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub kind: EventKind,
    pub text: Text,
    pub rule: Option<Name>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub working: Vec<Line>,
    /// The way that a piece went, from its first pose to its last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trail: Option<Trail>,
    /// The only side that may know of it before the game ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<Side>,
}

impl Event {
    pub fn new(kind: EventKind, text: Text) -> Event {
        Event { kind, text, rule: None, working: Vec::new(), trail: None, secret: None }
    }

    pub fn known_only_to(self, side: Side) -> Event {
        Event { secret: Some(side), ..self }
    }

    /// Adds the piece's path, if there is a map to give one.
    pub fn along(mut self, unit: UnitId, path: Vec<Pose>) -> Event {
        self.trail = (path.len() > 1).then_some(Trail { unit, path });
        self
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Trail {
    pub unit: UnitId,
    pub path: Vec<Pose>,
}

/// One line of a working: a modifier, a handful of dice or a plain fact, with its rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub rule: Name,
    pub text: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub modifier: Option<i32>,
    #[serde(default, skip_serializing_if = "Faces::is_empty")]
    pub dice: Faces,
    /// How many sides each die has, if not six.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sides: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub luck: Option<Luck>,
    /// For dice that are read against each other, which of them told.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub told: Vec<bool>,
    /// The side whose strength it tells, until it is moved to an event that only they are told.
    #[serde(skip)]
    pub secret: Option<Side>,
}

/// How a handful of dice served their owner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Luck {
    pub side: Option<Side>,
    /// For each die, whether it succeeded; or just once, for dice that are read together.
    pub scored: Vec<bool>,
    /// The chance of that, each time.
    pub chance: f64,
}

/// Collects events and counts the rules that take effect. Either can be left off, and then costs
/// nothing: sentences are built in closures.
#[derive(Clone, Debug, Default)]
pub struct Log {
    telling: bool,
    explaining: bool,
    counting: bool,
    /// Strengths are kept from the enemy.
    pub discreet: bool,
    pub events: Vec<Event>,
    /// Lines that wait for the event that they explain.
    pub working: Vec<Line>,
    pub rules_used: BTreeMap<&'static str, u64>,
    /// Counted even when nothing else is.
    pub discoveries: usize,
}

impl Log {
    pub fn full() -> Log {
        Log { explaining: true, ..Log::brief() }
    }

    /// Events without their working.
    pub fn brief() -> Log {
        Log { telling: true, ..Log::counts() }
    }

    pub fn counts() -> Log {
        Log { counting: true, ..Log::default() }
    }

    pub fn silent() -> Log {
        Log::default()
    }

    /// Starts or stops keeping events, and says whether it was.
    pub fn keep_events(&mut self, telling: bool) -> bool {
        std::mem::replace(&mut self.telling, telling)
    }

    /// Records that a rule took effect.
    pub fn cite(&mut self, rule: RuleId) {
        if self.counting {
            *self.rules_used.entry(rule.as_str()).or_insert(0) += 1;
        }
    }

    pub(crate) fn line(&mut self, rule: RuleId, line: impl FnOnce() -> Line) {
        self.cite(rule);
        if self.explaining {
            self.working.push(line());
        }
    }

    /// Adds a fact to the working.
    pub fn note(&mut self, rule: RuleId, text: impl FnOnce() -> Text) {
        self.line(rule, || Line::new(rule, text()));
    }

    /// The same for one that tells a side's strength or ammunition; or with `None`, both sides'.
    pub fn note_strength(
        &mut self,
        rule: RuleId,
        side: impl Into<Option<Side>>,
        text: impl FnOnce() -> Text,
    ) {
        match side.into() {
            _ if !self.discreet => self.note(rule, text),
            None => self.cite(rule),
            secret => self.line(rule, || Line { secret, ..Line::new(rule, text()) }),
        }
    }

    /// Adds a modifier to the working.
    pub fn modifier(&mut self, rule: RuleId, by: i32, text: impl FnOnce() -> Text) {
        self.line(rule, || Line { modifier: Some(by), ..Line::new(rule, text()) });
    }

    /// Records an event, which takes the working so far as its explanation.
    pub fn tell(&mut self, rule: impl Into<Option<RuleId>>, event: impl FnOnce() -> Event) {
        let rule = rule.into();
        if let Some(rule) = rule {
            self.cite(rule);
        }
        if self.telling {
            let working = std::mem::take(&mut self.working);
            let event = event();
            self.events.push(Event { rule: rule.map(Name::from).or(event.rule), working, ..event });
        }
    }

    /// Records that a secret is told. Whatever a general had still meant to do is dropped.
    pub fn discovery(&mut self, rule: RuleId, text: impl FnOnce() -> Text) {
        self.discoveries += 1;
        self.tell(rule, || Event::new(EventKind::Discovery, text()));
    }

    /// Records something that followed by rule.
    pub fn effect(&mut self, rule: RuleId, text: impl FnOnce() -> Text) {
        self.tell(rule, || Event::new(EventKind::Effect, text()));
    }

    /// The same for a sentence that says what a side has left. `apart` gives it as two, for when strengths are
    /// hidden: what all can see, and what only that side is told.
    pub fn tally(
        &mut self,
        rule: RuleId,
        side: Side,
        whole: impl FnOnce() -> Text,
        apart: impl FnOnce() -> [Text; 2],
    ) {
        if !self.discreet {
            return self.effect(rule, whole);
        }
        let [open, private] = apart();
        self.effect(rule, || open);
        let private = Event { rule: Some(rule.into()), ..Event::new(EventKind::Effect, private) };
        self.tell(None, || private.known_only_to(side));
    }
}

impl Line {
    pub fn new(rule: RuleId, text: Text) -> Line {
        Line {
            rule: rule.into(),
            text,
            modifier: None,
            dice: Faces::new(),
            sides: None,
            luck: None,
            told: Vec::new(),
            secret: None,
        }
    }
}
