//! A general's smaller decisions: meeting a charge, laying guns, and closing.

use super::Staff;
use crate::procedures::charge::{Affair, Onset, Wish};
use crate::roster::Contact;
use crate::table::choices::order;
use crate::troops::Cover;
use crate::turn::charge::{CLOSE, WISH};
use crate::turn::fire::FIRE;
use linstock_core::UnitId;
use linstock_core::action::Action;
use linstock_core::contract::General;
use linstock_core::form::answers;
use linstock_core::ground::Shot;

/// How many of a battery's nearest targets he chooses among.
const TARGETS: usize = 3;
/// What it adds to a closing, as a share of the enemy's cost, that friends are fighting him already.
const HELPED: f64 = 0.15;

impl Staff<'_> {
    pub(super) fn receive(&self, charge: Contact) -> Action {
        let wishes = self.look.wishes(charge.on, charge.flank);
        let net = |&wish: &Wish| {
            let Ok(affair) = self.look.affair(Onset::Impulse, charge.by, charge.on) else { return 0.0 };
            let [gain, loss] = self.stakes(&Affair { wish: Some(wish), ..affair }, [charge.by, charge.on]);
            gain - loss
        };
        let wish = match self.general {
            General::Hold => wishes.iter().find(|&&wish| wish == Wish::Stand),
            General::Rush => wishes.iter().find(|&&wish| wish == Wish::Countercharge),
            _ => wishes.iter().max_by(|a, b| net(a).total_cmp(&net(b))),
        };
        Action::Answer { values: wish.map(|wish| answers([(WISH, wish.id().into())])).unwrap_or_default() }
    }

    /// Guns do most harm to dear troops in the open, and to those who are shaken already.
    fn temptation(&self, unit: UnitId, shot: &Shot) -> f64 {
        let (Ok(lie), target) = (self.look.lie(unit, shot), self.look.troops(shot.target)) else {
            return 0.0;
        };
        let factors = [
            (lie.cover != Cover::None || target.is_open(), 0.5),
            (lie.flank || target.state.formation.travels(), 1.4),
            (target.state.is_disordered(), 1.5),
            (target.state.is_fleeing(), 0.4),
        ];
        factors
            .iter()
            .filter(|factor| factor.0)
            .fold(self.cost(shot.target), |worth, factor| worth * factor.1)
    }

    pub(super) fn lay_guns(&self) -> Vec<Action> {
        let look = self.look;
        let lay = |unit| {
            let shots = look.shots(unit, TARGETS).ok()?;
            let best = shots
                .iter()
                .rev()
                .max_by(|a, b| self.temptation(unit, a).total_cmp(&self.temptation(unit, b)))?;
            (best.target != shots[0].target && look.lie(unit, &shots[0]).ok()?.long)
                .then(|| order(FIRE, &[unit], Some(best.target)))
        };
        let chooses = |&unit: &UnitId| {
            self.general == General::Regular && self.leads(unit) && look.roster[unit].with.is_none()
        };
        let guns = look
            .units(self.side)
            .filter(|&unit| look.troops(unit).is_unlimbered() && look.may_fire(unit).is_ok());
        guns.filter(chooses).filter_map(lay).chain([Action::Done]).collect()
    }

    pub(super) fn close(&self) -> Option<Action> {
        let look = self.look;
        let goes = |&unit: &UnitId| {
            let Some(target) = look.may_close(unit).ok().and_then(|()| look.quarry(unit).ok()?) else {
                return false;
            };
            let help = if look.roster.in_contact(target) { HELPED * self.cost(target) } else { 0.0 };
            self.general == General::Rush
                || self.wager(Onset::Close, unit, target) + help > self.habits().close * self.cost(unit)
        };
        let units: Vec<UnitId> = look
            .units(self.side)
            .filter(|&unit| self.general != General::Hold && self.leads(unit))
            .filter(goes)
            .collect();
        (!units.is_empty()).then(|| order(CLOSE, &units, None))
    }
}
