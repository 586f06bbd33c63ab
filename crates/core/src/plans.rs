//! What a general means his commands to do, and how a battle looks to him.

use crate::scenario::Scenario;
use crate::{CommandId, Text, say};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Plan {
    Hold,
    Advance,
    Assault,
    Flank,
    Screen,
    Reserve,
    Retire,
}

/// One command's part in the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Intention {
    pub command: CommandId,
    pub plan: Plan,
    /// The objective that the plan is about. With none, it is about the nearest enemy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub objective: Option<u16>,
}

/// Whatever is not settled here is left to `regular`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plans {
    /// They are carried out with a veteran's habits, in a rule set that has taught him any.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub seasoned: bool,
    /// What harm to the enemy counts for, as a percentage of harm to his own troops.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub zeal: Option<u16>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub intentions: Vec<Intention>,
}

impl Plans {
    pub fn of(&self, command: CommandId) -> Option<Intention> {
        self.intentions.iter().find(|intention| intention.command == command).copied()
    }

    /// The same, with one plan for all these commands.
    pub fn for_all(&self, commands: &[CommandId], plan: Plan) -> Plans {
        let intentions = commands.iter().map(|&command| Intention { command, plan, objective: None });
        Plans { intentions: intentions.collect(), ..self.clone() }
    }

    pub fn zeal(&self) -> Option<f64> {
        self.zeal.map(|percent| f64::from(percent) / 100.0)
    }
}

impl Intention {
    pub fn words(&self, scenario: &Scenario) -> Text {
        let objective = self.objective.and_then(|nth| scenario.objectives.get(usize::from(nth)));
        let who = self.command;
        match (self.plan, objective.map(|objective| objective.name.clone())) {
            (Plan::Hold, Some(place)) => say!("{} will hold {}", who, place),
            (Plan::Hold, None) => say!("{} will stand its ground", who),
            (Plan::Advance, Some(place)) => say!("{} will advance on {}", who, place),
            (Plan::Advance, None) => say!("{} will advance", who),
            (Plan::Assault, Some(place)) => say!("{} will attack toward {}", who, place),
            (Plan::Assault, None) => say!("{} will attack the nearest enemy", who),
            (Plan::Flank, Some(place)) => say!("{} will work round the enemy at {}", who, place),
            (Plan::Flank, None) => say!("{} will work round the enemy's flank", who),
            (Plan::Screen, _) => say!("{} will screen the enemy, and keep him under fire", who),
            (Plan::Reserve, _) => say!("{} will wait in reserve", who),
            (Plan::Retire, _) => say!("{} will fall back", who),
        }
    }
}

/// How a battle stands for one side, in any one measure.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outlook {
    /// By the terms of victory.
    pub lead: f64,
    /// What its troops can still do, and the enemy's.
    pub might: [f64; 2],
}

/// How `veteran` goes about his thinking under one rule set.
#[derive(Clone, Copy, Debug)]
pub struct School {
    /// How many turns he may play out in thinking about one. With equal forces they should take about a quarter
    /// of a second.
    pub foresight: u32,
    /// What he has every command do until he finds better, and for what share of the battle.
    pub opening: Option<(Plan, f64)>,
    /// The dice say much and most changes of plan do harm, so he wants more proof of one, and keeps to it for less
    /// long.
    pub wary: bool,
}

impl School {
    pub const USUAL: School = School { foresight: 100, opening: None, wary: false };
}
