//! The dice that ground adds to a move or takes from it.

use super::die;
use crate::book::{Book, rule};
use linstock_core::terrain::Terrain;
use linstock_core::{Asked, Inches, Play, RuleId, Side, Text, say};
use std::num::NonZeroU8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hazard {
    Uphill,
    Downhill,
    /// Rolled for once in a move.
    Rough(Terrain),
    /// Rolled for at every crossing.
    Obstacle(Terrain),
}

impl Hazard {
    pub fn die(self, book: &Book) -> (NonZeroU8, RuleId) {
        match self {
            Hazard::Uphill => (book.move_uphill.die, rule::move_uphill),
            Hazard::Downhill => (book.move_downhill.die, rule::move_downhill),
            Hazard::Rough(_) => (book.move_terrain.die, rule::move_terrain),
            Hazard::Obstacle(_) => (book.move_obstacle.die, rule::move_obstacle),
        }
    }

    pub fn words(self, book: &Book) -> Text {
        let sides = self.die(book).0.get();
        match self {
            Hazard::Uphill => say!("A D{} of inches lost going uphill", sides),
            Hazard::Downhill => say!("A D{} of inches gained going downhill", sides),
            Hazard::Rough(kind) | Hazard::Obstacle(kind) => {
                say!("A D{} of inches lost to the {}", sides, kind.words())
            }
        }
    }

    /// The inches that it costs on this face; a gain is negative.
    fn cost(self, face: u8) -> Inches {
        f64::from(face) * if self == Hazard::Downhill { -1.0 } else { 1.0 }
    }

    /// Its cost on the kindest face, or on the cruellest.
    pub fn bound(self, book: &Book, kindest: bool) -> Inches {
        self.cost(if kindest == (self == Hazard::Downhill) { self.die(book).0.get() } else { 1 })
    }

    pub fn roll(self, book: &Book, side: Side, play: &mut Play) -> Asked<Inches> {
        let (sides, rule) = self.die(book);
        Ok(self.cost(die(sides, side, rule, play, || self.words(book))?))
    }
}
