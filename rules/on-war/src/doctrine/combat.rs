//! A general's Shooting and Assault steps, and his answer to a cavalry charge.

use super::orders::Orders;
use crate::procedures::assault::Onset;
use crate::roster::Charge;
use crate::turn::assault::{SQUARE, STAND, WILL};
use crate::turn::fire::{FIRE, FIRE_LIGHT};
use linstock_core::UnitId;
use linstock_core::action::Action;
use linstock_core::contract::General;
use linstock_core::form::answers;
use linstock_core::ground::Shot;
use linstock_general::{Doctrine, by_parts, zeal};

/// What an assault must promise, for the ground that it gives up.
const WORTH_IT: f64 = 0.1;

impl Orders<'_> {
    /// Each assault that a unit could make from where it stands, and what it should come to.
    fn openings(&self, unit: UnitId, zeal: f64) -> impl Iterator<Item = (UnitId, f64)> {
        let quarry = self.look().quarry(unit).unwrap_or_default();
        quarry.into_iter().map(move |target| {
            (target, self.charge(&[self.piece(unit).stance()], &self.piece(target).stance()).net(zeal))
        })
    }

    /// Those who could assault shoot last, when it is known whether the others have pinned their man.
    pub(super) fn next_shot(&self, general: General) -> Action {
        let look = self.look();
        let worth = |unit: UnitId, shot: &Shot, light: bool| {
            let taken = look.roster[look.head(shot.target)].morale.hits;
            look.volley(unit, shot, light)
                .map_or(0.0, |volley| look.volley_worth(&volley, shot.target, taken))
        };
        let order = |unit: UnitId| {
            let shots = look.shots(unit).ok()?.into_iter().map(|shot| (worth(unit, &shot, false), shot));
            let (full, shot) = shots.max_by(|a, b| a.0.total_cmp(&b.0))?;
            let light = match general {
                General::Hold => false,
                General::Rush => self.openings(unit, 1.0).next().is_some(),
                _ => {
                    self.openings(unit, 1.0).any(|(_, net)| net - WORTH_IT > full - worth(unit, &shot, true))
                }
            };
            let hurried =
                light && look.volley(unit, &shot, false).is_ok_and(|it| it.is_deliberate(look.book()));
            Some(Action::order(if hurried { FIRE_LIGHT } else { FIRE }, unit, Some(shot.target)))
        };
        let patient =
            |&unit: &UnitId| !look.roster[unit].now.moved && look.quarry(unit).is_ok_and(|it| !it.is_empty());
        let choose = |units: &[UnitId]| {
            let mut firers = units.iter().copied().filter(|&unit| look.may_shoot(unit).is_ok());
            firers.clone().filter(|unit| !patient(unit)).find_map(order).or_else(|| firers.find_map(order))
        };
        by_parts(self.own(), |unit| look.roster[unit].now.fired, choose).unwrap_or(Action::Done)
    }

    pub(super) fn next_assault(&self, units: impl Iterator<Item = UnitId>, general: General) -> Action {
        let (look, zeal) = (self.look(), zeal(self, self.trial.side()).sqrt());
        let best = |units: &[UnitId]| self.best_assault(units, general, zeal);
        by_parts(units, |unit| look.roster[unit].now.assaults > 0, best).unwrap_or(Action::Done)
    }

    fn best_assault(&self, units: &[UnitId], general: General, zeal: f64) -> Option<Action> {
        let look = self.look();
        let openings = units
            .iter()
            .flat_map(|&unit| self.openings(unit, zeal).map(move |(target, net)| (unit, target, net)));
        let good = |net: f64| general == General::Rush || (general != General::Hold && net > WORTH_IT);
        let mut openings: Vec<_> = openings.filter(|opening| good(opening.2)).collect();
        openings.sort_by(|a, b| b.2.total_cmp(&a.2));
        let action = |(unit, target, _): (UnitId, UnitId, f64)| {
            let action = Action::march(unit, look.plan_assault(self.map(), unit, target, None).ok()?);
            self.trial.after(&action).map(|_| action)
        };
        openings.into_iter().find_map(action)
    }

    pub(super) fn receive(&self, charge: Charge, general: General) -> Action {
        let look = self.look();
        let net = |onset: &Onset, tries_square| {
            look.wager([charge.attacker, charge.target], &Onset { tries_square, ..onset.clone() }).net(1.0)
        };
        let stands = general == General::Regular
            && look.onset(charge).is_ok_and(|onset| net(&onset, false) < net(&onset, true));
        Action::Answer { values: answers([(WILL, if stands { STAND } else { SQUARE }.into())]) }
    }
}
