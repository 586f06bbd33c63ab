//! Why an action or a step stopped short. Whoever drives the battle then goes back to the state
//! before it; for dice and questions he runs it again once a person has supplied what was missing.

use crate::form::Form;
use crate::{Name, RuleId, Side, Text};

/// The result of anything that may be refused, or may need a person's dice or answer.
pub type Asked<T> = Result<T, Halt>;

#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    Refused(Box<Refusal>),
    Dice(Box<DiceWanted>),
    /// A question about a real table. Add the answer to [`Told::answers`](crate::play::Told::answers).
    Question(Box<Form>),
}

/// Why something may not be done. Only malformed requests have no rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub rule: Option<RuleId>,
    pub why: Text,
}

impl Refusal {
    pub fn new(rule: RuleId, why: Text) -> Refusal {
        Refusal { rule: Some(rule), why }
    }

    /// The request makes no sense under any rules.
    pub fn malformed(why: impl Into<Name>) -> Refusal {
        Refusal { rule: None, why: crate::say!("{}", why.into()) }
    }
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Halt {
        Halt::Refused(Box::new(refusal))
    }
}

impl From<Refusal> for crate::Problem {
    fn from(refusal: Refusal) -> crate::Problem {
        let rule = refusal.rule.map_or(String::new(), |rule| format!(" ({})", rule.as_str()));
        crate::Problem::new(refusal.why.words(None) + &rule, "change the situation")
    }
}

/// `return refuse!(rule::move_basic, "{} has routed", unit)`.
#[macro_export]
macro_rules! refuse {
    ($rule:expr, $($sentence:tt)+) => {
        Err($crate::Refusal::new($rule, $crate::say!($($sentence)+)).into())
    };
}

/// Dice that a person has still to roll.
#[derive(Clone, Debug, PartialEq)]
pub struct DiceWanted {
    pub count: u16,
    /// The faces of one die.
    pub faces: Vec<u8>,
    pub purpose: Text,
    pub rule: RuleId,
    pub side: Option<Side>,
    /// A typed die that this kind of die cannot show: its place among those typed, and its face.
    pub wrong: Option<(usize, u8)>,
}

impl DiceWanted {
    /// What one die can show: "1 to 6", or "2, 3, 4, 5".
    pub fn faces_in_words(&self) -> String {
        let mut faces = self.faces.clone();
        faces.sort_unstable();
        faces.dedup();
        match faces[..] {
            [low, .., high] if usize::from(high - low) + 1 == faces.len() => format!("{low} to {high}"),
            _ => faces.iter().map(u8::to_string).collect::<Vec<_>>().join(", "),
        }
    }
}
