//! Every roll in the game, as a function from a situation and dice to a result and its working.
//! Nothing here knows of the map or the turn.

pub mod aimed;
pub mod catalogue;
pub mod charge;
pub mod fire;
mod firefight;
pub mod going;
pub mod losses;
pub mod melee;
pub mod nerve;
pub mod salvo;
mod situations;
pub mod volley;

use crate::troops::Troops;
use linstock_core::dice::{Die, Draw, Read};
use linstock_core::log::Log;
use linstock_core::text::{Who, counted};
use linstock_core::{Asked, Play, RuleId, Side, Text, say};
use std::num::NonZeroU8;

/// Where an attached brigadier or captain comes among a unit's officers.
pub const LEADER: usize = 3;

/// A unit, with whoever has joined it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Party {
    pub who: Who,
    pub troops: Troops,
    /// And his wounds.
    pub leader: Option<(Who, u8)>,
    /// Its senior captain has taken the colonel's place.
    pub promoted: bool,
}

impl Party {
    pub fn alone(part: &'static str, troops: Troops) -> Party {
        Party { who: Who::Part(part), troops, leader: None, promoted: false }
    }

    /// The wounds of each officer who is with it: its own, then the [`LEADER`].
    pub fn officers(&self) -> [Option<u8>; 4] {
        let [first, second, third] = self.troops.officers;
        [first, second, third, self.leader.map(|(_, wounds)| wounds)]
    }

    pub fn officer_count(&self) -> u8 {
        self.officers().iter().flatten().count() as u8
    }

    pub fn officer(&self, nth: usize) -> Who {
        match (nth, self.leader) {
            (LEADER, Some((leader, _))) => leader,
            _ if self.troops.is_gunners() => Who::Part("the lieutenant"),
            (0, _) if self.promoted => Who::Part("the senior captain"),
            (0, _) => Who::Part("the colonel"),
            (1, _) => Who::Part("the lieutenant colonel"),
            _ => Who::Part("the major"),
        }
    }
}

/// A change to the number that hits, with its reason.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor {
    pub rule: RuleId,
    pub by: i8,
    pub why: &'static str,
}

/// Factors, gathered one condition at a time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Factors(smallvec::SmallVec<[Factor; 4]>);

impl Factors {
    pub fn add(&mut self, applies: bool, rule: RuleId, by: i8, why: &'static str) {
        self.0.extend(applies.then_some(Factor { rule, by, why }));
    }

    pub fn total(&self) -> i32 {
        self.0.iter().map(|factor| i32::from(factor.by)).sum()
    }

    pub fn show(&self, log: &mut Log) {
        self.0.iter().for_each(|factor| log.modifier(factor.rule, factor.by.into(), || say!(factor.why)));
    }
}

pub fn dice(count: u16, sides: NonZeroU8, read: Read<'_>, side: Side) -> Draw<'_> {
    Draw { count, die: Die::Sides(sides.get()), read, doubles: false, side: Some(side) }
}

/// The face of one die.
pub fn die(sides: NonZeroU8, side: Side, rule: RuleId, play: &mut Play, why: impl Fn() -> Text) -> Asked<u8> {
    Ok(play.roll(&dice(1, sides, Read::Sum, side), rule, why)?.value as u8)
}
