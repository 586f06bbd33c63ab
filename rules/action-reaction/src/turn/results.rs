//! Lying down, withdrawing and retreating, by reaction or in panic.

use super::Referee;
use crate::book::rule;
use crate::troops::{Arm, Recoil};
use linstock_core::ground::{Crowded, Flight, Retirement};
use linstock_core::log::EventKind;
use linstock_core::{Asked, RuleId, UnitId, say};

impl Referee<'_, '_> {
    pub(super) fn panic(&mut self, unit: UnitId, result: Recoil, why: RuleId) -> Asked<()> {
        let troops = &mut self.roster[unit].troops;
        let (was_in_panic, worse) = (troops.panic, troops.is_steady() || Some(result) > troops.marker);
        troops.panic = true;
        let pattern = match (was_in_panic, worse) {
            (false, _) => "{} panics",
            (true, true) => "The panic in {} grows",
            (true, false) => "{} is no worse for it",
        };
        self.tell(EventKind::Test, why, || say!(pattern, unit));
        self.play.log.cite(rule::marker_states);
        if worse { self.recoil(unit, result) } else { Ok(()) }
    }

    pub(super) fn recoil(&mut self, unit: UnitId, result: Recoil) -> Asked<()> {
        if let Some(charge) = &mut self.roster.charge {
            charge.checked |= charge.charger == unit;
            charge.obstacle &= charge.target != unit || result == Recoil::Prone;
        }
        let troops = &mut self.roster[unit].troops;
        (troops.marker, troops.prone) = (Some(result), result == Recoil::Prone);
        if result == Recoil::Prone {
            self.play.log.effect(rule::result_prone, || say!("{} lies down", unit));
            return Ok(());
        }
        let Some(unit) = (if troops.arm == Arm::Section { self.leave_guns(unit) } else { Some(unit) }) else {
            return Ok(());
        };
        if result == Recoil::Retreat {
            return self.run(unit, rule::result_retreat);
        }
        let (inches, barred) = (self.book.result_withdraw.inches, self.roster[unit].troops.barred(self.book));
        let retired = self
            .ground
            .retire(unit, &Retirement { from: &[], inches, barred, impassable: &[], fleeing: false })?;
        match retired.stopped {
            None => self.tell_move(unit, retired.path, rule::result_withdraw, || {
                say!("{} withdraws {}", unit, inches)
            }),
            Some(_) => self.tell_move(unit, retired.path, rule::result_detail, || {
                say!("{} withdraws as far as it can", unit)
            }),
        }
        self.keep_company(unit)
    }

    /// Its retreat move, if it has not made one in this turn.
    pub(super) fn run(&mut self, unit: UnitId, why: RuleId) -> Asked<()> {
        if std::mem::replace(&mut self.roster[unit].now.ran, true) {
            return Ok(());
        }
        let (troops, inches) = (self.roster[unit].troops, self.book.result_retreat.inches);
        let flight =
            Flight { toward: self.armies.home(troops.side), inches, barred: troops.barred(self.book) };
        let fled = self.ground.flee(unit, &flight)?;
        let Some(stopped) = fled.stopped else {
            let pattern = if why == rule::result_retreat { "{} retreats {}" } else { "{} runs another {}" };
            self.tell_move(unit, fled.path, why, || say!(pattern, unit, inches));
            return self.keep_company(unit);
        };
        self.tell_move(unit, fled.path, why, || say!("{} runs for the rear", unit));
        let pattern = if stopped == Crowded::OffTable {
            "{} has fled the field, and is lost"
        } else {
            "{} is cut off, and is lost"
        };
        self.destroy(unit, rule::result_detail, pattern);
        Ok(())
    }

    /// For a rally, a charge that fell short or a melee.
    pub(super) fn mark_red(&mut self, unit: UnitId, rallied: bool) {
        let turn = self.roster.turn;
        let piece = &mut self.roster[unit];
        if piece.is_present() && piece.troops.is_steady() {
            (piece.troops.red, piece.rallied) = (Some(turn), rallied);
        }
    }
}
