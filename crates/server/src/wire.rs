//! The bodies of requests and replies. `docs/api.md` says which route takes which.

mod company;
mod editor;
mod lab;
mod pack;

pub use company::*;
pub use editor::*;
pub use lab::*;
pub use pack::*;

use linstock_core::CommandId;
use linstock_core::action::Action;
use linstock_core::contract::{About, General, Verdict};
use linstock_core::form::{Answers, Form};
use linstock_core::odds::Chances;
use linstock_core::pre_battle::Stage;
use linstock_core::rulebook::RuleView;
use linstock_core::scenario::Scenario;
use linstock_core::view::{Clock, Preview, Token, UnitCard};
use linstock_game::wire::{Intended, Players, SeatView, StandingAnswer};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct ApiError {
    pub error: String,
    pub rule: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct ServerCard {
    /// Whether the one who asks is the host.
    pub host: bool,
    /// What links for other people begin with. Null if only this machine can reach it.
    pub address: Option<String>,
    pub version: &'static str,
}

#[derive(Debug, Serialize, TS)]
pub struct RulesetCard {
    #[serde(flatten)]
    pub about: About,
    /// Whether it can make new battles by a sequence of its own.
    pub pre_battle: bool,
}

/// A built-in scenario, for the start page.
#[derive(Debug, Serialize, TS)]
pub struct ScenarioCard {
    pub id: String,
    pub scenario: Scenario,
    /// How many units of troops it has.
    pub units: usize,
    /// The table at the start.
    pub tokens: Vec<Token>,
}

/// All that stays the same through a game.
#[derive(Debug, Serialize, TS)]
pub struct Setting {
    pub scenario: Scenario,
    /// The table at the start, as both sides see it.
    pub tokens: Vec<Token>,
    pub about: About,
    /// With the values in force.
    pub rules: Vec<RuleView>,
}

/// House rules: a file's text, the same as an object, or several to apply in order.
#[derive(Debug, Deserialize, TS)]
#[ts(type = "string | Record<string, unknown> | Array<string | Record<string, unknown>>")]
pub struct House(pub Value);

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CheckRequest {
    /// A built-in id, or a scenario file's text.
    pub scenario: String,
    #[ts(optional)]
    pub house: Option<House>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RulesRequest {
    #[ts(optional)]
    pub house: Option<House>,
}

/// A rule set under some house rules.
#[derive(Debug, Serialize, TS)]
pub struct Handbook {
    pub about: About,
    pub rules: Vec<RuleView>,
    /// What differs from the defaults, as a house-rule file.
    pub file: String,
    pub procedures: Vec<ProcedureCard>,
}

#[derive(Debug, Serialize, TS)]
pub struct ProcedureCard {
    pub name: &'static str,
    pub form: Form,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct OddsRequest {
    pub procedure: String,
    /// Up to 40. A key that is left out takes its default.
    pub situations: Vec<Answers>,
    #[ts(optional)]
    pub house: Option<House>,
}

/// An order of battle to read: pasted `text`, or a file's bytes in `base64`.
#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ImportRequest {
    pub name: Option<String>,
    pub text: Option<String>,
    pub base64: Option<String>,
    pub mends: Option<linstock_oob::Mends>,
}

/// One situation's odds, or why it cannot arise.
#[derive(Debug, Serialize, TS)]
pub struct Reckoning {
    pub chances: Option<Chances>,
    pub refusal: Option<String>,
}

/// House rules that are kept under a name.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct HouseSet {
    pub ruleset: String,
    pub name: String,
    /// A house-rule file.
    pub text: String,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct PreBattleRequest {
    /// Send the same one each time.
    pub seed: u64,
    /// For which sides the answers are given. The computer answers for the rest.
    pub humans: [bool; 2],
    /// One for each question so far. A field that is left out takes its default.
    pub answers: Vec<Answers>,
    /// A possible answer to the next question, to be reviewed and drawn.
    #[ts(optional)]
    pub draft: Option<Answers>,
    /// The computer answers whatever is left.
    #[ts(optional)]
    pub finish: Option<bool>,
    #[ts(optional)]
    pub house: Option<House>,
}

#[derive(Debug, Serialize, TS)]
pub struct PreBattleReply {
    #[serde(flatten)]
    pub stage: Stage,
    pub about: About,
    pub rules: Vec<RuleView>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    /// A built-in id, or a scenario file's text.
    pub scenario: String,
    #[ts(as = "[Players; 2]")]
    pub players: Vec<Players>,
    #[ts(optional)]
    pub house: Option<House>,
    #[ts(optional)]
    pub seed: Option<u64>,
    #[ts(optional)]
    pub free_deployment: Option<bool>,
    #[ts(optional)]
    pub typed_dice: Option<bool>,
    /// The human seats share one screen, so they may override and rewind as a solo player may.
    #[ts(optional)]
    pub hot_seat: Option<bool>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct NewUmpired {
    /// A built-in id, or the text of a scenario file or a roster.
    pub scenario: String,
    /// Commands to leave out, with those under them.
    #[ts(optional)]
    pub absent: Option<Vec<CommandId>>,
    /// Whose phone has which of the commands that are left. One a side if left out.
    #[ts(as = "Option<[Players; 2]>", optional)]
    pub players: Option<Vec<Players>>,
    #[ts(optional)]
    pub house: Option<House>,
    #[ts(optional)]
    pub seed: Option<u64>,
    /// False to have every die rolled without asking.
    #[ts(optional)]
    pub typed_dice: Option<bool>,
}

/// The armies of a scenario or a roster, as an umpire would begin with them.
#[derive(Debug, Serialize, TS)]
pub struct Muster {
    pub setting: Setting,
    pub units: Vec<UnitCard>,
    /// The same as a bare roster, in TOML.
    pub roster: String,
}

/// A game's id, and a token for each human seat.
#[derive(Debug, Serialize, TS)]
pub struct Seating {
    pub id: String,
    pub seats: Vec<Option<String>>,
    /// For spectators.
    pub watcher: String,
    /// For the desk of an umpired game, which sees everything.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub umpire: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct GameListing {
    pub id: String,
    pub title: String,
    /// The built-in scenario's id, if it is one.
    pub scenario: Option<String>,
    /// In seconds since 1970.
    pub updated: u64,
    /// Null if the game is damaged.
    pub progress: Option<Progress>,
    /// Why it cannot be opened.
    pub damage: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct Progress {
    pub sides: [String; 2],
    pub seats: Vec<SeatView>,
    pub clock: Clock,
    pub result: Option<Verdict>,
    /// It is fought on a real table.
    #[serde(default)]
    pub umpired: bool,
    /// It is played among friends, on several screens.
    #[serde(default)]
    pub shared: bool,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ActionRequest {
    pub seq: u64,
    pub action: Action,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct UndoRequest {
    pub seq: u64,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RewindRequest {
    pub seq: u64,
    /// Go back to before the last action made by hand at or before this beat. Left out: the latest.
    #[ts(optional)]
    pub beat: Option<usize>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ConsentRequest {
    /// Its `id`.
    pub proposal: u64,
    pub agree: bool,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct StandingRequest {
    /// A decision's, or `*` for every other reaction.
    pub routine: String,
    /// Null to be asked again.
    pub answer: Option<StandingAnswer>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct DelegateRequest {
    pub commands: Vec<CommandId>,
    /// Null to take them back.
    pub general: Option<General>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct TypedDiceRequest {
    pub on: bool,
}

/// What a general would do next in this seat, in order.
#[derive(Debug, Serialize, TS)]
pub struct Hint {
    pub actions: Vec<Action>,
    /// What would come of each, once those before it are done.
    pub previews: Vec<Preview>,
    /// What he means each command to do, if he is `veteran`.
    pub intentions: Vec<Intended>,
}

#[derive(Debug, Serialize, TS)]
pub struct Thinking {
    /// How far `veteran` has got with a hint for this seat, or else with his own plans: 0 to 1, or null.
    pub share: Option<f64>,
}
