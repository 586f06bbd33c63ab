//! A general's fire: the guns' choice of round, the marksmen, and the regiments that stand.

use super::orders::Orders;
use super::worth::fire_worth;
use crate::roster::Shot;
use crate::troops::{Arm, Round};
use crate::turn::Look;
use linstock_core::action::Action;
use linstock_core::contract::General;
use linstock_core::{Inches, UnitId};
use linstock_field::planner::Goal;
use linstock_general::Doctrine;

/// What a round of canister is worth keeping for, while there is time for the enemy to come close.
const CANISTER_KEPT: f64 = 0.3;
/// Through smoke, only a shot that is worth so much will not wait for it to clear.
const URGENT: f64 = 1.0;
/// How near a marksman goes, and the fewest wounds for which he stays where he is.
const STALKS_TO: Inches = 15.0;
const FAIR_SHOT: f64 = 0.4;

impl Look<'_> {
    /// Its best shot, and the worth of it.
    pub(super) fn choice_shot(self, unit: UnitId, thrifty: bool) -> Option<(Shot, f64)> {
        let worth = |shot: Shot| {
            let worth = fire_worth(self.book, &self.fire_of(shot).ok()?, &self.party(shot.target));
            Some((
                shot,
                worth - if thrifty && shot.round == Some(Round::Canister) { CANISTER_KEPT } else { 0.0 },
            ))
        };
        let useful = self.shots(unit).ok()?.into_iter().filter(|&(_, hits)| hits > 0.0);
        useful
            .filter_map(|(shot, _)| worth(shot))
            .reduce(|best, next| if next.1 > best.1 { next } else { best })
    }
}

impl Orders<'_> {
    /// The next section's round. Those that have a target stay where they are, even to let the smoke clear.
    pub(super) fn serve_guns(&mut self, general: General) -> Option<Action> {
        for unit in self.idle(|troops| troops.arm == Arm::Section) {
            let (look, turn) = (self.look(), self.look().roster.turn);
            let thrifty = general == General::Regular && turn < look.armies.scenario.turns;
            let pauses = look.troops(unit).manned().all(|gun| gun.must_pause(look.book, turn));
            let smoke = look.troops(unit).manned().all(|gun| gun.in_smoke(look.book, turn));
            match look.choice_shot(unit, thrifty) {
                Some((shot, worth))
                    if !(thrifty && smoke) || (shot.round == Some(Round::Canister) && worth > URGENT) =>
                {
                    return Some(shot.order());
                }
                None if !pauses => {}
                _ => self.stay(unit),
            }
        }
        None
    }

    /// A marksman fires if he has a fair shot, and otherwise first creeps nearer.
    pub(super) fn skirmish(&mut self, general: General) -> Option<Action> {
        for unit in self.called().filter(|&unit| self.look().troops(unit).is_marksman()).collect::<Vec<_>>() {
            let (look, here) = (self.look(), self.map().rect(unit).centre);
            let shot =
                look.shots(unit).ok().and_then(|shots| shots.first().copied()).filter(|shot| shot.1 > 0.0);
            let stays = general == General::Hold
                || !self.is_idle(unit)
                || shot.is_some_and(|shot| shot.1 >= FAIR_SHOT);
            let enemy = look.ground.nearest(unit, &look.enemies(unit)).ok().flatten().filter(|_| !stays);
            let legs = enemy.map(|enemy| {
                let mark = self.map().rect(enemy).nearest(here);
                let off = STALKS_TO.min(here.distance(mark) * 0.7);
                self.way_to(unit, Goal { at: mark + (here - mark).unit() * off, facing: None }).legs
            });
            let fired = look.roster[unit].now.fired;
            if !legs.is_some_and(|legs| !fired && !legs.is_empty() && self.march(unit, legs))
                && let Some((shot, _)) = shot.filter(|_| !self.has_moves())
            {
                return Some(shot.order());
            }
            self.stay(unit);
        }
        None
    }
}
