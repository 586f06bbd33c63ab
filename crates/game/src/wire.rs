//! What a seat is shown of a game, and how seats are asked for.

use linstock_core::contract::{General, Verdict};
use linstock_core::form::Answers;
use linstock_core::view::{Clock, Decision, Dispatch, Presence, Token, View, Working};
use linstock_core::{CommandId, Side, UnitId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

/// Who leads one side: `"human"`, a general, or several players with their own commands.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(untagged, expecting = "give \"human\", a general's name or a list of {player, commands} for a side")]
pub enum Players {
    One(#[ts(type = "\"human\" | General")] String),
    Several(Vec<Share>),
}

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Share {
    #[ts(type = "\"human\" | General")]
    pub player: String,
    /// With the commands under them that nobody else names. Left out: all that nobody else leads.
    #[serde(default)]
    #[ts(optional)]
    pub commands: Option<Vec<CommandRef>>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(untagged)]
pub enum CommandRef {
    Id(CommandId),
    Name(String),
}

/// Whom a link is for: a seat, by its place among the seats; the spectators; or a real table's umpire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case", expecting = "a seat's number, \"watcher\" or \"umpire\"")]
pub enum Holder {
    Watcher,
    Umpire,
    #[serde(untagged)]
    Seat(usize),
}

impl From<usize> for Holder {
    fn from(seat: usize) -> Holder {
        Holder::Seat(seat)
    }
}

impl Holder {
    pub fn seat(self) -> Option<usize> {
        if let Holder::Seat(seat) = self { Some(seat) } else { None }
    }
}

/// A game as one seat sees it, or a spectator.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct GameState {
    /// To be sent with this seat's next action, undo or rewind.
    pub seq: u64,
    pub view: View,
    pub decision: Option<Decision>,
    pub result: Option<Verdict>,
    /// Rises with every change that this side may know of. Wait for the next with `?after=`.
    pub version: u64,
    /// This seat's place in `seats`. Null for a spectator.
    pub seat: Option<usize>,
    pub seats: Vec<SeatView>,
    /// The dice that this seat is to roll, if that is its decision.
    pub dice: Option<DiceRequest>,
    pub can_undo: bool,
    pub can_rewind: bool,
    pub can_override: bool,
    /// It is played on several screens, so nothing is taken on trust.
    pub shared: bool,
    /// Whoever made the game chose its seed, and so could know the dice.
    pub seed_chosen: bool,
    pub proposal: Option<Proposal>,
    /// How many beats this seat's history holds.
    pub beats: usize,
    /// How many times beats have been dropped from the history.
    pub cuts: usize,
    pub typed_dice: bool,
    /// By `Decision.routine`, or `*` for every other reaction.
    pub standing: BTreeMap<String, StandingAnswer>,
    pub delegated: Vec<Delegation>,
    /// Of the commands on this side that `veteran` leads.
    pub intentions: Vec<Intended>,
    /// In a hot seat, a side has secrets, so the screen should be hidden as it changes hands.
    pub secrets: bool,
    /// Why the game cannot go on by itself: a fault in Linstock.
    pub stalled: Option<String>,
}

/// A request to rewind, which waits for the other side's consent.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Proposal {
    /// To be sent with the answer.
    pub id: u64,
    /// Who asks.
    pub seat: usize,
    /// Where the game would go back to.
    pub clock: Clock,
    /// How many beats of this history would be kept.
    pub beat: usize,
    pub yours_to_answer: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SeatView {
    pub side: Side,
    /// Null for the whole side.
    pub commands: Option<Vec<CommandId>>,
    /// Null for a human.
    pub general: Option<General>,
    /// The game is waiting for this seat, or for a general who acts for it.
    pub awaited: bool,
}

/// Answer with `{type: "answer", values: {dice: [6, 2]}}`, or with `{type: "done"}` to have them rolled.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct DiceRequest {
    pub count: u16,
    /// The faces of one die.
    pub faces: Vec<u8>,
    pub purpose: String,
    pub rule: String,
    /// What has come of the action so far. It enters the history when the last die is in.
    pub so_far: Vec<Dispatch>,
    /// The modifiers and dice that lead up to this roll.
    pub working: Vec<Working>,
}

/// How a routine form is answered without asking.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum StandingAnswer {
    /// Always these. If the rules refuse them, the player is asked after all.
    Values { values: Answers },
    /// Whatever the `regular` general thinks best.
    General,
}

/// A human's command that a general leads for him.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Delegation {
    pub command: CommandId,
    pub general: General,
}

/// What a general means a command to do.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Intended {
    pub command: CommandId,
    pub text: String,
}

/// Part of a seat's history. Keep the beats before `from`, and put these after them.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Beats {
    pub from: usize,
    pub cuts: usize,
    pub beats: Vec<Beat>,
}

/// An action, or a step that the rules took, which told or changed something.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Beat {
    /// The turn and phase in which it happened.
    pub clock: Clock,
    /// The seat that acted; null for the rules.
    pub seat: Option<usize>,
    /// A person chose it, rather than a general, a standing answer or the rules.
    pub by_hand: bool,
    pub events: Vec<Dispatch>,
    /// The pieces that appeared or changed, as they were afterwards. Beat 0 holds the whole table.
    pub tokens: Vec<Token>,
    /// The pieces that left the table.
    pub gone: Vec<UnitId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct EndReport {
    pub verdict: Verdict,
    pub losses: Vec<UnitLoss>,
    pub luck: [SideLuck; 2],
    pub overrides: usize,
    pub rewinds: usize,
    /// As text, because it may be too large for a JavaScript number.
    pub seed: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct UnitLoss {
    pub unit: UnitId,
    pub name: String,
    pub side: Side,
    pub command: CommandId,
    pub presence: Presence,
    pub full_strength: u16,
    pub strength: u16,
}

/// A side's rolls. Each die that is read by itself is one, and so is each throw that is added up, such as 2D6.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
pub struct SideLuck {
    pub dice: u32,
    pub successes: u32,
    pub expected: f64,
    /// The standard deviation of the successes.
    pub deviation: f64,
}
