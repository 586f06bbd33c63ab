//! One person keeps the records of a battle on a real table.
//!
//! All that he enters is kept as a list of orders, answers and dice, each with the prompt that it met. So any of
//! them can be mended, and the rest offered to the rules again.

mod desk;
mod entry;
mod fill;
mod mend;
mod orders;
mod phones;
mod recall;
mod roster;
mod said;
pub mod wire;
mod words;

pub(crate) use desk::markings;
pub use roster::{leave_out, survivors};
pub(crate) use said::Said;

use crate::game::{Game, Terms};
use linstock_core::Problem;
use linstock_core::contract::{Shelf, Staging};

impl Game {
    /// The players are people with phones. `typed_dice` is false to have every die rolled without asking.
    pub fn umpired(shelf: Shelf, terms: Terms) -> Result<Game, Problem> {
        let staging = Staging { no_map: true, free_deployment: false };
        let mut game = Game::begin(shelf, Terms { staging, hot_seat: true, ..terms }, true)?;
        if !game.can_umpire() {
            return Err(Problem::new(
                "the computer cannot play at a real table",
                "make every player `human`",
            ));
        }
        game.catch_up(false);
        game.settle(None);
        Ok(game)
    }

    pub fn is_umpired(&self) -> bool {
        self.setup.umpired
    }

    pub(crate) fn can_umpire(&self) -> bool {
        self.setup.staging.no_map && self.seats().iter().all(|seat| seat.is_human())
    }
}
