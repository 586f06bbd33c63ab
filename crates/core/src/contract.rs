//! What a rule set must provide. Everything above a rule set sees only these three traits.

pub use crate::shelf::Shelf;

use crate::action::{Action, Intent};
use crate::form::{Answers, Filled, Form};
use crate::odds::Resolvable;
use crate::plans::{Intention, Outlook, Plans, School};
use crate::pre_battle::PreBattle;
use crate::recruit::Recruiter;
use crate::rulebook::Rulebook;
use crate::scenario::{Draft, Scenario};
use crate::view::{Badge, Clock, Decision, Inspection, Preview, Token, View};
use crate::{Asked, CommandId, Play, Point, Problem, Refusal, RuleId, Side, UnitId, refuse};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub trait Ruleset: Sync {
    fn about(&self) -> &'static About;

    /// Its rules, with their default values.
    fn rulebook(&self) -> &Rulebook;

    /// Its built-in scenarios, as `(id, TOML)`.
    fn scenarios(&self) -> &'static [(&'static str, &'static str)];

    /// What `resolve` and `odds` offer, as `(name, situation)`. Every field has a default.
    fn procedures(&self) -> Vec<(&'static str, Form)>;

    fn form_of(&self, procedure: &str) -> Result<Form, Problem> {
        let procedures = self.procedures();
        let form = procedures.iter().find(|(name, _)| *name == procedure).map(|(_, form)| form.clone());
        form.ok_or_else(|| Problem::unknown("procedure", procedure, procedures.iter().map(|(name, _)| *name)))
    }

    /// One of [`procedures`](Ruleset::procedures), in the situation given.
    fn procedure(
        &self,
        rules: &Rulebook,
        name: &str,
        situation: &Filled,
    ) -> Result<Box<dyn Resolvable>, Problem>;

    /// Reads its own keys of a scenario, and lays the battle out.
    fn muster(&self, draft: Draft, rules: Rulebook, staging: Staging) -> Result<Box<dyn Battle>, Problem>;

    /// Its own scenario keys that belong to one battle and not to the armies, as `setup.night` or `unit.prone`;
    /// and as `fallen.quality`, those of a leader that his successor does not inherit.
    fn battle_keys(&self) -> &'static [&'static str] {
        &[]
    }

    /// How it takes in head counts, for a scenario with this `[setup]`.
    fn recruiter(&self, _rules: &Rulebook, _setup: &Answers) -> Result<Box<dyn Recruiter>, Problem> {
        Err(Problem::new(
            format!("`{}` cannot muster head counts", self.about().id),
            "write its units by hand",
        ))
    }

    /// Its own way of making a new battle, if it has one.
    fn pre_battle(&self) -> Option<PreBattle> {
        None
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct About {
    pub id: &'static str,
    pub title: &'static str,
    /// Whose game it is, and how much of this version is ours.
    pub credit: &'static str,
    /// How the game works, on one screen.
    pub primer: &'static [Lesson],
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Lesson {
    pub title: &'static str,
    pub text: &'static str,
    pub rule: &'static str,
}

/// How a scenario is put on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Staging {
    /// Each side may rearrange its army before the first turn.
    pub free_deployment: bool,
    /// The table is a real one: there are no positions, and a person answers the ground's questions.
    pub no_map: bool,
}

/// A battle in progress. It owns no dice and keeps no history.
///
/// After any `Err` from [`step`](Battle::step) or [`act`](Battle::act) the battle may be half changed:
/// go back to a [`fork`](Battle::fork) taken before.
pub trait Battle: Counsel + Send + Sync {
    /// A cheap copy.
    fn fork(&self) -> Box<dyn Battle>;

    /// The one exit for secrets: a copy that holds only what a side knows (or with `None`, what both do).
    /// Whatever a seat is shown, and all [`Counsel`], comes from such a copy.
    fn seen_by(&self, side: Option<Side>) -> Box<dyn Battle>;

    fn scenario(&self) -> &Scenario;

    fn rules(&self) -> &Rulebook;

    fn status(&self) -> Status;

    fn clock(&self) -> Clock;

    /// Does the next thing that needs nobody's decision. Only while [`Status::Running`].
    fn step(&mut self, play: &mut Play) -> Asked<()>;

    /// Checks and carries out a side's action. Whether its actors are in the sender's [`Scope`], and
    /// whether overrides are allowed, is for the caller to check.
    fn act(&mut self, side: Side, action: &Action, play: &mut Play) -> Asked<()>;

    /// What is wanted of these commands, if anything. A form about a unit goes to the unit's command.
    /// Every scope of a side gets a share of any other decision, even if only to say [`Action::Done`].
    fn decision(&self, scope: &Scope) -> Option<Decision>;

    fn view(&self, scope: Option<&Scope>) -> View;

    /// The same as the view's.
    fn tokens(&self) -> Vec<Token>;

    /// Before the battle, with a map or without: every piece where the scenario puts it, late or hidden, and
    /// whatever else is there. It is for the designer, and keeps no secrets.
    fn parade(&self) -> Vec<Token> {
        self.tokens()
    }

    /// The markers that lie beside a piece, with a map or without.
    fn markers(&self, unit: UnitId) -> Vec<Badge>;

    /// Ends the battle as it stands, as if time were up.
    fn adjourn(&mut self, play: &mut Play) -> Asked<()>;

    /// What is left of the pieces that one entry of the scenario file came to, as changes to its keys (null
    /// removes one, and `setup.` begins one of `[setup]`). `None` if it cannot take the field again.
    fn survivors(&self, pieces: &[UnitId]) -> Option<Answers>;

    fn preview(&self, scope: &Scope, intent: &Intent) -> Preview;

    fn inspect(&self, unit: UnitId, other: Option<UnitId>) -> Inspection;

    /// What a side has [seen](Battle::seen_by), with a guess in place of each secret so that it can be fought on.
    fn imagined_by(&self, side: Side) -> Box<dyn Battle> {
        self.seen_by(Some(side))
    }

    /// Everything that has changed since the battle was mustered.
    fn snapshot(&self) -> serde_json::Value;

    /// Takes up a snapshot of the same scenario, refusing one that does not fit it.
    fn restore(&mut self, snapshot: &serde_json::Value) -> Result<(), Problem>;

    /// What a piece adds to its side's strength, on the table or awaited.
    fn strength_of(&self, unit: UnitId) -> u32;

    /// Where a piece is on the map, or was last.
    fn place_of(&self, unit: UnitId) -> Option<Point>;

    /// Each side's strength now. It never rises but by an override.
    fn strength(&self) -> [u32; 2] {
        let (units, mut strength) = (&self.scenario().units, [0; 2]);
        for (id, unit) in UnitId::all(units.len()).zip(units) {
            strength[unit.side.index()] += self.strength_of(id);
        }
        strength
    }

    /// Anything about the state that the rules should have made impossible.
    fn audit(&self) -> Vec<String>;
}

/// How a general fights a battle.
pub trait Counsel {
    /// What a general would do next with these commands, given that they owe a decision: one action or
    /// more, in order. Only the last may roll dice or be [`Action::Done`], and any that follow a discovery are
    /// dropped. It depends on nothing but the state and the plans, so that a loaded game goes on as the saved one
    /// would have. It is never asked of `random`, or of `veteran`, who is `regular` with plans.
    fn advise(&self, scope: &Scope, general: General, plans: &Plans) -> Vec<Action>;

    /// What `regular` would have each of these commands do under the plans. With none, there is nothing to plan.
    fn intentions(&self, _scope: &Scope, _plans: &Plans) -> Vec<Intention> {
        Vec::new()
    }

    fn outlook(&self, side: Side) -> Outlook;

    /// How `veteran` thinks under these rules.
    fn school(&self) -> School {
        School::USUAL
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// The rules have something to do by themselves.
    Running,
    /// Which sides owe a decision: both at once, if their answers are sealed.
    Waiting([bool; 2]),
    Over(Verdict),
}

impl Status {
    /// For rules under which only one side decides at a time.
    pub fn of(verdict: &Option<Verdict>, owing: Option<Side>) -> Status {
        match (verdict, owing) {
            (Some(verdict), _) => Status::Over(verdict.clone()),
            (None, Some(owing)) => Status::Waiting(Side::BOTH.map(|side| side == owing)),
            (None, None) => Status::Running,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Verdict {
    pub winner: Option<Side>,
    pub turns: u16,
    /// Shares of each side's starting strength.
    pub losses: [f64; 2],
    pub reason: String,
    pub rule: String,
}

/// The part of an army that one player leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    pub side: Side,
    /// `None` for the whole side.
    pub commands: Option<Vec<CommandId>>,
}

impl Scope {
    pub fn whole(side: Side) -> Scope {
        Scope { side, commands: None }
    }

    /// Whether it takes in one of its own side's commands.
    pub fn leads(&self, command: CommandId) -> bool {
        self.commands.as_ref().is_none_or(|commands| commands.contains(&command))
    }

    pub fn has(&self, unit: UnitId, scenario: &Scenario) -> bool {
        scenario
            .units
            .get(unit.index())
            .is_some_and(|unit| unit.side == self.side && self.leads(unit.command))
    }

    /// Refuses an intent that names no unit, or would have an ally's act. The enemy's are the rules' to refuse.
    pub fn allows(&self, intent: &Intent, scenario: &Scenario, rule: RuleId) -> Result<(), Refusal> {
        scenario.knows(&intent.names())?;
        let allied = |&unit: &UnitId| scenario.unit(unit).side == self.side && !self.has(unit, scenario);
        match intent.actors().into_iter().find(allied) {
            Some(unit) => refuse!(rule, "{} is another player's to command", unit),
            None => Ok(()),
        }
    }
}

/// The computer's players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum General {
    Regular,
    /// Tries out plans for each command before he chooses.
    Veteran,
    /// Takes any suggestion.
    Random,
    /// Goes straight at the nearest enemy.
    Rush,
    /// Stands and fires.
    Hold,
}

impl General {
    pub const ALL: [General; 5] =
        [General::Regular, General::Veteran, General::Random, General::Rush, General::Hold];

    pub fn id(self) -> &'static str {
        ["regular", "veteran", "random", "rush", "hold"][self as usize]
    }

    pub fn named(id: &str) -> Result<General, Problem> {
        let general = General::ALL.into_iter().find(|general| general.id() == id);
        general.ok_or_else(|| Problem::unknown("general", id, General::ALL.map(General::id)))
    }
}
