//! A battle in progress, as the engine sees it.

use crate::book::{Book, rule};
use crate::muster::shape;
use crate::turn::{Look, Referee};
use linstock_core::action::{Action, Intent};
use linstock_core::contract::{Battle, Scope, Status, Verdict};
use linstock_core::form::{Answers, answers};
use linstock_core::ground::Sight;
use linstock_core::overrule::Overruling;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::Scenario;
use linstock_core::view::{Badge, Clock, Decision, Inspection, Preview, Symbol, Token, View};
use linstock_core::{Asked, Play, Point, Pose, Problem, Side, UnitId, refuse};
use linstock_field::{Map, Table};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What never changes, and so is shared by every copy of the battle.
pub struct Armies {
    pub scenario: Scenario,
    pub rules: Rulebook,
    pub book: Book,
    pub full: Vec<u16>,
    pub sight: Sight,
}

/// What does change, but for positions. It is what a save holds.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roster {
    pub turn: u16,
    pub first: Side,
    pub active: Side,
    pub companies: Vec<Company>,
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Company {
    pub strength: u16,
    pub acted: bool,
    /// Only in the copy of a side that cannot see it.
    pub awaited: bool,
}

impl Company {
    pub fn is_present(self) -> bool {
        self.strength > 0 && !self.awaited
    }
}

#[derive(Clone)]
pub struct Field {
    pub armies: Arc<Armies>,
    pub roster: Roster,
    pub table: Table,
}

impl Field {
    pub fn looking<T>(&self, read: impl FnOnce(Look) -> T) -> T {
        let Field { armies, roster, table } = self;
        table.look(&armies.scenario, |ground| read(Look { armies, roster, ground }))
    }

    fn refereeing<T>(&mut self, play: &mut Play, apply: impl FnOnce(&mut Referee) -> T) -> T {
        let Field { armies, roster, table } = self;
        table.lend(&armies.scenario, play.told, |ground| apply(&mut Referee { armies, roster, ground, play }))
    }

    fn mend(&mut self, unit: UnitId, to: Option<Pose>, values: &Answers, play: &mut Play) -> Asked<()> {
        let Some(form) = self.mend_form(unit) else {
            return refuse!(rule::turn, "{} is not on the table", unit);
        };
        let overruling = Overruling::read(&form, values, to)?;
        let path = self.table.set_down(unit, to, shape()).map_err(|why| crate::march::crowded(unit, why))?;
        self.roster.companies[unit.index()].strength = overruling.given.number("strength") as u16;
        overruling.tell(unit, path, play.log);
        Ok(())
    }

    fn misfit(&self, roster: &Roster) -> Option<&'static str> {
        let (companies, full) = (&roster.companies, &self.armies.full);
        let fits = companies.len() == full.len()
            && companies.iter().zip(full).all(|(it, &full)| it.strength <= full);
        (!fits || roster.turn > self.armies.scenario.turns).then_some("its roster is not the scenario's")
    }
}

impl Battle for Field {
    fn fork(&self) -> Box<dyn Battle> {
        Box::new(self.clone())
    }

    /// This game has no secrets of its own.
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
        Status::of(&self.roster.verdict, (self.roster.turn > 0).then_some(self.roster.active))
    }

    fn clock(&self) -> Clock {
        let Roster { turn, active, .. } = self.roster;
        let (turns, side) = (self.armies.scenario.turns, (turn > 0).then_some(active));
        Clock { turn, turns, side, phase: crate::view::PHASE.into(), card: None }
    }

    fn step(&mut self, play: &mut Play) -> Asked<()> {
        self.refereeing(play, |referee| referee.begin())
    }

    fn act(&mut self, side: Side, action: &Action, play: &mut Play) -> Asked<()> {
        self.armies.scenario.knows(&action.names())?;
        match action {
            Action::Override { unit, to, values } => self.mend(*unit, *to, values, play),
            _ => self.refereeing(play, |referee| referee.obey(side, action)),
        }
    }

    fn decision(&self, scope: &Scope) -> Option<Decision> {
        self.decide(scope)
    }

    fn view(&self, scope: Option<&Scope>) -> View {
        self.show(scope)
    }

    fn tokens(&self) -> Vec<Token> {
        let Some(map) = &self.table.map else { return Vec::new() };
        let token = |unit: UnitId| Token {
            strength: self.roster.companies[unit.index()].strength,
            full_strength: self.armies.full[unit.index()],
            ..Token::new(&self.armies.scenario, unit, map.pose(unit), shape(), Symbol::Infantry)
        };
        UnitId::all(self.armies.full.len()).filter(|&unit| map.has(unit)).map(token).collect()
    }

    fn parade(&self) -> Vec<Token> {
        Field { table: self.table.paraded(&self.armies.scenario, |_| shape()), ..self.clone() }.tokens()
    }

    fn markers(&self, _: UnitId) -> Vec<Badge> {
        Vec::new()
    }

    fn adjourn(&mut self, play: &mut Play) -> Asked<()> {
        self.refereeing(play, |referee| referee.judge("Time is up"));
        Ok(())
    }

    fn survivors(&self, pieces: &[UnitId]) -> Option<Answers> {
        let strength = self.strength_of(pieces[0]);
        (strength > 0).then(|| answers([("strength", strength.into())]))
    }

    fn preview(&self, scope: &Scope, intent: &Intent) -> Preview {
        Preview::tried(&self.armies.scenario, |preview| self.try_out(scope, intent, preview))
    }

    fn inspect(&self, unit: UnitId, other: Option<UnitId>) -> Inspection {
        self.examine(unit, other)
    }

    fn snapshot(&self) -> serde_json::Value {
        self.table.snapshot(&self.roster)
    }

    fn restore(&mut self, snapshot: &serde_json::Value) -> Result<(), Problem> {
        let piece = |roster: &Roster, unit: UnitId| (shape(), roster.companies[unit.index()].is_present());
        (self.roster, self.table) = self.table.restored(snapshot, |roster| self.misfit(roster), piece)?;
        Ok(())
    }

    fn strength_of(&self, unit: UnitId) -> u32 {
        self.roster.companies[unit.index()].strength.into()
    }

    fn place_of(&self, unit: UnitId) -> Option<Point> {
        self.table.place_of(unit)
    }

    fn audit(&self) -> Vec<String> {
        let clashes = self.table.map.iter().flat_map(Map::clashes).map(|clash| format!("{clash:?}"));
        clashes.chain(self.misfit(&self.roster).map(str::to_owned)).collect()
    }
}
