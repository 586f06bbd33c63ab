//! What the shared general knows nothing of: ambushes, and marching off the table.

use super::orders::Orders;
use crate::formation::Formation;
use crate::turn::List;
use crate::turn::deploy::{HIDE, REVEAL};
use crate::turn::movement::LEAVE;
use linstock_core::action::Action;
use linstock_core::contract::General;
use linstock_core::{Inches, Point, UnitId};
use linstock_field::planner::Goal;
use linstock_general::Doctrine;
use linstock_general::doctrine::{Posture, Role};

/// An ambush is sprung when the enemy is so near, or given up when its own line is.
const SPRUNG: Inches = 10.0;
const RELIEVED: Inches = 5.0;
/// Nobody stays hidden with so few turns left.
const LATE: u16 = 6;

impl Orders<'_> {
    /// Sends the light infantry as far forward as it can go unseen, and hides it there. It will soon be found, but
    /// in a safer place it would miss the battle.
    pub(super) fn lay_ambush(&mut self, general: General) {
        let look = self.look();
        let idle = |&unit: &UnitId| {
            general == General::Regular
                && self.leads(unit)
                && look.is_scout(unit)
                && look.troops(unit).class.is_infantry()
                && look.in_zone(self.trial.side(), &look.rect(unit))
        };
        for unit in look.armies.of(self.trial.side()).filter(idle).collect::<List>() {
            if self.trial.field.covert(unit, false).is_some_and(|forward| self.trial.give(forward)) {
                self.adopt(unit, Posture::Fighting);
                self.trial.give(Action::order(HIDE, unit, None));
            }
        }
    }

    pub(super) fn run_errands(&mut self, general: General) {
        let (look, side) = (self.look(), self.trial.side());
        let near = |unit: UnitId, side, reach| {
            look.units(side)
                .filter(|&other| !look.troops(other).class.is_guns())
                .any(|other| look.rect(other).gap_within(&look.rect(unit), reach).is_some())
        };
        let due = |&unit: &UnitId| {
            general != General::Regular
                || look.roster.turn + LATE > look.armies.scenario.turns
                || near(unit, side.enemy(), SPRUNG)
                || near(unit, side, RELIEVED)
        };
        let units: Vec<UnitId> =
            look.hidden(side).into_iter().filter(|&it| self.leads(it)).filter(due).collect();
        let leavers: List =
            self.own().filter(|&unit| general == General::Regular && look.has_exit(unit)).collect();
        if !units.is_empty() {
            self.trial.give(Action::Order { order: REVEAL.into(), units, target: None });
        }
        leavers.into_iter().for_each(|unit| self.withdraw(unit));
    }

    /// Makes for its own edge, in square while horse is on its heels.
    fn withdraw(&mut self, unit: UnitId) {
        let piece = self.piece(unit);
        if !piece.free || self.trial.give(Action::order(LEAVE, unit, None)) {
            return;
        }
        let (look, side) = (self.look(), self.trial.side());
        let horse = look.units(side.enemy()).map(|enemy| self.piece(enemy));
        let hunted = horse
            .filter(|foe| foe.role == Role::Horse && foe.can_charge)
            .any(|foe| foe.rect.gap_within(&piece.rect, foe.reach).is_some());
        let (home, square) =
            (look.armies.outlook(side).home, look.roster[unit].formation == Formation::Square);
        if hunted != square {
            self.adopt(unit, if hunted { Posture::Square } else { Posture::Marching });
        }
        let at = self.piece(unit).at() + Point::toward(home) * self.look().inches_left(unit);
        let legs = self.way_to(unit, Goal { at, facing: None }).legs;
        if !legs.is_empty() {
            self.march(unit, legs);
        }
        self.stay(unit);
    }
}
