//! What an umpire is shown, and what he sends.

use crate::wire::{Holder, SeatView};
use linstock_core::action::Action;
use linstock_core::contract::Verdict;
use linstock_core::form::Form;
use linstock_core::view::{Badge, Choice, Clock, Dispatch, View, Working};
use linstock_core::{Side, UnitId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// An umpired game: whole for its umpire, and as his side knows it for a player.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Desk {
    /// To be sent with the next entry.
    pub seq: u64,
    /// Rises with every change.
    pub version: u64,
    pub holder: Holder,
    pub seats: Vec<SeatView>,
    pub view: View,
    /// One for each of the view's units, in its order.
    pub labels: Vec<UnitLabel>,
    pub prompt: Prompt,
    /// The latest, oldest first. The last may be unfinished.
    pub entries: Vec<JournalEntry>,
    /// How many there are before those.
    pub earlier: usize,
    /// Entries from after a mended one, which wait until the prompt has been answered.
    pub backlog: usize,
    /// False if every die is rolled without asking.
    pub typed_dice: bool,
    pub result: Option<Verdict>,
    pub stalled: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct UnitLabel {
    /// What to type for it: its number, or for a leader `L1`, `L2` and so on.
    pub tag: String,
    pub markers: Vec<Badge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum PromptKind {
    Orders,
    Question,
    Dice,
    /// It is for somebody else to answer.
    Waiting,
    Over,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Prompt {
    pub kind: PromptKind,
    pub text: String,
    /// Whose orders, choice or dice.
    pub side: Option<Side>,
    pub rule: Option<String>,
    /// Those that have yet to act, or that it is about.
    pub units: Vec<UnitId>,
    /// For orders. The last ends them.
    pub buttons: Vec<Choice>,
    /// For a question. Its defaults are what an empty line answers.
    pub form: Option<Form>,
    /// Some of those defaults are the last answer to the same question.
    pub remembered: bool,
    /// For dice: how many, and the faces of one.
    pub count: u16,
    pub faces: Vec<u8>,
    /// The modifiers and dice that lead up to this roll.
    pub working: Vec<Working>,
    /// When mending, an order or a roll as it was typed.
    pub line: String,
}

/// An order, or a step that the rules took, with all that was entered for it and all that came of it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct JournalEntry {
    pub entry: usize,
    pub clock: Clock,
    pub parts: Vec<JournalPart>,
    pub events: Vec<Telling>,
    pub markers: Vec<Marking>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct JournalPart {
    pub kind: PromptKind,
    /// The question, or what the dice were for.
    pub asked: Option<String>,
    pub said: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Telling {
    pub event: Dispatch,
    /// Not to be read out to the other side.
    pub only: Option<Side>,
}

/// A marker to put beside a unit's figures, or to take away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Marking {
    pub unit: UnitId,
    pub marker: Badge,
    pub placed: bool,
}

/// One of the parts of an entry, each counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Earlier {
    pub entry: usize,
    pub part: usize,
}

/// An answer to the prompt: a line as typed, or else an action.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Entering {
    /// Not needed merely to have a line read.
    #[ts(optional)]
    pub seq: Option<u64>,
    #[ts(optional)]
    pub line: Option<String>,
    #[ts(optional)]
    pub action: Option<Action>,
    /// How many of the line's units of distance make an inch; 1 if left out.
    #[ts(optional)]
    pub per_inch: Option<f64>,
    /// It takes the place of this, and does not answer the present prompt.
    #[ts(optional)]
    pub mend: Option<Earlier>,
}

/// What a line would come to, and how it might go on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Reading {
    pub says: Option<String>,
    /// Why it would be refused as it stands.
    pub problem: Option<String>,
    pub completions: Vec<Completion>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Completion {
    pub word: String,
    pub label: String,
    pub unit: Option<UnitId>,
    /// The whole line, with this word in place.
    pub line: String,
    /// A number or a target must follow it.
    pub more: bool,
}
