//! What a rule set must provide. Everything above a rule set sees only these two traits.

use crate::action::{Action, Intent};
use crate::form::{Answers, Filled, Form};
use crate::odds::Resolvable;
use crate::plans::{Intention, Outlook, Plans, School};
use crate::pre_battle::PreBattle;
use crate::recruit::Recruiter;
use crate::rulebook::Rulebook;
use crate::scenario::{Draft, Scenario};
use crate::view::{Badge, Clock, Decision, Inspection, Preview, Token, View};
use crate::{Asked, CommandId, Play, Point, Problem, Side, Source, UnitId};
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
pub trait Battle: Send + Sync {
    /// A cheap copy.
    fn fork(&self) -> Box<dyn Battle>;

    /// The one exit for secrets: a copy that holds only what a side knows (or with `None`, what both do).
    /// Call everything from [`decision`](Battle::decision) to [`advise`](Battle::advise) on such a copy.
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

    /// What a general would do next with these commands, given that they owe a decision: one action or
    /// more, in order. Only the last may roll dice or be [`Action::Done`], and any that follow a discovery are
    /// dropped. It depends on nothing but the state and the plans, so that a loaded game goes on as the saved one
    /// would have. It is never asked of `random`, or of `veteran`, who is `regular` with plans.
    fn advise(&self, scope: &Scope, general: General, plans: &Plans) -> Vec<Action>;

    /// What `regular` would have each of these commands do under the plans. With none, there is nothing to plan.
    fn intentions(&self, _scope: &Scope, _plans: &Plans) -> Vec<Intention> {
        Vec::new()
    }

    fn outlook(&self, side: Side) -> Outlook {
        let might = [side, side.enemy()].map(|side| f64::from(self.strength()[side.index()]));
        Outlook { lead: might[0] - might[1], might }
    }

    /// What a side has [seen](Battle::seen_by), with a guess in place of each secret so that it can be fought on.
    fn imagined_by(&self, side: Side) -> Box<dyn Battle> {
        self.seen_by(Some(side))
    }

    /// How `veteran` thinks under these rules.
    fn school(&self) -> School {
        School::USUAL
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

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// The rules have something to do by themselves.
    Running,
    /// Which sides owe a decision: both at once, if their answers are sealed.
    Waiting([bool; 2]),
    Over(Verdict),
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

    pub fn has(&self, unit: UnitId, scenario: &Scenario) -> bool {
        scenario.units.get(unit.index()).is_some_and(|unit| {
            unit.side == self.side
                && self.commands.as_ref().is_none_or(|commands| commands.contains(&unit.command))
        })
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

/// The rule sets that a program offers.
#[derive(Clone, Copy)]
pub struct Shelf(pub &'static [&'static dyn Ruleset]);

impl Shelf {
    pub fn ruleset(self, id: &str) -> Result<&'static dyn Ruleset, Problem> {
        let ruleset = self.0.iter().copied().find(|ruleset| ruleset.about().id == id);
        ruleset
            .ok_or_else(|| Problem::unknown("rule set", id, self.0.iter().map(|ruleset| ruleset.about().id)))
    }

    pub fn pre_battle(self, id: &str) -> Result<PreBattle, Problem> {
        self.ruleset(id)?.pre_battle().ok_or_else(|| {
            Problem::new(format!("`{id}` has no pre-battle sequence"), "start from one of its scenarios")
        })
    }

    pub fn scenario_ids(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().flat_map(|ruleset| ruleset.scenarios()).map(|(id, _)| *id)
    }

    /// A built-in scenario's text, named by its id.
    pub fn scenario(self, id: &str) -> Result<Source, Problem> {
        let found = self.0.iter().flat_map(|ruleset| ruleset.scenarios()).find(|(known, _)| *known == id);
        found
            .map(|(id, text)| Source::new(id, text))
            .ok_or_else(|| Problem::unknown("scenario", id, self.scenario_ids()))
    }

    /// The rule set that a house-rule file is for, once the file is found to be sound.
    pub fn check_house(self, house: &Source) -> Result<&'static dyn Ruleset, Problem> {
        let mut file = crate::entry::Entry::parse(house)?;
        let id: String = file.need("ruleset")?;
        let ruleset = self.ruleset(&id).map_err(|problem| problem.at(file.place_of("ruleset")))?;
        ruleset.rulebook().clone().apply(file).map(|()| ruleset)
    }

    /// Sets a battle up. Values apply in this order: the rulebook, the scenario, each house-rule file.
    pub fn open(
        self,
        scenario: &Source,
        house: &[Source],
        staging: Staging,
    ) -> Result<Box<dyn Battle>, Problem> {
        self.stage(Draft::read(scenario)?, house, staging)
    }

    pub fn stage(self, draft: Draft, house: &[Source], staging: Staging) -> Result<Box<dyn Battle>, Problem> {
        if draft.is_roster && !staging.no_map {
            let cure = "add it and each unit's `at`, or umpire this roster at a real table";
            return Err(Problem { cure: cure.to_owned(), ..draft.file.missing("table") });
        }
        let ruleset = self
            .ruleset(&draft.scenario.ruleset)
            .map_err(|problem| problem.at(draft.file.place_of("ruleset")))?;
        let mut rules = ruleset.rulebook().clone();
        rules.apply(draft.rules.clone())?;
        house.iter().try_for_each(|file| rules.apply_file(file))?;
        ruleset.muster(draft, rules, staging)
    }
}
