//! Where every piece stands, and where there is room for one.

use crate::geometry::{Bounds, Rect};
use crate::index::Index;
use crate::land::Land;
use linstock_core::action::Hand;
use linstock_core::ground::Crowded;
use linstock_core::measure::Shape;
use linstock_core::scenario::{Part, Scenario};
use linstock_core::terrain::Terrains;
use linstock_core::{Inches, Point, Pose, Side, UnitId};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Flush stands can overlap by this much through rounding.
pub const SLACK: Inches = 0.01;

#[derive(Clone, Debug)]
pub struct Map {
    land: Arc<Land>,
    pieces: Vec<Piece>,
    /// Of every piece, on the table or not.
    index: Index,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub spot: Spot,
    pub shape: Shape,
    pub rect: Rect,
    pub side: Side,
    /// Commanders and single men never stand in the way of troops.
    pub gives_way: bool,
}

/// A piece's place, as a save holds it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spot {
    pub pose: Pose,
    /// Where it was when movement began.
    pub began: Pose,
    pub on_table: bool,
    /// Only its hidden friends have to make room for it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

impl Map {
    /// A table with nothing on it yet.
    pub fn new(scenario: &Scenario, shape: impl Fn(UnitId) -> Shape) -> Map {
        let pieces = UnitId::all(scenario.units.len()).zip(&scenario.units).map(|(id, unit)| Piece {
            spot: Spot { pose: unit.pose, began: unit.pose, on_table: false, hidden: false },
            shape: shape(id),
            rect: Rect::new(unit.pose, shape(id).outline()),
            side: unit.side,
            gives_way: matches!(unit.part, Part::Leader | Part::Loner),
        });
        let pieces: Vec<Piece> = pieces.collect();
        let index = Index::new(scenario.table, pieces.iter().map(|piece| piece.rect.bounds()));
        Map { pieces, index, land: Arc::new(Land::new(scenario)) }
    }

    /// Has routes report where they come within each of these distances of enemy troops.
    pub fn with_berths(mut self, berths: &[Inches]) -> Map {
        Arc::make_mut(&mut self.land).berths = berths.to_vec();
        self
    }

    /// Has hills slope between their contours.
    pub fn sloping(mut self) -> Map {
        Arc::make_mut(&mut self.land).sloping = true;
        self
    }

    /// Forgets where the hidden pieces are, but for one side's.
    pub fn seen_by(&self, side: Option<Side>) -> Map {
        let mut seen = self.clone();
        for (nth, (piece, &home)) in seen.pieces.iter_mut().zip(&self.land.homes).enumerate() {
            if piece.spot.hidden && Some(piece.side) != side {
                piece.spot = Spot { pose: home, began: home, on_table: false, hidden: true };
                piece.shape = Shape::single(piece.shape.stand);
                piece.rect = Rect::new(home, piece.shape.outline());
                seen.index.shift(nth, &self.pieces[nth].rect.bounds(), &piece.rect.bounds());
            }
        }
        seen
    }

    /// Lifts a piece, and leaves no sign of where it was.
    pub fn forget(&mut self, unit: UnitId, shape: Shape) {
        self.lift(unit);
        self.put(unit, self.land.homes[unit.index()], shape);
        self.lift(unit);
    }

    pub fn is_hidden(&self, unit: UnitId) -> bool {
        self.piece(unit).spot.hidden
    }

    pub(crate) fn set_hidden(&mut self, unit: UnitId, hidden: bool) {
        self.pieces[unit.index()].spot.hidden = hidden;
    }

    pub fn land(&self) -> &Land {
        &self.land
    }

    pub(crate) fn piece(&self, unit: UnitId) -> &Piece {
        &self.pieces[unit.index()]
    }

    pub fn pose(&self, unit: UnitId) -> Pose {
        self.piece(unit).spot.pose
    }

    pub fn rect(&self, unit: UnitId) -> &Rect {
        &self.piece(unit).rect
    }

    pub fn shape(&self, unit: UnitId) -> Shape {
        self.piece(unit).shape
    }

