//! A game in play: seats, history, undo and saves around a battle. No I/O, clock or threads.
//!
//! A [`Game`] is cheap to clone, and a method that returns an error leaves it as it was.

mod act;
mod computer;
mod denial;
mod edition;
mod game;
mod history;
mod plans;
mod position;
mod report;
mod rewind;
pub mod save;
mod seats;
mod show;
mod standing;
pub mod umpire;
mod undo;
mod wait;
pub mod wire;

pub use computer::Advance;
pub use denial::Denial;
pub use game::{Game, Terms};
pub use plans::Progress;
pub use seats::Seat;
pub use wire::Holder;
