//! The things that an umpire enters, and what each does to the game.

use super::wire::{JournalPart, PromptKind};
use crate::denial::Denial;
use crate::game::Game;
use crate::history::Deed;
use crate::position::{Cup, Halted};
use crate::seats::Voice;
use crate::wait::{Ask, Pending, Wait};
use linstock_core::action::Action;
use linstock_core::form::{Answers, FieldKind, Form};
use linstock_core::halt::DiceWanted;
use linstock_core::view::Clock;
use linstock_core::{Halt, Side, UnitId};
use serde::{Deserialize, Serialize};

/// More prompts than any one event has.
const LOOKAHEAD: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Said {
    Order {
        clock: Clock,
        side: Side,
        /// The player who entered it, if the umpire did not.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seat: Option<usize>,
        /// The title of the form, if it is a player's answer to one.
        form: Option<String>,
        action: Action,
        words: String,
    },
    /// About the table.
    Answer {
        question: String,
        /// The pieces that it offered to choose from.
        among: Vec<UnitId>,
        values: Answers,
        words: String,
        /// It was typed on its order's line, and is undone with it.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        with_order: bool,
    },
    Dice {
        roll: Roll,
        faces: Vec<u8>,
        /// By the program.
        rolled: bool,
    },
    Stop {
        /// What had been entered of a deed that it cut short.
        unfinished: Vec<Said>,
    },
}

/// What some dice were for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Roll {
    pub purpose: String,
    /// The purpose without its numbers, which a mend may change.
    pub pattern: String,
    pub rule: String,
    pub side: Option<Side>,
    pub die: Vec<u8>,
    /// The units that the purpose names, and those of the event that it leads to.
    pub named: Vec<UnitId>,
    pub about: Vec<UnitId>,
}

impl Roll {
    pub fn is_like(&self, other: &Roll) -> bool {
        self.side == other.side
            && self.die == other.die
            && (self.pattern == other.pattern || self.rule == other.rule)
    }

    pub fn is_same(&self, other: &Roll) -> bool {
        // Who is named first may depend on who wins.
        let alike = self.about.first() == other.about.first()
            || (self.about.len() == other.about.len()
                && self.about.iter().all(|unit| other.about.contains(unit)));
        self.is_like(other) && self.named == other.named && alike
    }
}

impl Said {
    pub fn is_order(&self) -> bool {
        matches!(self, Said::Order { .. } | Said::Stop { .. })
    }

    pub fn part(&self) -> JournalPart {
        let (kind, asked, said) = match self {
            Said::Order { form: None, words, .. } => (PromptKind::Orders, None, words.clone()),
            Said::Order { form: Some(question), words, .. } | Said::Answer { question, words, .. } => {
                (PromptKind::Question, Some(question.clone()), words.clone())
            }
            Said::Dice { roll, faces, rolled } => {
                let by = if *rolled { " (rolled by Linstock)" } else { "" };
                (PromptKind::Dice, Some(roll.purpose.clone()), spaced(faces) + by)
            }
            Said::Stop { unfinished } => {
                let cut_short =
                    if unfinished.is_empty() { "" } else { "; what was half entered does not count" };
                (PromptKind::Over, None, format!("Stop for a verdict{cut_short}"))
            }
        };
        JournalPart { kind, asked, said }
    }

    pub fn words(&self) -> String {
        match self.part() {
            JournalPart { asked: Some(asked), said, .. } => format!("“{asked}” {said}"),
            JournalPart { said, .. } => format!("“{said}”"),
        }
    }
}

pub fn spaced(faces: &[u8]) -> String {
    faces.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}

pub fn among(form: &Form) -> Vec<UnitId> {
    match form.fields.first().map(|field| &field.kind) {
        Some(FieldKind::Units { among }) => among.clone(),
        _ => Vec::new(),
    }
}

impl Game {
    /// Takes one thing that fits the prompt, and runs on to the next. On an error nothing has changed.
    pub(super) fn say(&mut self, said: Said) -> Result<(), Denial> {
        let mut pending = match (&said, &self.wait) {
            (Said::Stop { .. }, _) => self.check_unfinished().map(|()| Pending::new(Deed::Stop))?,
            (Said::Order { side, seat, action, .. }, None) => {
                self.check_unfinished()?;
                self.check_sense(action)?;
                let player = self.seats_of(*side).find(|own| Some(*own) == *seat);
                Pending::new(match player {
                    Some(seat) => self.deed_of(self.own_voice(seat), true, action),
                    None => Deed::Act {
                        voice: self.giver_of(*side, action),
                        by_hand: true,
                        action: action.clone(),
                    },
                })
            }
            (Said::Answer { values, .. }, Some(Wait { pending, ask: Ask::Question(_), .. })) => Pending {
                answers: [&pending.answers[..], std::slice::from_ref(values)].concat(),
                ..pending.clone()
            },
            (Said::Dice { faces, .. }, Some(Wait { pending, ask: Ask::Dice(wanted), .. }))
                if faces.len() <= wanted.count.into()
                    && faces.iter().all(|face| wanted.faces.contains(face)) =>
            {
                Pending { dice: [&pending.dice[..], faces].concat(), ..pending.clone() }
            }
            _ => return Err(Denial::refused("That is not what is being asked.")),
        };
        pending.said.push(said);
        self.carry_out(pending)?;
        self.run_on();
        Ok(())
    }

    /// For whom the umpire enters an order.
    fn giver_of(&self, side: Side, action: &Action) -> Voice {
        let voices = || self.seats_of(side).map(|seat| self.own_voice(seat));
        let leader = voices().find(|&voice| self.check_leads(voice, action).is_ok());
        leader.or(voices().next()).expect("each side has a seat")
    }

    pub(super) fn roll_of(&self, wait: &Wait, wanted: &DiceWanted) -> Roll {
        Roll {
            purpose: wanted.purpose.words(Some(self.scenario())),
            pattern: wanted.purpose.pattern.to_string(),
            rule: wanted.rule.as_str().to_owned(),
            side: wanted.side,
            die: wanted.faces.clone(),
            named: wanted.purpose.units().collect(),
            about: self.next_named(wait),
        }
    }

    /// The units in the next event of a waiting deed, found by running it on with any dice and answers.
    fn next_named(&self, wait: &Wait) -> Vec<UnitId> {
        let (Pending { deed, mut dice, mut answers, .. }, told) =
            (wait.pending.clone(), wait.log.events.len());
        for _ in 0..LOOKAHEAD {
            let (events, halt) = match self.now.after(&deed, &mut Cup::holding(&dice), &answers) {
                Ok((_, record)) => (record.events, None),
                Err(Halted { halt, log }) => (log.events, Some(halt)),
            };
            match (events.get(told), halt) {
                (Some(event), _) => return event.text.units().collect(),
                (_, Some(Halt::Dice(wanted))) => dice.extend(vec![wanted.faces[0]; wanted.count.into()]),
                (_, Some(Halt::Question(_))) => answers.push(Answers::new()),
                _ => break,
            }
        }
        Vec::new()
    }

    /// All that has been entered, latest first.
    pub(super) fn all_said(&self) -> impl Iterator<Item = &Said> {
        let pending = self.wait.iter().flat_map(|wait| &wait.pending.said);
        self.records.iter().flat_map(|record| &record.said).chain(pending).rev()
    }
}
