//! The closed vocabulary in which every rule set is shown. The client knows these and no rule.
//!
//! Distances inside sentences are written like `7.9″`, for the client to convert.

mod decision;
mod dispatch;
mod piece;
mod preview;

pub use decision::*;
pub use dispatch::*;
pub use piece::*;
pub use preview::*;

use crate::scenario::Scenario;
use crate::{Halt, Point, Refusal, RuleId, Side};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The battle as one seat sees it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct View {
    pub clock: Clock,
    /// The phases of a turn, in order.
    pub phases: Vec<String>,
    /// Night, and anything else that bears on everybody.
    pub conditions: Vec<Remark>,
    /// The pieces on the table.
    pub tokens: Vec<Token>,
    /// Every piece that the seat knows of, lost and awaited ones too.
    pub units: Vec<UnitCard>,
    pub meters: Vec<Meter>,
    pub cards: Vec<Card>,
    /// Always drawn, such as where to deploy.
    pub zones: Vec<Zone>,
    pub arrows: Vec<Arrow>,
    pub standing: Standing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Clock {
    /// From 1; 0 before the battle begins.
    pub turn: u16,
    pub turns: u16,
    /// Whose turn it is.
    pub side: Option<Side>,
    pub phase: String,
    /// The face of the card in play, where cards give the order of play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub card: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    Plain,
    Good,
    Warning,
    Bad,
}

/// A sentence, and the rule behind it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Remark {
    pub text: String,
    pub rule: Option<String>,
    pub tone: Tone,
}

impl Remark {
    pub fn new(tone: Tone, rule: RuleId, text: impl Into<String>) -> Remark {
        Remark { text: text.into(), rule: Some(rule.as_str().to_owned()), tone }
    }

    pub fn refusal(refusal: &Refusal, names: &Scenario) -> Remark {
        let rule = refusal.rule.map(|rule| rule.as_str().to_owned());
        Remark { text: refusal.why.words(Some(names)), rule, tone: Tone::Bad }
    }

    /// Why something is ruled out. What only a person could tell is not.
    pub fn objection(halt: Halt, names: &Scenario) -> Option<Remark> {
        if let Halt::Refused(refusal) = halt { Some(Remark::refusal(&refusal, names)) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Meter {
    /// The heading that it is listed under.
    pub group: String,
    pub label: String,
    pub side: Side,
    pub value: u16,
    pub limit: u16,
    /// "exhausted".
    pub note: Option<String>,
    pub rule: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Card {
    /// Its rank and suit, as "A♠".
    pub face: String,
    /// Whom it calls on.
    pub label: String,
    pub side: Option<Side>,
    pub state: CardState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum CardState {
    Played,
    InPlay,
    /// Still to be drawn, in an order that nobody knows.
    InDeck,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Zone {
    pub kind: ZoneKind,
    pub label: String,
    pub outline: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ZoneKind {
    Deployment,
    /// Where the piece's centre can get to.
    Reach,
    /// Its arc of fire out to full range.
    Range,
    CloseRange,
    /// What it can see.
    Sight,
    Command,
    Smoke,
    /// Terrain that is gone, which is rubbed out.
    Levelled,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Arrow {
    pub from: Point,
    pub to: Point,
    pub side: Side,
    pub label: String,
}

/// How victory stands.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Standing {
    pub scores: [f64; 2],
    /// Who holds each of the scenario's objectives.
    pub objectives: Vec<Option<Side>>,
    /// The terms, and how near each side is to meeting them; the first is the headline.
    pub remarks: Vec<Remark>,
}
