//! One person keeps the records of a battle on a real table.
//!
//! All that he enters is kept as a list of orders, answers and dice, each with the prompt that it met. So any of
//! them can be mended, and the rest offered to the rules again.

mod desk;
mod entry;
mod fill;
mod mend;
mod orders;
mod recall;
mod roster;
mod said;
pub mod wire;
mod words;

pub(crate) use desk::markings;
pub use roster::{leave_out, survivors};
pub(crate) use said::Said;

use crate::game::{Game, Terms};
use linstock_core::contract::{Shelf, Staging};
use linstock_core::{Problem, Side, Source};

impl Game {
    /// `typed_dice` is false to have every die rolled without asking.
    pub fn umpired(
        shelf: Shelf,
        scenario: Source,
        house: Vec<Source>,
        seed: u64,
        typed_dice: bool,
    ) -> Result<Game, Problem> {
        let staging = Staging { no_map: true, free_deployment: false };
        let terms =
            Terms { house, staging, typed_dice, hot_seat: true, ..Terms::new(scenario, ["human"; 2], seed) };
        let mut game = Game::begin(shelf, terms, true)?;
        game.catch_up(false);
        Ok(game)
    }

    pub fn is_umpired(&self) -> bool {
        self.setup.umpired
    }

    pub(crate) fn can_umpire(&self) -> bool {
        let sides = (0..self.seats().len()).map(|seat| self.side(seat));
        self.setup.staging.no_map && sides.eq(Side::BOTH) && self.seats().iter().all(|seat| seat.is_human())
    }
}
