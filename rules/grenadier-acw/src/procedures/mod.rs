//! Every roll, as a function from a situation and dice to effects and a working. Nothing here knows of the map or
//! the turn.

pub mod catalogue;
pub mod charge;
pub mod command;
pub mod fire;
mod firefight;
pub mod melee;
pub mod morale;
pub mod pace;
mod situations;
mod skirmish;
pub mod works;

use crate::book::{Book, rule};
use crate::troops::{Quality, Troops};
use linstock_core::dice::{Draw, Read};
use linstock_core::log::Log;
use linstock_core::{Asked, Play, RuleId, Side, Text, say};

/// 2D6 that have no number to reach are lucky from here.
const ABOVE_AVERAGE: i32 = 8;

/// Adds up a roll's modifiers, and writes each into the working.
pub struct Sum<'a> {
    pub total: i32,
    log: &'a mut Log,
}

impl<'a> Sum<'a> {
    pub fn new(log: &'a mut Log) -> Sum<'a> {
        Sum { total: 0, log }
    }

    /// Counts a modifier so many times, or once if something is true.
    pub fn add(&mut self, times: impl Into<i32>, rule: RuleId, each: i8, why: &'static str) -> &mut Sum<'a> {
        let by = times.into() * i32::from(each);
        if by != 0 {
            self.total += by;
            self.log.modifier(rule, by, || say!(why));
        }
        self
    }

    pub fn grade(&mut self, book: &Book, troops: &Troops) -> &mut Sum<'a> {
        self.log.cite(rule::unit_grades);
        self.add(true, rule::unit_grade_mod, book.unit_grade_mod.grade.of(troops.grade), troops.grade.words())
    }

    /// A general who is out of action has none.
    pub fn quality(&mut self, book: &Book, quality: Option<Quality>) -> &mut Sum<'a> {
        let quality = quality.unwrap_or(Quality::Average);
        let why = ["An Excellent general", "An Average general", "A Poor general"][quality as usize];
        self.add(true, rule::unit_grade_mod, book.unit_grade_mod.quality.of(quality), why)
    }
}

/// The total of so many D6.
pub fn total(count: u8, side: Side, rule: RuleId, play: &mut Play, purpose: impl Fn() -> Text) -> Asked<i32> {
    Ok(play.roll(&Draw::d6(count, Read::Sum, Some(side)), rule, purpose)?.value)
}

/// A score of so many D6 and a modifier, which its owner wants to be `needs` or more.
pub fn attempt(
    (count, modifier): (u8, i32),
    needs: impl Into<i32>,
    side: Side,
    rule: RuleId,
    play: &mut Play,
    purpose: impl Fn() -> Text,
) -> Asked<i32> {
    let (draw, needs) = (Draw::d6(count, Read::Sum, Some(side)), needs.into());
    Ok(modifier + play.test(&draw, |total| total + modifier >= needs, rule, purpose)?.value)
}

/// Whether one D6 shows this or more.
pub fn scores(
    needs: u8,
    side: Side,
    rule: RuleId,
    play: &mut Play,
    purpose: impl Fn() -> Text,
) -> Asked<bool> {
    Ok(play.roll(&Draw::d6(1u8, Read::AtLeast(needs.into()), Some(side)), rule, purpose)?.value > 0)
}

/// Each total of 2D6, and its chance.
pub fn totals() -> impl Iterator<Item = (i32, f64)> {
    (2..=12).map(|total: i32| (total, f64::from(6 - (total - 7).abs()) / 36.0))
}
