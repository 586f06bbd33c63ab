//! A battle in progress, as the engine sees it.

use crate::army::Armies;
use crate::book::rule;
use crate::roster::{Choice, Phase, Roster};
use crate::turn::{Look, Referee};
use linstock_core::action::{Action, Intent};
use linstock_core::contract::{Battle, Scope, Status};
use linstock_core::dice::Kindest;
use linstock_core::form::Answers;
use linstock_core::log::Log;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::Scenario;
use linstock_core::view::{Badge, Clock, Decision, Inspection, Preview, Token, View};
use linstock_core::{Asked, Play, Point, Problem, Refusal, Side, UnitId, refuse};
use linstock_field::Table;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Field {
    pub armies: Arc<Armies>,
    pub roster: Roster,
    pub table: Table,
}

impl Field {
    pub fn looking<T>(&self, read: impl FnOnce(Look) -> T) -> T {
        self.table.look(&self.armies.scenario, |ground| {
            read(Look { armies: &self.armies, roster: &self.roster, ground })
        })
    }

    pub fn refereeing<T>(&mut self, play: &mut Play, apply: impl FnOnce(&mut Referee) -> T) -> T {
        let (armies, roster) = (&*self.armies, &mut self.roster);
        self.table
            .lend(&armies.scenario, play.told, |ground| apply(&mut Referee { armies, roster, ground, play }))
    }

    /// The decision that a side owes.
    pub fn owed(&self, side: Side) -> Result<Choice, Refusal> {
        match self.roster.choice() {
            Some(choice) if choice.side(&self.armies) == side => Ok(choice),
            _ if self.roster.verdict.is_some() => refuse!(rule::army_break, "The battle is over"),
            _ => refuse!(rule::seq_activation, "It is not for {} to act now", side),
        }
    }

    /// The battle as it would be after an action, if every check were passed.
    pub fn after(&self, side: Side, action: &Action, log: &mut Log) -> Asked<Field> {
        let mut after = self.clone();
        after.obey(side, action, &mut Play::new(&mut Kindest, log)).map(|()| after)
    }

    pub fn allows(&self, side: Side, action: &Action) -> bool {
        self.after(side, action, &mut Log::silent()).is_ok()
    }

    fn obey(&mut self, side: Side, action: &Action, play: &mut Play) -> Asked<()> {
        self.armies.scenario.knows(&action.names())?;
        match action {
            Action::Override { unit, to, values } => self.mend(*unit, *to, values, play),
            _ => {
                let choice = self.owed(side)?;
                self.refereeing(play, |referee| referee.obey(side, choice, action))
            }
        }
    }
}

impl Battle for Field {
    fn fork(&self) -> Box<dyn Battle> {
        Box::new(self.clone())
    }

    /// Nothing in this game is secret.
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
        Status::of(&self.roster.verdict, self.roster.choice().map(|choice| choice.side(&self.armies)))
    }

    fn clock(&self) -> Clock {
        let Roster { turn, side, phase, .. } = self.roster;
        Clock {
            turn,
            turns: self.armies.scenario.turns,
            side,
            phase: Phase::NAMES[phase as usize].into(),
            card: None,
        }
    }

    fn step(&mut self, play: &mut Play) -> Asked<()> {
        self.refereeing(play, |referee| referee.step())
    }

    fn act(&mut self, side: Side, action: &Action, play: &mut Play) -> Asked<()> {
        // A move that could not be made is refused before any die is rolled for the order.
        if let (Action::Move { .. }, Some(Choice::Command(_)), Some(_)) =
            (action, self.roster.choice(), &self.table.map)
        {
            self.after(side, action, &mut Log::silent())?;
        }
        self.obey(side, action, play)
    }

    fn decision(&self, scope: &Scope) -> Option<Decision> {
        self.decide(scope)
    }

    fn view(&self, scope: Option<&Scope>) -> View {
        self.show(scope)
    }

    fn tokens(&self) -> Vec<Token> {
        UnitId::all(self.roster.pieces.len()).filter_map(|unit| self.token(unit)).collect()
    }

    fn parade(&self) -> Vec<Token> {
        let shape = |unit: UnitId| self.armies.shape(unit, self.roster[unit].state);
        Field { table: self.table.paraded(&self.armies.scenario, shape), ..self.clone() }.tokens()
    }

    fn markers(&self, unit: UnitId) -> Vec<Badge> {
        self.looking(|look| self.badges(look, unit))
    }

    fn adjourn(&mut self, play: &mut Play) -> Asked<()> {
        self.roster.tasks.clear();
        self.refereeing(play, |referee| referee.call_time())
    }

    fn survivors(&self, pieces: &[UnitId]) -> Option<Answers> {
        self.muster_out(pieces)
    }

    fn preview(&self, scope: &Scope, intent: &Intent) -> Preview {
        self.foresee(scope, intent)
    }

    fn inspect(&self, unit: UnitId, other: Option<UnitId>) -> Inspection {
        self.examine(unit, other)
    }

    fn snapshot(&self) -> serde_json::Value {
        self.table.snapshot(&self.roster)
    }

    fn restore(&mut self, snapshot: &serde_json::Value) -> Result<(), Problem> {
        let piece =
            |roster: &Roster, unit| (self.armies.shape(unit, roster[unit].state), roster[unit].is_present());
        (self.roster, self.table) =
            self.table.restored(snapshot, |roster: &Roster| roster.misfit(&self.armies), piece)?;
        Ok(())
    }

    fn strength_of(&self, unit: UnitId) -> u32 {
        if self.armies.is_commander(unit) { 0 } else { self.roster[unit].state.steps.into() }
    }

    fn place_of(&self, unit: UnitId) -> Option<Point> {
        self.table.place_of(unit)
    }

    fn audit(&self) -> Vec<String> {
        self.faults()
    }
}
