//! A battle in progress, as the engine sees it.

use crate::army::Armies;
use crate::book::rule;
use crate::roster::{Choice, Phase, Roster};
use crate::turn::{Look, Referee};
use linstock_core::action::{Action, Intent};
use linstock_core::asker::{Asker, Known};
use linstock_core::contract::{Battle, General, Scope, Status};
use linstock_core::dice::Seeded;
use linstock_core::ground::Ground;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::Scenario;
use linstock_core::view::{Clock, Decision, Inspection, Preview, Token, View};
use linstock_core::{Asked, Play, Problem, Refusal, Side, UnitId, refuse};
use linstock_field::Map;
use linstock_field::map::Spot;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Field {
    pub armies: Arc<Armies>,
    pub roster: Roster,
    /// `None` at a real table.
    pub map: Option<Map>,
    /// What the players have said of a real table.
    pub known: Vec<Known>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Snapshot {
    roster: Roster,
    places: Option<Vec<Spot>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    known: Vec<Known>,
}

impl Field {
    /// At a real table there is nobody to ask here, so questions of the ground come back unanswered.
    pub fn looking<T>(&self, read: impl FnOnce(Look) -> T) -> T {
        let asker = Asker::new(&self.armies.scenario, &[], self.known.clone());
        let ground: &dyn Ground = if let Some(map) = &self.map { map } else { &asker };
        read(Look { armies: &self.armies, roster: &self.roster, ground })
    }

    pub fn refereeing<T>(&mut self, play: &mut Play, apply: impl FnOnce(&mut Referee) -> T) -> T {
        let mut asker = Asker::new(&self.armies.scenario, play.answers, std::mem::take(&mut self.known));
        let ground: &mut dyn Ground = if let Some(map) = &mut self.map { map } else { &mut asker };
        let outcome = apply(&mut Referee { armies: &self.armies, roster: &mut self.roster, ground, play });
        self.known = asker.into_known();
        outcome
    }

    /// The decision that a side owes, if it owes one.
    pub fn owed_by(&self, side: Side) -> Option<&Choice> {
        self.roster.choice().filter(|choice| self.looking(|look| look.chooser(choice)) == side)
    }

    pub fn knows(&self, units: &[UnitId]) -> Result<(), Refusal> {
        match units.iter().find(|unit| unit.index() >= self.roster.stands.len()) {
            Some(unit) => Err(Refusal::malformed(format!("There is no unit {}", unit.0))),
            None => Ok(()),
        }
    }

    pub fn owed(&self, side: Side) -> Result<&Choice, Refusal> {
        match self.owed_by(side) {
            Some(choice) => Ok(choice),
            None if self.roster.verdict.is_some() => refuse!(rule::victory_end, "The battle is over"),
            None => refuse!(rule::turn_sequence, "It is not for {} to act now", side),
        }
    }
}

impl Battle for Field {
    fn fork(&self) -> Box<dyn Battle> {
        Box::new(self.clone())
    }

    /// This game has no secrets.
    fn seen_by(&self, _: Option<Side>) -> Box<dyn Battle> {
        self.fork()
    }

    fn scenario(&self) -> &Scenario {
        &self.armies.scenario
    }

    fn rules(&self) -> &Rulebook {
        &self.armies.rules
    }

    fn status(&self) -> Status {
        match (&self.roster.verdict, self.roster.choice()) {
            (Some(verdict), _) => Status::Over(verdict.clone()),
            (None, Some(_)) => Status::Waiting(Side::BOTH.map(|side| self.owed_by(side).is_some())),
            (None, None) => Status::Running,
        }
    }

    fn clock(&self) -> Clock {
        let roster = &self.roster;
        let side = match roster.choice() {
            Some(Choice::Deploy(side)) => Some(*side),
            _ => (roster.turn > 0).then_some(roster.attacker),
        };
        Clock {
            turn: roster.turn,
            turns: self.armies.scenario.turns,
            side,
            phase: Phase::NAMES[roster.phase as usize].to_owned(),
            card: None,
        }
    }

    fn step(&mut self, play: &mut Play) -> Asked<()> {
        self.refereeing(play, |referee| referee.step())
    }

    fn act(&mut self, side: Side, action: &Action, play: &mut Play) -> Asked<()> {
        self.knows(&action.names())?;
        if let Action::Override { unit, to, values } = action {
            return self.mend(*unit, *to, values, play);
        }
        match (self.owed(side)?.clone(), action) {
            (Choice::Deploy(_), Action::Deploy { places }) => self.deploy(side, places, play),
            (choice, _) => self.refereeing(play, |referee| referee.obey(&choice, action)),
        }
    }

    fn decision(&self, scope: &Scope) -> Option<Decision> {
        self.decide(scope)
    }

    fn view(&self, scope: Option<&Scope>) -> View {
        self.show(scope)
    }

    fn tokens(&self) -> Vec<Token> {
        UnitId::all(self.roster.stands.len()).filter_map(|unit| self.token(unit)).collect()
    }

    fn preview(&self, scope: &Scope, intent: &Intent) -> Preview {
        self.foresee(scope, intent)
    }

    fn inspect(&self, unit: UnitId, other: Option<UnitId>) -> Inspection {
        self.examine(unit, other)
    }

    fn advise(&self, scope: &Scope, general: General, _: &mut Seeded) -> Vec<Action> {
        crate::doctrine::advise(self, scope, general)
    }

    fn snapshot(&self) -> serde_json::Value {
        let places = self.map.as_ref().map(Map::spots);
        let snapshot = Snapshot { roster: self.roster.clone(), places, known: self.known.clone() };
        serde_json::to_value(snapshot).unwrap_or_default()
    }

    fn restore(&mut self, snapshot: &serde_json::Value) -> Result<(), Problem> {
        let damaged = |fault: &str| {
            Problem::new(format!("the snapshot is damaged: {fault}"), "use an unedited copy of the save")
        };
        let Snapshot { roster, places, known } =
            Snapshot::deserialize(snapshot).map_err(|error| damaged(&error.to_string()))?;
        if let Some(fault) = roster.misfit(&self.armies) {
            return Err(damaged(fault));
        }
        let mut map = self.map.clone();
        let shape = |unit| self.armies.troops(unit, &roster[unit]).shape(&self.armies.laws.book);
        let agrees = |places: &[Spot]| {
            places.iter().zip(&roster.stands).all(|(spot, stand)| spot.on_table == stand.is_present())
        };
        let fits = match (&mut map, places) {
            (Some(map), Some(places)) => agrees(&places) && map.restore(&places, shape),
            (map, places) => map.is_none() && places.is_none(),
        };
        if !fits {
            return Err(damaged("its positions do not match its roster"));
        }
        (self.roster, self.map, self.known) = (roster, map, known);
        Ok(())
    }

    fn strength(&self) -> [u32; 2] {
        self.looking(|look| Side::BOTH.map(|side| look.strength(side)))
    }

    fn audit(&self) -> Vec<String> {
        self.faults()
    }
}
