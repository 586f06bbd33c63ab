//! A scenario: the ground, the armies and the terms, as far as every rule set agrees on them.

mod read;
mod terrain;

pub use read::{Draft, UnitDraft};

use crate::measure::Size;
use crate::terrain::{Feature, Terrains};
use crate::{CommandId, Degrees, Point, Pose, Refusal, Side, UnitId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use ts_rs::TS;

pub const UNIT_LIMIT: usize = 2000;
pub const TURN_LIMIT: u16 = 500;

/// As JSON it leaves out the units, which a seat learns of through its view.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Scenario {
    pub title: String,
    pub date: Option<String>,
    pub ruleset: String,
    /// A sentence for the start page.
    pub summary: String,
    /// What both sides know beforehand.
    pub briefing: String,
    /// What really happened.
    pub history: Option<String>,
    #[serde(skip)]
    pub outcome: Option<Outcome>,
    /// Which figures are unconfirmed, and what else is the designer's own.
    pub notes: Option<String>,
    pub sources: Vec<String>,
    pub table: Size,
    pub measure: Measure,
    pub turns: u16,
    /// Who moves first; `None` to draw lots.
    pub first: Option<Side>,
    pub terrain: Vec<Feature>,
    /// The kinds of ground that its rule set has rules for.
    #[serde(skip)]
    pub kinds: Terrains,
    pub labels: Vec<Label>,
    pub objectives: Vec<Objective>,
    pub sides: [Army; 2],
    pub commands: Vec<Command>,
    #[serde(skip)]
    pub units: Vec<Unit>,
}

impl Scenario {
    pub fn unit(&self, unit: UnitId) -> &Unit {
        &self.units[unit.index()]
    }

    /// Refuses an id that is no unit's.
    pub fn knows(&self, units: &[UnitId]) -> Result<(), Refusal> {
        match units.iter().find(|unit| unit.index() >= self.units.len()) {
            Some(unit) => Err(Refusal::malformed(format!("There is no unit {}", unit.0))),
            None => Ok(()),
        }
    }

    /// How many units of troops the armies begin with.
    pub fn troop_count(&self) -> usize {
        self.units.iter().filter(|unit| unit.part == Part::Troops).count()
    }

    /// Numbers each side's pieces from a fresh ten, those that may never be used last. Leaders have none.
    pub fn number_units(&mut self) {
        let mut last: u16 = 0;
        for side in Side::BOTH {
            let unused = &self.sides[side.index()].unused_numbers;
            let skip = |last: &mut u16| {
                while unused.contains(&(*last + 1)) {
                    *last += 1;
                }
            };
            last = last.next_multiple_of(10);
            skip(&mut last);
            for part in [Part::Troops, Part::Loner, Part::Spare] {
                for unit in self.units.iter_mut().filter(|unit| unit.side == side && unit.part == part) {
                    last += 1;
                    unit.number = Some(last);
                    skip(&mut last);
                }
            }
        }
    }

    /// A command, then each one above it.
    pub fn chain(&self, command: CommandId) -> impl Iterator<Item = CommandId> + '_ {
        std::iter::successors(Some(command), |command| self.commands[command.index()].under)
    }
}

/// How the real battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Outcome {
    pub winner: Option<Side>,
    /// Shares of each side's strength, where they are known.
    pub losses: [Option<f64>; 2],
}

/// What an inch stands for. The rule set fills it in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Measure {
    pub yards_per_inch: Option<f64>,
    /// The game's own measure, if it has one, such as paces.
    pub own: Option<OwnMeasure>,
    /// "wing scale".
    pub scale: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct OwnMeasure {
    pub name: String,
    pub per_inch: f64,
}

/// Lettering on the map that belongs to no feature.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Label {
    pub text: String,
    pub at: Point,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Objective {
    pub name: String,
    pub at: Point,
    /// Who holds it at the start.
    pub held_by: Option<Side>,
    /// Its worth, if not the rule set's usual.
    pub points: Option<f64>,
    /// The only side that scores for it, if it matters to only one.
    pub counts_for: Option<Side>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Army {
    pub name: String,
    pub colour: Coat,
    pub briefing: String,
    /// The way that its units face unless they say otherwise.
    pub facing: Degrees,
    /// Where it may deploy freely; if empty, the rule set chooses.
    pub deployment: Vec<Point>,
    /// Victory points that it starts with.
    pub bonus: f64,
    /// It wins if the scores are equal.
    pub wins_ties: bool,
    /// Passed over in numbering its units, so that labels stay right when a command is left out.
    #[serde(skip)]
    pub unused_numbers: BTreeSet<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Coat {
    Red,
    Blue,
    Grey,
    Green,
    White,
    Yellow,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Command {
    pub name: String,
    pub side: Side,
    pub under: Option<CommandId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    pub name: String,
    pub number: Option<u16>,
    pub side: Side,
    pub command: CommandId,
    pub part: Part,
    /// Which of the file's leaders and units it came from.
    pub listing: u16,
    /// Where it starts, or where it comes on.
    pub pose: Pose,
    /// The turn on which it comes on, if it is late.
    pub arrives: Option<u16>,
    /// Its strength is the designer's estimate.
    pub unconfirmed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Troops,
    Leader,
    /// A single man. Like a leader, he never stands in the way of troops.
    Loner,
    /// An id kept for when another unit splits.
    Spare,
}
