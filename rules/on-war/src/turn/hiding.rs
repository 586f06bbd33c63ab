//! Hidden units: finding them, and their coming out.

use super::{Look, Referee};
use crate::book::rule;
use crate::roster::Whereabouts;
use crate::troops::IMPASSABLE;
use linstock_core::ground::{Aim, Discovery, FireArc, Search};
use linstock_core::{Asked, Inches, Pose, Side, UnitId, Units, refuse, say};

impl Look<'_> {
    pub fn hidden(&self, side: Side) -> Units {
        self.armies.of(side).filter(|&unit| self.roster[unit].is_hidden()).collect()
    }

    /// Where along a path a piece would first see any of these, or have one within reach.
    pub(super) fn finds(
        &self,
        unit: UnitId,
        path: &[Pose],
        reach: Inches,
        among: &[UnitId],
    ) -> Asked<Option<Discovery>> {
        if among.is_empty() {
            return Ok(None);
        }
        let aim = Aim::new(f64::INFINITY, FireArc::AllRound, &self.armies.sight, &[]);
        self.ground.discovers(&Search { unit, shape: self.shape(unit), path, reach, aim }, among)
    }

    /// The hidden enemies that it would come upon.
    pub(super) fn uncovers(&self, unit: UnitId, path: &[Pose]) -> Asked<Option<Discovery>> {
        let hidden = self.hidden(self.armies.side(unit).enemy());
        self.finds(unit, path, self.book().deploy_discovery.reach, &hidden)
    }
}

impl Referee<'_, '_> {
    pub(super) fn conceal(&mut self, unit: UnitId) {
        self.roster[unit].whereabouts = Whereabouts::Hidden;
        self.ground.hide(unit);
    }

    pub(super) fn show(&mut self, unit: UnitId) {
        (self.roster[unit].whereabouts, self.roster[unit].lurks) = (Whereabouts::Present, false);
        self.ground.reveal(unit, IMPASSABLE);
    }

    pub(super) fn discover(&mut self, finder: UnitId, found: &[UnitId]) {
        for &unit in found {
            self.show(unit);
            self.play.log.discovery(rule::deploy_discovery, || say!("{} discovers {}", finder, unit));
        }
    }

    /// Finds whatever these pieces can from where they stand. At a real table, hidden troops that a rout or the
    /// like lays bare are for their owner to declare.
    pub(super) fn search_from(&mut self, pieces: impl IntoIterator<Item = UnitId>) -> Asked<()> {
        for unit in pieces {
            if self.ground.measures()
                && self.roster[unit].is_present()
                && let Some(discovery) = self.look().uncovers(unit, &[self.ground.pose(unit)])?
            {
                self.discover(unit, &discovery.found);
            }
        }
        Ok(())
    }

    /// The same for everybody, after moves that the rules forced.
    pub(crate) fn search(&mut self) -> Asked<()> {
        if self.roster.turn == 0 || !self.roster.pieces.iter().any(|piece| piece.is_hidden()) {
            return Ok(());
        }
        self.search_from(UnitId::all(self.roster.pieces.len()))
    }

    pub(super) fn declare(&mut self, unit: UnitId) -> Asked<()> {
        if !self.roster[unit].is_hidden() {
            return refuse!(rule::deploy_hidden, "{} is not hidden", unit);
        }
        self.show(unit);
        self.play.log.discovery(rule::deploy_hidden, || say!("{} comes out of hiding", unit));
        Ok(())
    }
}
