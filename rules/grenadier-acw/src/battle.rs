//! A battle in progress, as the engine sees it.

use crate::army::Armies;
use crate::book::rule;
use crate::cover::IMPASSABLE;
use crate::roster::{Roster, Whereabouts};
use crate::tasks::{Choice, Phase};
use crate::turn::movement::parts;
use crate::turn::{Look, Referee};
use linstock_core::action::{Action, Intent};
use linstock_core::contract::{Battle, Scope, Status};
use linstock_core::dice::{Dice, Draw, Faces, Lack, Roll};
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

/// Every die shows its highest face, so that a move that is tried out goes the whole way.
pub struct Highest;

impl Dice for Highest {
    fn roll(&mut self, draw: &Draw, faces: &mut Faces) -> Result<Roll, Lack> {
        faces.extend((0..draw.count).filter_map(|_| draw.die.faces().max()));
        Ok(draw.read(faces))
    }
}

impl Field {
    pub fn looking<T>(&self, read: impl FnOnce(Look) -> T) -> T {
        self.table.look(&self.armies.scenario, |ground| {
            read(Look { armies: &self.armies, roster: &self.roster, ground })
        })
    }

    pub fn refereeing<T>(&mut self, play: &mut Play, apply: impl FnOnce(&mut Referee) -> T) -> T {
        let Field { armies, roster, table } = self;
        table.lend(&armies.scenario, play.told, |ground| {
            apply(&mut Referee { armies, roster, ground, play, rehearsed: false })
        })
    }

    /// The decision that a side owes.
    pub fn owed(&self, side: Side) -> Result<Choice, Refusal> {
        match self.roster.choice().filter(|_| self.roster.owing(&self.armies) == Some(side)) {
            Some(choice) => Ok(choice),
            None if self.roster.verdict.is_some() => refuse!(rule::victory_end, "The battle has ended"),
            None => refuse!(rule::turn_sequence, "Nothing is wanted of {} just now", side),
        }
    }

    /// A copy that has forgotten the orders and the bushwhackers that are secret from a side.
    pub fn as_seen_by(&self, side: Option<Side>) -> Field {
        let mut roster = self.roster.clone();
        Side::BOTH
            .into_iter()
            .filter(|&other| Some(other) != side)
            .for_each(|other| roster.seal(&self.armies, other));
        Field { armies: self.armies.clone(), roster, table: self.table.seen_by(side) }
    }

    /// The battle as it would be after an action, if every die were at its highest.
    pub fn after(&self, side: Side, action: &Action, log: &mut Log) -> Asked<Field> {
        let mut after = self.clone();
        after.obey(side, action, &mut Play::new(&mut Highest, log), false).map(|()| after)
    }

    fn obey(&mut self, side: Side, action: &Action, play: &mut Play, rehearsed: bool) -> Asked<()> {
        self.armies.scenario.knows(&action.names())?;
        match (action, self.owed(side)) {
            (Action::Override { unit, to, values }, _) => self.mend(*unit, *to, values, play),
            (Action::Deploy { places }, Ok(Choice::Setup)) => self.deploy(side, places, play),
            (_, choice) => self.refereeing(play, |referee| {
                referee.rehearsed = rehearsed;
                referee.obey(side, choice?, action)
            }),
        }
    }
}

impl Battle for Field {
    fn fork(&self) -> Box<dyn Battle> {
        Box::new(self.clone())
    }

    fn seen_by(&self, side: Option<Side>) -> Box<dyn Battle> {
        Box::new(self.as_seen_by(side))
    }

    /// Bushwhackers are taken to be where the scenario puts them, and the enemy's orders to hinder nobody.
    fn imagined_by(&self, side: Side) -> Box<dyn Battle> {
        let mut field = self.as_seen_by(Some(side));
        for unit in self.armies.of(side.enemy()).filter(|&unit| self.roster[unit].is_hidden()) {
            let placed = field.table.suppose(unit, field.looking(|look| look.shape(unit)), IMPASSABLE);
            field.roster[unit].whereabouts = if placed { Whereabouts::Present } else { Whereabouts::Unused };
        }
        Box::new(field)
    }

    fn scenario(&self) -> &Scenario {
        &self.armies.scenario
    }

    fn rules(&self) -> &Rulebook {
        &self.armies.rules
    }

    fn status(&self) -> Status {
        Status::of(&self.roster.verdict, self.roster.owing(&self.armies))
    }

    fn clock(&self) -> Clock {
        let Roster { turn, active, phase, .. } = self.roster;
        Clock {
            turn,
            turns: self.armies.scenario.turns,
            side: Some(active),
            phase: Phase::NAMES[phase as usize].into(),
            card: None,
        }
    }

    fn step(&mut self, play: &mut Play) -> Asked<()> {
        self.refereeing(play, |referee| referee.step())
    }

    /// Whether a move is legal must not hang on its dice, so one in which something follows a roll is tried first.
    fn act(&mut self, side: Side, action: &Action, play: &mut Play) -> Asked<()> {
        let rehearsed = match action {
            Action::Move { moves } if self.table.map.is_some() && self.owed(side) == Ok(Choice::Moves) => {
                moves.len() > 1 || moves.iter().any(|one| !parts(&one.legs)[2].is_empty())
            }
            _ => false,
        };
        if rehearsed {
            self.as_seen_by(Some(side)).obey(
                side,
                action,
                &mut Play::new(&mut Highest, &mut Log::silent()),
                false,
            )?;
        }
        self.obey(side, action, play, rehearsed)
    }

    fn decision(&self, scope: &Scope) -> Option<Decision> {
        self.decide(scope)
    }

    fn view(&self, scope: Option<&Scope>) -> View {
        self.show(scope)
    }

    fn tokens(&self) -> Vec<Token> {
        self.looking(|look| self.known().filter_map(|unit| self.token(look, unit)).collect())
    }

    fn parade(&self) -> Vec<Token> {
        let shape = |unit: UnitId| self.armies.troops(unit, &self.roster[unit]).shape(&self.armies.book);
        Field { table: self.table.paraded(&self.armies.scenario, shape), ..self.clone() }.tokens()
    }

    fn markers(&self, unit: UnitId) -> Vec<Badge> {
        self.looking(|look| self.badges(look, unit))
    }

    fn adjourn(&mut self, play: &mut Play) -> Asked<()> {
        self.roster.tasks.clear();
        self.refereeing(play, |referee| referee.end_turn(true))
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
        let armies = &*self.armies;
        let piece = |roster: &Roster, unit: UnitId| {
            (armies.troops(unit, &roster[unit]).shape(&armies.book), roster[unit].is_placed())
        };
        (self.roster, self.table) =
            self.table.restored(snapshot, |roster: &Roster| roster.misfit(armies), piece)?;
        Ok(())
    }

    fn strength_of(&self, unit: UnitId) -> u32 {
        if self.armies.arm(unit).is_unit() { self.roster[unit].figures.into() } else { 0 }
    }

    fn place_of(&self, unit: UnitId) -> Option<Point> {
        self.table.place_of(unit)
    }

    fn audit(&self) -> Vec<String> {
        self.faults()
    }
}
