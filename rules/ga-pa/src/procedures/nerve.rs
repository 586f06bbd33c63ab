//! The checks of commanders and commands, and of troops that run or chase.

use super::check::{Check, Degree};
use crate::book::{Book, rule};
use crate::kinds::{Quality, Type};
use crate::troops::Troops;
use linstock_core::dice::{Draw, Read};
use linstock_core::text::Who;
use linstock_core::{Asked, Play, Side, say};

pub fn order(book: &Book, leader: Who, side: Side, leadership: u8, simple: bool) -> Check {
    Check::on(leader, side, leadership).with(
        simple,
        rule::cmd_actions,
        book.cmd_actions.simple,
        "A simple order",
    )
}

/// Whether a commander is lost with the unit that he leads.
pub fn falls(book: &Book, leader: Who, side: Side, play: &mut Play) -> Asked<bool> {
    let falls = book.cmd_risk.falls;
    let purpose = || say!("Risk to {}: he is lost on {} or less", leader, falls);
    let safe = Draw::d6(1u8, Read::AtLeast(i32::from(falls) + 1), Some(side));
    Ok(play.roll(&safe, rule::cmd_risk, purpose)?.value == 0)
}

pub fn rally(book: &Book, troops: &Troops, sheltered: bool, play: &mut Play) -> Asked<Degree> {
    let check = Check::of(book, troops).with(
        sheltered,
        rule::rally_check,
        book.rally_check.sheltered,
        "Behind a steady friend",
    );
    let degree = check.take(book, rule::rally_check, "Rally", play)?;
    if degree == Degree::Disaster {
        play.log.cite(rule::rally_risk);
        play.log.note(rule::rally_check, || say!("Men slip away"));
    }
    Ok(degree)
}

/// Whether cavalry go off after an enemy who flees.
pub fn pursues(book: &Book, troops: &Troops, play: &mut Play) -> Asked<bool> {
    let degree = Check::of(book, troops).take(book, rule::cc_pursuit, "Holding back from pursuit", play)?;
    if troops.kind == Type::ShockHorse && degree == Degree::Success {
        play.log.cite(rule::unc_engaged);
        play.log.note(rule::cc_pursuit, || say!("That is not enough to hold shock horse"));
        return Ok(true);
    }
    Ok(!degree.passes())
}

/// The steps that a unit of cavalry takes from a beaten army.
pub fn chase(book: &Book, troops: &Troops, play: &mut Play) -> Asked<u8> {
    let degree = Check::of(book, troops).take(book, rule::post_chase, "The chase", play)?;
    Ok([book.post_chase.decisive, book.post_chase.success, 0, 0][degree as usize])
}

/// A command's or an army's worth at the start, and how much of it is lost or fleeing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Count {
    pub worth: u32,
    pub loss: u32,
}

impl Count {
    /// The least loss that is such a share of its worth.
    pub fn limit(self, share: f64) -> u32 {
        ((f64::from(self.worth) * share - 1e-9).ceil() as u32).max(1)
    }

    /// Skirmishers alone have no worth to lose.
    pub fn reaches(self, share: f64) -> bool {
        self.worth > 0 && self.loss >= self.limit(share)
    }

    /// Whether a command holds.
    pub fn holds(self, book: &Book, who: Who, side: Side, quality: Quality, play: &mut Play) -> Asked<bool> {
        let terms = &book.army_command;
        play.log.note_strength(rule::army_command, side, || {
            say!("Its loss is {} of {}", self.loss as i32, self.worth as i32)
        });
        let check = Check::on(who, side, quality as u8).with(
            self.reaches(terms.half),
            rule::army_command,
            terms.shift,
            "Heavy losses",
        );
        Ok(check.take(book, rule::army_command, "Morale", play)?.passes())
    }
}

/// Whether disordered troops that are told to hold get back into order.
pub fn recovers(book: &Book, troops: &Troops, play: &mut Play) -> Asked<bool> {
    Ok(Check::of(book, troops).take(book, rule::cmd_orders, "Recovering order", play)?.passes())
}
