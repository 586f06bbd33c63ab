//! A battle in progress, as the engine sees it.

use crate::army::Armies;
use crate::book::rule;
use crate::roster::{Choice, Phase, Roster};
use crate::turn::{Look, Referee};
use linstock_core::action::{Action, Intent};
use linstock_core::contract::{Battle, Scope, Status};
use linstock_core::form::Answers;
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
        let (armies, roster) = (&*self.armies, &self.roster);
        self.table.look(&armies.scenario, |ground| read(Look { armies, roster, ground }))
    }

    pub fn refereeing<T>(&mut self, play: &mut Play, apply: impl FnOnce(&mut Referee) -> T) -> T {
        let (armies, roster) = (&*self.armies, &mut self.roster);
        self.table
            .lend(&armies.scenario, play.told, |ground| apply(&mut Referee { armies, roster, ground, play }))
    }

    /// The decision that a side owes, if it owes one.
    pub fn owed_by(&self, side: Side) -> Option<&Choice> {
        self.roster.choice().filter(|choice| self.looking(|look| look.chooser(choice)) == side)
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
        Status::of(
            &self.roster.verdict,
            self.roster.choice().map(|choice| self.looking(|look| look.chooser(choice))),
        )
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
        self.armies.scenario.knows(&action.names())?;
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

    fn parade(&self) -> Vec<Token> {
        let shape = |unit: UnitId| self.armies.troops(unit, &self.roster[unit]).shape(&self.armies.laws.book);
        Field { table: self.table.paraded(&self.armies.scenario, shape), ..self.clone() }.tokens()
    }

    fn markers(&self, unit: UnitId) -> Vec<Badge> {
        self.badges(unit)
    }

    fn adjourn(&mut self, play: &mut Play) -> Asked<()> {
        self.roster.tasks.clear();
        self.refereeing(play, |referee| referee.close_turn(true))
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
        let armies = &self.armies;
        let piece = |roster: &Roster, unit| {
            (armies.troops(unit, &roster[unit]).shape(&armies.laws.book), roster[unit].is_present())
        };
        (self.roster, self.table) =
            self.table.restored(snapshot, |roster: &Roster| roster.misfit(armies), piece)?;
        Ok(())
    }

    fn strength_of(&self, unit: UnitId) -> u32 {
        self.roster[unit].strength.into()
    }

    fn place_of(&self, unit: UnitId) -> Option<Point> {
        self.table.place_of(unit)
    }

    fn audit(&self) -> Vec<String> {
        self.faults()
    }
}
