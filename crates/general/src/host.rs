//! One side's pieces as a general sees them, found by name or by place.

use crate::doctrine::Piece;
use linstock_core::measure::{HAIR, Size};
use linstock_core::{Inches, Point, UnitId};
use linstock_field::geometry::Bounds;
use linstock_field::index::Index;
use std::ops::Deref;

pub struct Host {
    pieces: Vec<Piece>,
    /// By id, each piece's place in the list.
    places: Vec<u16>,
    index: Index,
    /// The farthest that any can fire or charge.
    pub longest: Inches,
}

/// A box that holds a piece, however it faces.
fn bounds(piece: &Piece) -> Bounds {
    Bounds::round(piece.at(), piece.rect.half_width + piece.rect.half_depth + HAIR)
}

impl Host {
    pub fn new(table: Size, pieces: Vec<Piece>) -> Host {
        let last = pieces.iter().map(|piece| piece.unit.index()).max().unwrap_or(0);
        let mut places = vec![u16::MAX; last + 1];
        (0..).zip(&pieces).for_each(|(nth, piece)| places[piece.unit.index()] = nth);
        let longest = pieces.iter().map(|piece| piece.range.max(piece.reach)).fold(0.0, f64::max);
        Host { index: Index::new(table, pieces.iter().map(bounds)), places, longest, pieces }
    }

    pub fn find(&self, unit: UnitId) -> Option<&Piece> {
        self.pieces.get(usize::from(*self.places.get(unit.index())?))
    }

    /// Takes a fresh look at one that it already has.
    pub fn update(&mut self, piece: Piece) {
        let nth = usize::from(self.places[piece.unit.index()]);
        self.index.shift(nth, &bounds(&self.pieces[nth]), &bounds(&piece));
        self.longest = self.longest.max(piece.range).max(piece.reach);
        self.pieces[nth] = piece;
    }

    /// In their order, all that come within reach of a point, and some that do not.
    #[inline]
    pub fn near(&self, point: Point, reach: Inches) -> impl Iterator<Item = &Piece> + Clone {
        self.places_near(point, reach).map(|nth| &self.pieces[nth])
    }

    #[inline]
    pub fn places_near(&self, point: Point, reach: Inches) -> impl Iterator<Item = usize> + Clone {
        self.index.within(&Bounds::round(point, reach))
    }
}

impl Deref for Host {
    type Target = [Piece];

    fn deref(&self) -> &[Piece] {
        &self.pieces
    }
}
