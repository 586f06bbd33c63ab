//! Answers given in advance, so that a game need not wait on a player's every reaction.

use crate::denial::Denial;
use crate::game::Game;
use crate::wire::StandingAnswer;
use linstock_core::action::Action;
use linstock_core::view::DecisionKind;

/// Stands for every reaction that has no answer of its own.
const ANY_REACTION: &str = "*";
const MOST_ANSWERS: usize = 100;
const MOST_BYTES: usize = 2000;

impl Game {
    /// Has a routine form answered without asking, or with `None`, asks again.
    pub fn set_standing(
        &mut self,
        seat: usize,
        routine: &str,
        answer: Option<StandingAnswer>,
    ) -> Result<(), Denial> {
        self.check_played(seat)?;
        if serde_json::json!([routine, answer]).to_string().len() > MOST_BYTES {
            return Err(Denial::Malformed("A standing answer has a limit of 2,000 bytes.".to_owned()));
        }
        let asked = self.decision(seat).filter(|decision| decision.routine.as_deref() == Some(routine));
        if let (Some(form), Some(StandingAnswer::Values { values })) =
            (asked.and_then(|asked| asked.form), &answer)
        {
            form.fill(values)?;
        }
        let standing = &mut self.ledger.chairs[seat].standing;
        match answer {
            Some(_) if standing.len() >= MOST_ANSWERS && !standing.contains_key(routine) => {
                return Err(Denial::refused("A seat has a limit of 100 standing answers; clear some first."));
            }
            Some(answer) => standing.insert(routine.to_owned(), answer),
            None => standing.remove(routine),
        };
        self.settle(None);
        Ok(())
    }

    /// Returns whether one was given.
    pub(crate) fn give_standing_answer(&mut self, seat: usize) -> bool {
        let (standing, voice) = (&self.ledger.chairs[seat].standing, self.own_voice(seat));
        let asked = (!standing.is_empty() && self.wait.is_none()).then(|| self.decision(seat)).flatten();
        let Some(decision) = asked else { return false };
        let enemys_turn = self.battle().clock().side == Some(voice.side.enemy());
        let is_reaction = decision.routine.is_some() || (decision.kind == DecisionKind::Form && enemys_turn);
        let routines = decision.routine.as_deref().into_iter().chain(is_reaction.then_some(ANY_REACTION));
        let answers: Vec<_> = routines.filter_map(|routine| standing.get(routine).cloned()).collect();
        answers.into_iter().any(|answer| {
            let action = match answer {
                StandingAnswer::Values { values } => Some(Action::Answer { values }),
                StandingAnswer::General => self.hint(seat).into_iter().next(),
            };
            action.is_some_and(|action| self.order(voice, false, &action).is_ok())
        })
    }
}
