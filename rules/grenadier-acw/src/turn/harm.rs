//! DPs and losses, and taking a piece off the table.

use super::{List, Referee};
use crate::book::rule;
use crate::roster::Whereabouts;
use crate::troops::{Arm, Troops};
use linstock_core::{RuleId, UnitId, say};

impl Referee<'_, '_> {
    pub(super) fn disrupt(&mut self, unit: UnitId, dps: u8) {
        let mut troops = self.look().bare(unit);
        if troops.arm.is_unit() || troops.arm == Arm::Sniper {
            troops.disrupt(self.book(), dps);
            self.roster[unit].dps = troops.dps;
        }
    }

    /// Writes down what is left of a unit, which keeps its front where it is.
    pub(super) fn reduce(&mut self, unit: UnitId, left: Troops) {
        if left.figures == 0 || left.is_remnant(self.book()) {
            return self.destroy(unit, rule::morale_flight, "{} has too few left, and is lost");
        }
        let left = left.manned(self.book());
        let (pose, shape, was) =
            (self.look().pose_as(unit, &left), left.shape(self.book()), self.look().shape(unit));
        (self.roster[unit].figures, self.roster[unit].serving) = (left.figures, left.battery.serving);
        if shape != was && self.ground.measures() {
            self.ground.place(unit, pose, shape);
        }
    }

    pub(super) fn lose(&mut self, unit: UnitId, figures: u8) {
        let troops = self.look().bare(unit);
        if figures > 0 && self.roster[unit].is_present() {
            self.reduce(unit, Troops { figures: troops.figures.saturating_sub(figures), ..troops });
        }
    }

    /// `words` has a place for the unit.
    pub(super) fn destroy(&mut self, unit: UnitId, rule: RuleId, words: &'static str) {
        self.play.log.effect(rule, || say!(words, unit));
        self.roster[self.armies.brigade(unit)].shaken |= self.armies.arm(unit).is_unit();
        self.lift(unit, Whereabouts::Lost);
    }

    /// Takes a piece off the table, and out of all that it had to do with.
    pub fn lift(&mut self, unit: UnitId, to: Whereabouts) {
        self.disengage(unit);
        if self.roster[unit].is_hidden() {
            self.show_itself(unit);
        }
        self.ground.remove(unit);
        for general in self.look().attached(unit).collect::<List>() {
            self.roster[general].with = None;
        }
        let posts =
            self.roster.commands.iter_mut().map(|command| &mut command.leader).chain(&mut self.roster.chiefs);
        posts.filter(|post| **post == Some(unit)).for_each(|post| *post = None);
        let piece = &mut self.roster[unit];
        (piece.whereabouts, piece.figures, piece.flight, piece.with) = (to, 0, None, None);
    }

    /// Takes a unit out of any melee, pursuit or brigade charge.
    pub fn disengage(&mut self, unit: UnitId) {
        self.roster.contacts.retain(|contact| !contact.units.contains(&unit));
        self.roster[unit].pursues = None;
        for wave in self.look().waves(unit).into_iter().chain([unit]) {
            (self.roster[wave].behind, self.roster[wave].supports) = (None, false);
        }
        // Waves are in a melee only for as long as the one that leads them is.
        for wave in UnitId::all(self.roster.pieces.len()) {
            if self.roster[wave].supports && !self.look().is_in_contact(self.look().first_wave(wave)) {
                self.roster[wave].supports = false;
            }
        }
    }
}