    pub fn has(&self, unit: UnitId) -> bool {
        self.piece(unit).spot.on_table
    }

    /// Its footprint when movement began.
    pub fn began(&self, unit: UnitId) -> Rect {
        let piece = self.piece(unit);
        if piece.spot.began == piece.spot.pose {
            piece.rect
        } else {
            Rect::new(piece.spot.began, piece.shape.outline())
        }
    }

    /// In the order of their ids, the pieces that may touch a box, wherever they were last put.
    #[inline]
    pub(crate) fn within(&self, bounds: Bounds) -> impl Iterator<Item = (UnitId, &Piece)> {
        self.index.within(&bounds.grown(SLACK)).map(|nth| (UnitId(nth as u16), &self.pieces[nth]))
    }

    /// Of those, the ones that a piece has to reckon with.
    #[inline]
    pub(crate) fn others(&self, but: UnitId, bounds: Bounds) -> impl Iterator<Item = (UnitId, &Piece)> {
        let lurks = self.is_hidden(but).then(|| self.piece(but).side);
        self.within(bounds).filter(move |(id, piece)| {
            piece.spot.on_table && *id != but && (!piece.spot.hidden || lurks == Some(piece.side))
        })
    }

    pub fn spots(&self) -> Vec<Spot> {
        self.pieces.iter().map(|piece| piece.spot).collect()
    }

    /// Takes up the places in a save. False if they are not this map's.
    pub fn restore(&mut self, spots: &[Spot], shape: impl Fn(UnitId) -> Shape) -> bool {
        if spots.len() != self.pieces.len() {
            return false;
        }
        for (unit, &spot) in UnitId::all(spots.len()).zip(spots) {
            self.put(unit, spot.pose, shape(unit));
            self.pieces[unit.index()].spot = spot;
        }
        true
    }

    /// Puts a piece down, whatever is there.
    pub fn put(&mut self, unit: UnitId, pose: Pose, shape: Shape) {
        let piece = &mut self.pieces[unit.index()];
        let began = if piece.spot.on_table { piece.spot.began } else { pose };
        let spot = Spot { pose, began, on_table: true, ..piece.spot };
        let rect = Rect::new(pose, shape.outline());
        self.index.shift(unit.index(), &piece.rect.bounds(), &rect.bounds());
        *piece = Piece { spot, shape, rect, ..*piece };
    }

    /// Puts a piece down, and shifts any commander from under it.
    pub fn settle(&mut self, unit: UnitId, pose: Pose, shape: Shape) {
        self.put(unit, pose, shape);
        let rect = self.rect(unit).shrunk(SLACK);
        // A hidden piece must not give itself away by shifting one that is seen.
        let hidden = self.is_hidden(unit);
        let under = |(_, piece): &(UnitId, &Piece)| {
            piece.gives_way && piece.spot.hidden == hidden && piece.rect.overlaps(&rect)
        };
        let commanders: Vec<UnitId> =
            self.others(unit, rect.bounds()).filter(under).map(|(id, _)| id).collect();
        for commander in commanders {
            let (pose, shape) = (self.pose(commander), self.shape(commander));
            let dry = self.free_near(
                commander,
                pose,
                shape,
                Terrains::of(&[linstock_core::terrain::Terrain::River]),
            );
            self.put(commander, dry.unwrap_or(pose), shape);
        }
    }

    pub fn lift(&mut self, unit: UnitId) {
        self.pieces[unit.index()].spot.on_table = false;
    }

    pub(crate) fn mark_starts(&mut self) {
        self.pieces.iter_mut().for_each(|piece| piece.spot.began = piece.spot.pose);
    }

