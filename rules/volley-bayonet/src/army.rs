//! All that never changes in a battle: who is in it, and the rules that it is fought by.

use crate::book::rule;
use crate::roster::Stand;
use crate::scale::Laws;
use crate::troops::{Arm, Quality, Rank, Troops};
use linstock_core::ground::Sight;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::Scenario;
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::text::Arg;
use linstock_core::{Inches, RuleId, Side, UnitId};
use serde::Deserialize;
use std::ops::Range;

#[derive(Debug)]
pub struct Armies {
    pub scenario: Scenario,
    pub rules: Rulebook,
    pub laws: Laws,
    pub profiles: Vec<Profile>,
    /// The ids that belong to each side.
    pub ranks: [Range<u16>; 2],
    pub brigades: Vec<Brigade>,
    pub forced_march: [bool; 2],
    pub night: Night,
    pub by_day: Sight,
    pub by_night: Sight,
    /// A memory of odds already worked out, which changes no result.
    pub wagers: crate::doctrine::Wagers,
}

/// What a piece is, whatever happens to it.
#[derive(Clone, Debug)]
pub struct Profile {
    /// In line and, if it has horses, mounted.
    pub troops: Troops,
    pub start: Stand,
    pub fast_skirmishing: bool,
    pub speed_rule: RuleId,
    pub militia: bool,
    pub poorly_trained: bool,
    /// It may split into skirmishers and form up again.
    pub can_skirmish: bool,
    /// Regular cavalry without its horses.
    pub unhorsed: bool,
    /// The ids among which its strength is shared when it splits.
    pub family: Range<u16>,
    pub battalion: u16,
    /// The troops with whom it tires.
    pub brigade: Option<usize>,
    pub leader: Option<Leader>,
}

#[derive(Clone, Debug)]
pub struct Leader {
    pub rank: Rank,
    pub quality: Quality,
    /// The stands that obey him.
    pub leads: Vec<UnitId>,
}

/// Troops that are exhausted together: at some scales a division or a battalion.
#[derive(Clone, Debug)]
pub struct Brigade {
    pub name: Arg,
    pub side: Side,
    pub stands: Vec<UnitId>,
    pub strength: u16,
    /// The loss that exhausts it.
    pub limit: u16,
}

/// Hours of darkness at each end of the battle.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Night {
    pub first: u8,
    pub last: u8,
    pub moon: bool,
}

impl Default for Night {
    fn default() -> Night {
        Night { first: 0, last: 0, moon: true }
    }
}

pub fn sight(laws: &Laws, limit: Inches) -> Sight {
    let (rule, stretch) = (&laws.book.sight_lines, laws.figures.ranges);
    Sight {
        limit: limit * stretch,
        opaque: Terrains::of(&[Terrain::Town, Terrain::Village, Terrain::TreeLine]),
        edge: rule.edge,
        screens: vec![
            (Terrains::of(&[Terrain::Woods, Terrain::Orchard]), rule.woods * stretch),
            (Terrains::of(&[Terrain::Forest, Terrain::Swamp]), rule.forest * stretch),
        ],
        ..Sight::CLEAR
    }
}

impl Armies {
    pub fn profile(&self, unit: UnitId) -> &Profile {
        &self.profiles[unit.index()]
    }

    pub fn side(&self, unit: UnitId) -> Side {
        self.profile(unit).troops.side
    }

    pub fn of(&self, side: Side) -> impl Iterator<Item = UnitId> + Clone + use<> {
        self.ranks[side.index()].clone().map(UnitId)
    }

    pub fn is_commander(&self, unit: UnitId) -> bool {
        self.profile(unit).troops.arm == Arm::Commander
    }

    pub fn is_night(&self, turn: u16) -> bool {
        let book = &self.laws.book;
        let turns = |hours: u8| {
            (f64::from(hours) * book.scale_regiment.minutes / self.laws.figures.minutes).round() as u16
        };
        let dark = turn <= turns(self.night.first)
            || turn.saturating_add(turns(self.night.last)) > self.scenario.turns;
        book.opt_night.on && turn > 0 && dark
    }

    pub fn troops(&self, unit: UnitId, stand: &Stand) -> Troops {
        self.profile(unit).troops_in(stand)
    }
}

impl Profile {
    /// A piece with nothing special about it, and in no chain of command yet.
    pub fn new(troops: Troops, start: Stand) -> Profile {
        Profile {
            troops,
            start,
            fast_skirmishing: true,
            speed_rule: rule::inf_speed,
            militia: false,
            poorly_trained: false,
            can_skirmish: false,
            unhorsed: false,
            family: 0..0,
            battalion: u16::MAX,
            brigade: None,
            leader: None,
        }
    }

    /// Its values in a given state.
    pub fn troops_in(&self, stand: &Stand) -> Troops {
        let skirmishing = stand.is_skirmishing();
        let arm = match self.troops.arm {
            arm @ (Arm::Guns(..) | Arm::Commander) => arm,
            arm if stand.mounted => arm,
            _ if skirmishing => Arm::Skirmishers,
            _ => Arm::Infantry,
        };
        Troops {
            arm,
            formation: stand.formation,
            strength: stand.strength,
            disorder: stand.disorder,
            routed: stand.routed,
            stationary: stand.stationary,
            dedicated_guns: stand.dedicated_guns,
            fast: if skirmishing { self.fast_skirmishing } else { self.troops.fast },
            bayonets: self.troops.bayonets && !stand.mounted,
            ..self.troops
        }
    }
}
