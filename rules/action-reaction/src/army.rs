//! All that never changes in a battle: who is in it, whose card calls them, and the rules.

use crate::book::Book;
use crate::troops::Troops;
use linstock_core::ground::Sight;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::Scenario;
use linstock_core::{Degrees, Side, UnitId};
use serde::Deserialize;
use std::ops::Range;

#[derive(Debug)]
pub struct Armies {
    pub scenario: Scenario,
    pub rules: Rulebook,
    pub book: Book,
    pub profiles: Vec<Profile>,
    /// The ids that belong to each side.
    pub ranks: [Range<u16>; 2],
    pub flags: [Flag; 2],
    /// Every card that has troops, whenever they come.
    pub cards: Vec<Card>,
    pub sight: Sight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Flag {
    Union,
    Confederate,
}

/// What a piece is, whatever happens to it.
#[derive(Clone, Debug)]
pub struct Profile {
    pub start: Troops,
    /// Its place in [`Armies::cards`].
    pub card: u8,
    /// The piece that is a section's crew when they run, and the other way about.
    pub partner: Option<UnitId>,
    /// The brigadier or captain of its command.
    pub leader: Option<UnitId>,
}

#[derive(Clone, Debug)]
pub struct Card {
    pub side: Side,
    /// "A♠".
    pub face: String,
    pub label: String,
    pub units: Vec<UnitId>,
}

impl Armies {
    pub fn profile(&self, unit: UnitId) -> &Profile {
        &self.profiles[unit.index()]
    }

    pub fn side(&self, unit: UnitId) -> Side {
        self.profile(unit).start.side
    }

    pub fn of(&self, side: Side) -> impl Iterator<Item = UnitId> + Clone + use<> {
        self.ranks[side.index()].clone().map(UnitId)
    }

    pub fn all(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        UnitId::all(self.profiles.len())
    }

    /// The way to a side's own edge: the one that is most nearly behind it at the start.
    pub fn home(&self, side: Side) -> Degrees {
        ((self.scenario.sides[side.index()].facing / 90.0).round() * 90.0 + 180.0).rem_euclid(360.0)
    }

    pub fn is_rebel(&self, side: Side) -> bool {
        self.flags[side.index()] == Flag::Confederate
    }
}
