//! A general's charges, his answers to the enemy's, and his fire.

use super::marches::Marches;
use super::worth::{DP, POINT, volley_worth, wager};
use crate::guns::Ammo;
use crate::procedures::charge::{Onset, Reaction};
use crate::procedures::fire::Manner;
use crate::tasks::Charge;
use crate::turn::charge::Declaration;
use crate::turn::march::March;
use crate::turn::waves::JOIN;
use linstock_core::UnitId;
use linstock_core::action::Action;
use linstock_core::contract::General;
use linstock_core::log::Log;
use linstock_general::{Doctrine, by_parts, zeal};

/// What a charge must promise, beyond the volley that it gives up.
const WORTH_IT: f64 = 0.2;
/// What the Yell is worth keeping for, and what each wave gives up by following.
const YELL: f64 = 0.05;
const WAVE: f64 = 0.03;
/// The chance that an objective falls to a charge that beats its defender.
const CLEARED: f64 = 0.5;
/// A shot that wears a redoubt down, and a refill of ammunition.
const BATTERING: f64 = 0.05;
const REFILL: f64 = 1.0;

impl Marches<'_> {
    /// What a way of charging should come to, if the rules allow it.
    fn merit(&self, way: &Declaration, march: &March, zeal: f64) -> Option<f64> {
        let look = self.look();
        look.may_declare(way).ok()?;
        let wager = wager(look.book(), &self.usual(look.onset(way, march).ok()?, way.target));
        let (scenario, terms) = (&look.armies.scenario, &look.book().victory_end);
        let kept = scenario.objectives.iter().zip(&look.roster.objectives).filter(|(objective, holder)| {
            **holder != Some(self.scope.side)
                && self.map().rect(way.target).distance(objective.at) <= terms.reach
        });
        let left = f64::from(scenario.turns.saturating_sub(look.roster.turn) + 1);
        let ground = kept.count() as f64 * 2.0 * POINT * terms.objective * CLEARED / left * wager.gain
            / (wager.gain + wager.loss + 0.1);
        Some(wager.net(zeal) + ground - f64::from(u8::from(way.yell)) * YELL - way.waves.len() as f64 * WAVE)
    }

    pub(super) fn next_charge(&self) -> Option<Action> {
        let look = self.look();
        if let Some(wave) = self.own().find(|&wave| look.may_join(wave).is_ok()) {
            return Some(Action::order(JOIN, wave, None));
        }
        let zeal = zeal(self, self.scope.side).sqrt();
        by_parts(self.own(), |unit| look.roster[unit].now.charged, |units| self.best_charge(units, zeal))
    }

    fn best_charge(&self, units: &[UnitId], zeal: f64) -> Option<Action> {
        let (look, mut ways) = (self.look(), Vec::new());
        let walled = |unit| {
            self.general == General::Regular && self.is_garrison(unit) && (zeal <= 1.0 || self.guards(unit))
        };
        for unit in units.iter().copied().filter(|&unit| self.general != General::Hold && !walled(unit)) {
            for (target, bearing) in look.quarry(unit) {
                let plain = Declaration::plain(unit, target, bearing);
                let Ok((_, march)) = look.run_up(&plain) else { continue };
                if self.general == General::Rush {
                    ways.push((-march.cost, plain));
                    continue;
                }
                // In a firefight it would give a volley and take one.
                let forgone = self.best_shot(unit).map_or(0.0, |shot| shot.0)
                    - self.fire(&self.piece(target).stance(), &self.piece(unit).stance());
                let rated = self
                    .field
                    .declarations(look, plain)
                    .into_iter()
                    .filter_map(|way| Some((self.merit(&way, &march, zeal)? - forgone, way)));
                ways.extend(rated.filter(|way| way.0 > WORTH_IT));
            }
        }
        ways.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut actions = ways.into_iter().map(|way| Action::Move { moves: way.1.moves() });
        let own =
            |action: &Action| action.actors().iter().all(|&unit| self.scope.has(unit, &look.armies.scenario));
        actions.find(|action| {
            own(action) && self.field.after(self.scope.side, action, &mut Log::silent()).is_ok()
        })
    }

    /// Whichever leaves the charger worst off.
    pub(super) fn reaction(&self, charge: &Charge) -> Reaction {
        let (look, Charge { attacker, target, flank, yell, cover, .. }) = (self.look(), *charge);
        let mut open = look.reactions(charge);
        open.retain(|&reaction| reaction != Reaction::Counter || self.general != General::Hold);
        // The first die has been moved, so it is put back at its mean.
        let mut march = March::default();
        march.cost = self.map().rect(attacker).gap(self.map().rect(target))
            + look.bare(attacker).spread(look.book())[1];
        let Ok(onset) = look.onset(&Declaration::plain(attacker, target, 0.0), &march) else {
            return open[0];
        };
        let net = |&reaction: &Reaction| {
            wager(look.book(), &Onset { reaction, flank, yell, cover, waves: (charge.waves, 0), ..onset })
                .net(1.0)
        };
        open.iter().copied().min_by(|a, b| net(a).total_cmp(&net(b))).unwrap_or(Reaction::Stand)
    }

    /// A unit's best shot, with its worth.
    fn best_shot(&self, unit: UnitId) -> Option<(f64, Action)> {
        let (look, book, troops) = (self.look(), self.look().book(), self.look().bare(unit));
        let last = look.roster.turn == look.armies.scenario.turns;
        let mut best: Option<(f64, Manner, UnitId)> = None;
        for shot in look.shots(unit).ok()? {
            let walls = look.cover(shot.target, shot.cover).is_ok_and(|cover| cover.redoubt().is_some())
                && troops.arm.is_guns();
            let manners = [
                Some(Manner::Plain),
                troops.pours().map(|_| Manner::Pour),
                walls.then_some(Manner::With(Ammo::Shot)),
            ];
            for volley in
                manners.into_iter().flatten().filter_map(|manner| look.volley(unit, &shot, manner).ok())
            {
                let worth = volley_worth(book, &volley);
                let worth = match volley.manner {
                    _ if volley.may_burst(book) && !last => worth - troops.might() / 6.0,
                    Manner::Pour if !last => worth - REFILL / 9.0,
                    Manner::With(Ammo::Shot) if walls => worth + BATTERING,
                    _ => worth,
                };
                // Bushwhackers keep their surprise for a target that it will hurt.
                let early = look.roster[unit].is_hidden()
                    && volley.is_long(book)
                    && look.roster.turn + 2 < look.armies.scenario.turns;
                best = best.filter(|best| best.0 >= worth || early).or((!early).then_some((
                    worth,
                    volley.manner,
                    shot.target,
                )));
            }
        }
        best.map(|(worth, manner, target)| (worth, Action::order(manner.word(), unit, Some(target))))
    }

    /// A unit holds its fire if a rest would do it more good.
    pub(super) fn next_shot(&self) -> Option<Action> {
        let look = self.look();
        let prudent = self.general == General::Regular && look.roster.turn < look.armies.scenario.turns;
        let rest = |unit: UnitId| {
            let refills = look.roster[unit].low
                && look.is_resting(unit)
                && look.wagon_for(unit).is_ok_and(|wagon| wagon.is_some());
            f64::from(look.would_shed(unit)) * DP * self.habits().restful
                + f64::from(u8::from(refills)) * REFILL
        };
        let worth_it = |&unit: &UnitId| {
            self.best_shot(unit).filter(|shot| shot.0 > if prudent { rest(unit) } else { 0.0 })
        };
        let shot = by_parts(
            self.own(),
            |unit| look.roster[unit].memory.fired == look.roster.turn,
            |units| units.iter().find_map(worth_it),
        );
        shot.map(|shot| shot.1)
    }
}