    /// Whether a piece could rest with this footprint.
    pub fn fits(&self, unit: UnitId, rect: &Rect, barred: Terrains) -> Result<(), Crowded> {
        if !self.land.holds(rect) {
            return Err(Crowded::OffTable);
        }
        // Each gives half the slack, so that two pieces always agree on whether they overlap.
        let (small, yields) = (rect.shrunk(SLACK / 2.0), self.piece(unit).gives_way);
        let overlaps = |other: &Rect| other.overlaps(&small) && other.shrunk(SLACK / 2.0).overlaps(&small);
        match self
            .others(unit, rect.bounds())
            .find(|(_, other)| (yields || !other.gives_way) && overlaps(&other.rect))
        {
            Some((other, _)) => Err(Crowded::By(other)),
            None => self.land.under(rect, barred).map_or(Ok(()), |kind| Err(Crowded::On(kind))),
        }
    }

    /// The nearest pose with room, searching in widening rings, rear first, on this side of barred ground.
    pub fn free_near(&self, unit: UnitId, pose: Pose, shape: Shape, barred: Terrains) -> Option<Pose> {
        const RINGS: u16 = 80;
        const SPOKES: [f64; 12] =
            [180.0, 90.0, 270.0, 150.0, 210.0, 120.0, 240.0, 60.0, 300.0, 30.0, 330.0, 0.0];
        let rect = Rect::new(pose, shape.outline());
        let spokes = SPOKES.map(|spoke| rect.ahead.turned(spoke));
        let rings =
            (1..=RINGS).flat_map(|ring| spokes.map(|spoke| pose.at() + spoke * (f64::from(ring) * 0.25)));
        let stranded = self.land.under(&rect, barred).is_some();
        let mut poses = [pose.at()].into_iter().chain(rings).map(|at| pose.moved_to(at));
        poses.find(|near| {
            self.fits(unit, &rect.at(near.at()), barred).is_ok()
                && (stranded || self.land.open(pose.at(), near.at(), barred))
        })
    }

    /// Poses that touch `host`, facing as it does: behind, on either flank, and in front.
    pub fn places_beside(&self, host: UnitId, shape: Shape) -> [Pose; 6] {
        let (rect, size) = (self.rect(host), shape.outline());
        let behind = -(rect.half_depth + size.depth / 2.0);
        let [left, right] = Hand::BOTH.map(|hand| self.abreast(host, hand, shape));
        let at = |x: Inches, y: Inches| self.pose(host).moved_to(rect.world(x, y));
        [
            at(0.0, behind),
            left,
            right,
            at(-rect.half_width, behind),
            at(rect.half_width, behind),
            at(0.0, -behind),
        ]
    }

    /// The pose that continues a piece's line on one hand.
    pub fn abreast(&self, host: UnitId, hand: Hand, shape: Shape) -> Pose {
        let (rect, size) = (self.rect(host), shape.outline());
        let at = rect
            .world(hand.sign() * (rect.half_width + size.width / 2.0), rect.half_depth - size.depth / 2.0);
        self.pose(host).moved_to(at)
    }

    /// The enemy troops, if any, that a footprint would touch at `at`.
    pub fn enemy_at(&self, unit: UnitId, at: Point, margin: Inches) -> Option<UnitId> {
        let (rect, side) = (self.rect(unit).at(at), self.piece(unit).side);
        let enemies = self
            .others(unit, rect.bounds().grown(margin))
            .filter(|(_, other)| other.side != side && !other.gives_way);
        let touched = enemies.filter(|(_, other)| other.rect.gap_within(&rect, margin).is_some());
        touched.min_by(|a, b| a.1.rect.distance(at).total_cmp(&b.1.rect.distance(at))).map(|(id, _)| id)
    }

    /// Pieces in plain sight that overlap another or the table's edge.
    pub fn clashes(&self) -> impl Iterator<Item = (UnitId, Crowded)> + '_ {
        let placed = UnitId::all(self.pieces.len()).filter(|&unit| self.has(unit) && !self.is_hidden(unit));
        // A pose that fitted may have been rounded since.
        let clash = |unit| self.fits(unit, &self.rect(unit).shrunk(SLACK / 2.0), Terrains::NONE).err();
        placed.filter_map(move |unit| Some((unit, clash(unit)?)))
    }
}
