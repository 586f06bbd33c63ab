//! Bushwhackers: staying hidden, being found, acting unbidden and slipping away.

use super::{Look, Referee};
use crate::book::rule;
use crate::cover::IMPASSABLE;
use crate::procedures::command::Daring;
use crate::procedures::morale::{Occasion, Rally, Test};
use crate::roster::Whereabouts;
use linstock_core::form::Form;
use linstock_core::ground::{Aim, Discovery, FireArc, Search};
use linstock_core::{Asked, Pose, Side, UnitId, Units, say};

pub const SLIP: &str = "evade";

impl Look<'_> {
    fn hidden(&self, side: Side) -> Units {
        self.armies.of(side).filter(|&unit| self.roster[unit].is_hidden()).collect()
    }

    /// Where along a path a piece would walk into hidden enemies.
    pub(super) fn uncovers(&self, unit: UnitId, path: &[Pose]) -> Asked<Option<Discovery>> {
        let hidden = self.hidden(self.armies.side(unit).enemy());
        if hidden.is_empty() {
            return Ok(None);
        }
        let (reach, aim) =
            (self.book().move_manoeuvre.berth, Aim::new(0.0, FireArc::AllRound, &self.armies.sight, &[]));
        self.ground.discovers(&Search { unit, shape: self.shape(unit), path, reach, aim }, &hidden)
    }

    pub(super) fn slip_form(&self, unit: UnitId) -> Form {
        let title = say!("{} may evade now, and must then rally or disperse. Does it?", unit);
        self.question(title, rule::bush_evade, [("stay", "Stay"), (SLIP, "Evade")])
    }
}

impl Referee<'_, '_> {
    fn show(&mut self, unit: UnitId) {
        self.roster[unit].whereabouts = Whereabouts::Present;
        self.ground.reveal(unit, IMPASSABLE);
    }

    /// Brings a unit out of hiding, if it is hidden.
    pub(super) fn show_itself(&mut self, unit: UnitId) {
        if self.roster[unit].is_hidden() {
            self.show(unit);
            self.play.log.discovery(rule::bush_place, || say!("{} breaks cover", unit));
        }
    }

    pub(super) fn discover(&mut self, finder: UnitId, found: &[UnitId]) {
        for &unit in found {
            self.show(unit);
            self.play.log.discovery(rule::bush_place, || say!("{} stumbles on {}", finder, unit));
        }
    }

    /// Finds any that a forced move has put an enemy on top of.
    pub fn search(&mut self) -> Asked<()> {
        if self.roster.turn == 0 || !self.ground.measures() {
            return Ok(());
        }
        for side in Side::BOTH {
            for unit in self.look().hidden(side) {
                let near =
                    self.ground.near(unit, self.book().move_manoeuvre.berth, &self.look().enemies(unit))?;
                near.first().into_iter().for_each(|&finder| self.discover(finder, &[unit]));
            }
        }
        Ok(())
    }

    pub(super) fn stir_bushwhackers(&mut self, side: Side) -> Asked<()> {
        for unit in self.armies.of(side) {
            if self.armies.profile(unit).bushwhacks && self.roster[unit].is_placed() {
                let acts = Daring::Bushwhackers.roll(self.book(), side, self.play)?;
                self.roster[unit].private.unbidden = acts;
                self.confide(side, rule::bush_orders, || {
                    say!(
                        if acts { "{} may do as it likes this turn" } else { "{} keeps to its orders" },
                        unit
                    )
                });
            }
        }
        Ok(())
    }

    pub(super) fn slip(&mut self, unit: UnitId) -> Asked<()> {
        let Some(enemy) = self.ground.nearest(unit, &self.look().enemies(unit))? else { return Ok(()) };
        self.play.log.cite(rule::bush_evade);
        self.evade(unit, enemy)?;
        let test = Test {
            troops: self.look().troops(unit),
            cover: self.look().cover_from(unit, enemy)?,
            occasion: Occasion::Rally { disgraced: false },
        };
        match test.rally(self.book(), self.play)? {
            Rally::Rallies => self.tell_test(rule::morale_rally, || say!("{} rallies", unit)),
            _ => self.destroy(unit, rule::morale_rally, "{} does not rally, and disperses"),
        }
        Ok(())
    }
}
