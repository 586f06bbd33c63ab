//! Every test, volley and assault, as a function from a situation and dice to effects and a working.
//! Nothing here knows of the map or the turn.

pub mod assault;
pub mod catalogue;
pub mod fire;
mod firefight;
pub mod scouting;
pub mod strike;
pub mod test;

use crate::book::rule;
use linstock_core::log::Log;
use linstock_core::{RuleId, say};
use smallvec::SmallVec;

/// The score that a die needs, and the bonuses to the die with their reasons.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    base: u8,
    bonuses: SmallVec<[(RuleId, i8, &'static str); 4]>,
}

impl Score {
    pub fn new(base: u8) -> Score {
        Score { base, bonuses: SmallVec::new() }
    }

    pub fn with(mut self, applies: bool, rule: RuleId, by: i8, why: &'static str) -> Score {
        self.bonuses.extend(applies.then_some((rule, by, why)));
        self
    }

    fn unbounded(&self) -> i32 {
        i32::from(self.base) - self.bonuses.iter().map(|bonus| i32::from(bonus.1)).sum::<i32>()
    }

    /// The lowest face that succeeds.
    pub fn needs(&self) -> i32 {
        self.unbounded().clamp(2, 6)
    }

    pub fn chance(&self) -> f64 {
        f64::from(7 - self.needs()) / 6.0
    }

    pub fn show(&self, log: &mut Log) {
        self.bonuses.iter().for_each(|&(rule, by, why)| log.modifier(rule, by.into(), || say!(why)));
        match self.unbounded() {
            ..2 => log.note(rule::test_naturals, || say!("A 1 fails all the same")),
            7.. => log.note(rule::test_naturals, || say!("A 6 succeeds all the same")),
            _ => {}
        }
    }
}
