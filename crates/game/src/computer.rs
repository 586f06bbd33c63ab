//! The computer's seats, and the commands that people have handed to it.

use crate::game::Game;
use crate::plans::Progress;
use crate::seats::Voice;
use linstock_bout::{advice, orders};
use linstock_core::Side;
use linstock_core::action::Action;
use linstock_core::contract::General;

/// The fault itself is not shown to players, as it quotes orders that may be secret.
const STUCK: &str = "The computer can find no legal order. Linstock's terminal has the details.";

/// What came of asking the computer to play.
#[derive(Clone, Debug, PartialEq)]
pub enum Advance {
    /// The game is over, or waiting for a person.
    Idle,
    Acted,
    /// A general's orders failed, which is a fault in Linstock. A suggestion was taken instead; if none
    /// would do, the game has [`stalled`](Game::stalled).
    Slipped(String),
}

impl Game {
    /// Whether [`advance`](Game::advance) has anything to do.
    pub fn awaits_computer(&self) -> bool {
        self.next_general().is_some()
    }

    fn next_general(&self) -> Option<(Voice, General)> {
        let mut owing = Side::BOTH.into_iter().flat_map(|side| self.owing(side));
        owing.find_map(|voice| Some((voice, self.general(voice)?))).filter(|_| self.stalled.is_none())
    }

    /// Asks one general for his next orders and carries them out.
    pub fn advance(&mut self) -> Advance {
        self.advance_watched(&|_| ())
    }

    pub fn advance_watched(&mut self, progress: Progress) -> Advance {
        let Some((voice, general)) = self.next_general() else { return Advance::Idle };
        let Err(fault) = self.obey(voice, general, progress) else {
            self.settle(None);
            return Advance::Acted;
        };
        let fault = format!("The `{}` general's orders failed: {fault}", general.id());
        let stuck = self.owing(voice.side).contains(&voice) && !self.fall_back(voice);
        self.settle(None);
        if stuck {
            self.stall(STUCK.to_owned());
        }
        Advance::Slipped(fault)
    }

    /// Stops the computer until a person next changes the game.
    pub fn stall(&mut self, why: String) {
        self.stalled = Some(why);
        self.renumber();
    }

    fn obey(&mut self, voice: Voice, general: General, progress: Progress) -> Result<(), String> {
        self.stint += 1;
        if self.stint > self.patience() {
            return Err("he never ends the phase".to_owned());
        }
        let actions = if general == General::Veteran {
            self.make_plans(voice, progress);
            orders(self.battle(), &self.scope(voice), general, &self.plans_of(voice))
        } else {
            advice(self.battle(), &self.scope(voice), general, self.seed(), self.ledger.advice_asked)
        };
        self.ledger.advice_asked = self.ledger.advice_asked.wrapping_add(1);
        if actions.is_empty() {
            return Err("he found nothing to do".to_owned());
        }
        for action in &actions {
            if self.wait.is_some() {
                return Err("he gave orders after one that rolls dice".to_owned());
            }
            let kept = self.records.len();
            self.order(voice, false, action).map_err(|denial| format!("{denial} ({action:?})"))?;
            if self.records[kept..].iter().any(|record| record.discovers()) {
                break;
            }
        }
        Ok(())
    }

    /// More requests for advice than any honest phase needs.
    fn patience(&self) -> usize {
        200 + 50 * self.scenario().units.len()
    }

    /// Takes the first suggestion that the rules accept, ending the phase if that is one.
    fn fall_back(&mut self, voice: Voice) -> bool {
        let decision = self.seen_by(voice.side).decision(&self.scope(voice));
        let mut suggestions = decision.map(|decision| decision.suggestions).unwrap_or_default();
        suggestions.sort_by_key(|action| *action != Action::Done);
        self.stint < 2 * self.patience()
            && suggestions.iter().any(|action| self.order(voice, false, action).is_ok())
    }
}
