//! A battle in progress, as the engine sees it.

use crate::army::{Armies, Deployment};
use crate::book::rule;
use crate::roster::{Choice, Phase, Piece, Roster, Whereabouts};
use crate::troops::IMPASSABLE;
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
        let Field { armies, roster, table } = self;
        table.look(&armies.scenario, |ground| read(Look { armies, roster, ground }))
    }

    pub fn refereeing<T>(&mut self, play: &mut Play, apply: impl FnOnce(&mut Referee) -> T) -> T {
        let Field { armies, roster, table } = self;
        table.lend(&armies.scenario, play.told, |ground| apply(&mut Referee { armies, roster, ground, play }))
    }

    /// The decision that a side owes.
    pub fn owed(&self, side: Side) -> Result<Choice, Refusal> {
        match self.roster.choice().filter(|_| self.roster.owing(&self.armies)[side.index()]) {
            Some(choice) => Ok(choice),
            None if self.roster.verdict.is_some() => refuse!(rule::victory_points, "The battle is over"),
            None if self.roster.turn == 0 => {
                refuse!(rule::deploy_order, "It is not for {} to deploy now", side)
            }
            None => refuse!(rule::turn_steps, "It is not for {} to act now", side),
        }
    }

    /// A copy that has forgotten whatever is hidden from a side.
    pub fn as_seen_by(&self, side: Option<Side>) -> Field {
        let mut roster = self.roster.clone();
        for unit in UnitId::all(roster.pieces.len()) {
            if roster[unit].is_hidden() && Some(self.armies.side(unit)) != side {
                let (mustered, stands) = (self.armies.as_mustered(unit), roster[unit].stands);
                let formation = mustered.formation.with(stands, &self.armies.book);
                roster[unit] = Piece { whereabouts: Whereabouts::Hidden, stands, formation, ..mustered };
            }
        }
        Field { armies: self.armies.clone(), roster, table: self.table.seen_by(side) }
    }

    /// The battle as it would be after an action, if every die showed 1.
    pub fn after(&self, side: Side, action: &Action, log: &mut Log) -> Asked<Field> {
        let mut after = self.clone();
        after.obey(side, action, &mut Play::new(&mut Kindest, log)).map(|()| after)
    }

    fn obey(&mut self, side: Side, action: &Action, play: &mut Play) -> Asked<()> {
        self.armies.scenario.knows(&action.names())?;
        if let Action::Override { unit, to, values } = action {
            return self.mend(*unit, *to, values, play);
        }
        let choice = self.owed(side)?;
        self.refereeing(play, |referee| referee.obey(side, choice, action))
    }
}

impl Battle for Field {
    fn fork(&self) -> Box<dyn Battle> {
        Box::new(self.clone())
    }

    fn seen_by(&self, side: Option<Side>) -> Box<dyn Battle> {
        Box::new(self.as_seen_by(side))
    }

    /// Hidden troops are taken to be where the scenario puts them.
    fn imagined_by(&self, side: Side) -> Box<dyn Battle> {
        let mut field = self.as_seen_by(Some(side));
        for unit in self.armies.of(side.enemy()).filter(|&unit| self.roster[unit].is_hidden()) {
            let placed = field.table.suppose(unit, field.looking(|look| look.shape(unit)), IMPASSABLE);
            field.roster[unit].whereabouts =
                if placed { Whereabouts::Present } else { Whereabouts::Departed };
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
        match (&self.roster.verdict, self.roster.owing(&self.armies)) {
            (Some(verdict), _) => Status::Over(verdict.clone()),
            (None, [false, false]) => Status::Running,
            (None, owing) => Status::Waiting(owing),
        }
    }

    fn clock(&self) -> Clock {
        let Roster { turn, active, phase, scouted, .. } = self.roster;
        let together = self.armies.deployment == Deployment::Scouted && scouted.is_none();
        let deploying = || Side::BOTH.into_iter().find(|&side| self.owed(side).is_ok() && !together);
        let side = if turn > 0 { Some(active) } else { deploying() };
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
        // A discovery ends a move early, so whether the rest of it is legal is settled without one.
        let moves = self.roster.turn > 0 && matches!(action, Action::Move { .. });
        if moves && self.table.map.is_some() && self.looking(|look| !look.hidden(side.enemy()).is_empty()) {
            self.as_seen_by(Some(side)).after(side, action, &mut Log::silent())?;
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
        self.looking(|look| {
            UnitId::all(look.roster.pieces.len()).filter_map(|unit| self.token(look, unit)).collect()
        })
    }

    fn parade(&self) -> Vec<Token> {
        let shape = |unit: UnitId| self.armies.shape(unit, &self.roster[unit]);
        Field { table: self.table.paraded(&self.armies.scenario, shape), ..self.clone() }.tokens()
    }

    fn markers(&self, unit: UnitId) -> Vec<Badge> {
        self.looking(|look| self.badges(look, unit))
    }

    fn adjourn(&mut self, play: &mut Play) -> Asked<()> {
        self.roster.tasks.clear();
        self.refereeing(play, |referee| referee.call_time("Time is up"))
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
        let piece = |roster: &Roster, unit| (armies.shape(unit, &roster[unit]), roster[unit].is_placed());
        let (roster, table) =
            self.table.restored(snapshot, |roster: &Roster| roster.misfit(armies), piece)?;
        (self.roster, self.table) = (roster, table);
        Ok(())
    }

    fn strength_of(&self, unit: UnitId) -> u32 {
        if self.armies.is_commander(unit) { 0 } else { self.roster[unit].stands.into() }
    }

    fn place_of(&self, unit: UnitId) -> Option<Point> {
        self.table.place_of(unit)
    }

    fn audit(&self) -> Vec<String> {
        self.faults()
    }
}
