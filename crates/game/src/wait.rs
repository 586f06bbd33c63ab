//! A deed that waits for a person's dice, or his answer about a real table. The battle stays as it
//! was before the deed, which is run again from there each time that more is known.

use crate::denial::Denial;
use crate::game::Game;
use crate::history::Deed;
use crate::umpire::Said;
use crate::wire::DiceRequest;
use linstock_core::action::Action;
use linstock_core::dice::Seeded;
use linstock_core::form::{Answers, Form};
use linstock_core::halt::DiceWanted;
use linstock_core::log::Log;
use linstock_core::scenario::Scenario;
use linstock_core::view::{Choice, Decision, DecisionKind, Working};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pending {
    pub deed: Deed,
    /// Typed and rolled alike.
    pub dice: Vec<u8>,
    pub answers: Vec<Answers>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub said: Vec<Said>,
}

impl Pending {
    pub fn new(deed: Deed) -> Pending {
        Pending { deed, dice: Vec::new(), answers: Vec::new(), said: Vec::new() }
    }
}

#[derive(Clone)]
pub(crate) struct Wait {
    pub pending: Pending,
    pub seat: usize,
    pub ask: Ask,
    /// What the deed had told when it stopped.
    pub log: Log,
}

#[derive(Clone)]
pub(crate) enum Ask {
    Dice(DiceWanted),
    Question(Form),
}

impl Wait {
    pub fn decision(&self, names: &Scenario) -> Decision {
        let (prompt, form, label, action) = match &self.ask {
            Ask::Dice(wanted) => {
                let prompt = format!("Roll {}: {}", handful(wanted), wanted.purpose.words(Some(names)));
                (prompt, None, "Roll them for me", Action::Done)
            }
            Ask::Question(form) => {
                let usual = Action::Answer { values: Answers::new() };
                (form.title.clone(), Some(form.clone()), "As shown", usual)
            }
        };

        Decision {
            kind: DecisionKind::Form,
            prompt,
            units: Vec::new(),
            form,
            routine: None,
            buttons: vec![Choice::button(label, action.clone())],
            warning: None,
            suggestions: vec![action],
        }
    }
}

impl Game {
    /// Whether the game is in the middle of a deed, waiting for a person's dice.
    pub fn awaits_dice(&self) -> bool {
        matches!(self.wait, Some(Wait { ask: Ask::Dice(_), .. }))
    }

    pub(crate) fn dice_request(&self, seat: usize) -> Option<DiceRequest> {
        let Wait { ask: Ask::Dice(wanted), log, .. } = self.wait.as_ref().filter(|wait| wait.seat == seat)?
        else {
            return None;
        };
        let names = self.scenario();
        Some(DiceRequest {
            count: wanted.count,
            faces: wanted.faces.clone(),
            purpose: wanted.purpose.words(Some(names)),
            rule: wanted.rule.as_str().to_owned(),
            so_far: self.reader(Some(self.side(seat))).dispatches(&log.events),
            working: log.working.iter().map(|line| Working::new(line, Some(names))).collect(),
        })
    }

    /// Takes an action as the dice or the answer that the game is waiting for.
    pub(crate) fn supply(&mut self, seat: usize, action: &Action) -> Result<(), Denial> {
        let wait = self.wait.as_ref().filter(|wait| wait.seat == seat);
        let wait = wait.ok_or_else(|| Denial::refused("The game is waiting for another seat."))?;
        let (mut pending, position) = (wait.pending.clone(), self.ledger.dice_position);
        match (&wait.ask, action) {
            (Ask::Dice(wanted), Action::Answer { values }) => pending.dice.extend(read_dice(wanted, values)?),
            (Ask::Dice(wanted), Action::Done) => {
                let mut fresh = Seeded::resume(self.seed(), position);
                pending.dice.extend((0..wanted.count).map(|_| wanted.faces[fresh.below(wanted.faces.len())]));
                self.ledger.dice_position = fresh.position();
            }
            (Ask::Dice(wanted), _) => {
                return Err(wrong_dice(wanted, format!("Roll {} first.", handful(wanted))));
            }
            (Ask::Question(form), Action::Answer { values }) => {
                form.fill(values)?;
                pending.answers.push(values.clone());
            }
            (Ask::Question(form), _) => return Err(Denial::refused(format!("Answer first: {}", form.title))),
        }
        self.carry_out(pending).inspect_err(|_| self.ledger.dice_position = position)
    }
}

fn read_dice(wanted: &DiceWanted, values: &Answers) -> Result<Vec<u8>, Denial> {
    let Some(typed) = values.get("dice").and_then(Value::as_array).filter(|_| values.len() == 1) else {
        return Err(Denial::Malformed("Give the faces alone, as in {\"dice\": [6, 2]}.".to_owned()));
    };
    if typed.len() != usize::from(wanted.count) {
        return Err(wrong_dice(wanted, format!("This roll is {}, not {}.", handful(wanted), typed.len())));
    }
    let faces = typed.iter().zip(1..).map(|(given, nth)| {
        wanted.faces.iter().copied().find(|&face| *given == face).ok_or_else(|| {
            wrong_dice(wanted, format!("Die {nth} cannot show {given}; give {}.", wanted.faces_in_words()))
        })
    });
    faces.collect()
}

fn wrong_dice(wanted: &DiceWanted, why: String) -> Denial {
    Denial::Refused { why, rule: Some(wanted.rule.as_str().to_owned()) }
}

pub(crate) fn handful(wanted: &DiceWanted) -> String {
    if wanted.count == 1 { "1 die".to_owned() } else { format!("{} dice", wanted.count) }
}
