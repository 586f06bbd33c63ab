//! A general's combat phase, and his answers to the questions that come up in a fight.

use super::orders::Orders;
use crate::roster::{Aimed, Choice};
use crate::turn::fire::{FIRE_ALL, MELEE};
use crate::turn::reactions::WILL;
use linstock_core::UnitId;
use linstock_core::action::Action;
use linstock_core::contract::General;
use linstock_core::form::{Answers, answers};
use linstock_general::fire::{Exchange, worth_taking};
use linstock_general::{follows_up, zeal};

/// With more shots than this in hand, thinking again after each would take too long.
const ONE_BY_ONE: usize = 12;

fn will(word: &str) -> Action {
    Action::Answer { values: answers([(WILL, word.into())]) }
}

impl Orders<'_> {
    /// Melees come first, since the stands that they drive back no longer block a line of fire.
    pub(super) fn next_combat(&self, general: General) -> Action {
        let look = self.look();
        let own = look
            .stands(self.trial.scope.side)
            .filter(|&unit| self.trial.scope.has(unit, &look.armies.scenario));
        if let Some(unit) = own.clone().find(|&unit| look.roster.in_contact(unit)) {
            return Action::order(MELEE, unit, None);
        }
        let shots: Vec<Aimed> = own.filter_map(|unit| look.best_shot(&look.shots(unit).ok()?)).collect();
        let good = if general == General::Regular { self.choose(&shots) } else { shots };
        match &good[..] {
            [] => Action::Done,
            [shot, ..] if good.len() <= ONE_BY_ONE => {
                Action::order(shot.mode.id(), shot.firer, Some(shot.target))
            }
            _ => Action::Order {
                order: FIRE_ALL.into(),
                units: good.iter().map(|shot| shot.firer).collect(),
                target: None,
            },
        }
    }

    fn choose(&self, shots: &[Aimed]) -> Vec<Aimed> {
        let look = self.look();
        // A gun at close range will fire whether or not it is provoked.
        let provoked = |(unit, shots): &(UnitId, Vec<Aimed>)| {
            let unprovoked = look.close_shots(*unit).is_ok_and(|close| !close.is_empty());
            look.best_shot(shots).filter(|_| !unprovoked).map_or(0.0, |shot| look.worth(&shot))
        };
        let exchange = |shot: &Aimed| Exchange {
            firer: shot.firer,
            target: shot.target,
            worth: look.worth(shot),
            answer: look.replies(shot).unwrap_or_default().iter().map(provoked).sum(),
        };
        let exchanges: Vec<Exchange> = shots.iter().map(exchange).collect();
        worth_taking(&exchanges, zeal(self, self.trial.scope.side))
            .into_iter()
            .map(|nth| shots[nth])
            .collect()
    }

    pub(super) fn answer(&mut self, choice: &Choice, general: General) -> Action {
        match (choice, general) {
            (Choice::Pursue { .. } | Choice::FallBack(_), General::Hold) => {
                will(if matches!(choice, Choice::FallBack(_)) { "stand" } else { "stay" })
            }
            (Choice::Pursue { ride: true, .. }, General::Rush) => will("ride"),
            (&Choice::Pursue { unit, ride: true, .. }, _) => {
                let upshot =
                    self.trial.after(&will("ride")).and_then(|after| self.look().upshot(&after, unit));
                will(if upshot.is_some_and(|wager| wager.net(1.0) > 0.5) { "ride" } else { "stay" })
            }
            (&Choice::Pursue { unit, inches, .. }, General::Regular) => {
                let side = self.trial.scope.side;
                will(if follows_up(self, side, unit, inches) { "advance" } else { "stay" })
            }
            (Choice::FallBack(hit), _) => {
                let escapes = |after: crate::battle::Field| after.roster[hit.shot.target].is_present();
                will(if self.trial.after(&will("fall-back")).is_some_and(escapes) {
                    "fall-back"
                } else {
                    "stand"
                })
            }
            _ => Action::Answer { values: Answers::new() },
        }
    }
}
