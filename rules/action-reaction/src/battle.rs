//! A battle in progress, as the engine sees it.

use crate::army::Armies;
use crate::book::rule;
use crate::roster::{Choice, Roster, Whereabouts};
use crate::troops::Arm;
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

pub const PHASES: [&str; 3] = ["Deployment", "Cards", "Rally"];

#[derive(Clone, Debug)]
pub struct Field {
    pub armies: Arc<Armies>,
    pub roster: Roster,
    pub table: Table,
}

impl Field {
    pub fn looking<T>(&self, read: impl FnOnce(Look) -> T) -> T {
        let (armies, roster) = (&*self.armies, &self.roster);
        self.table.look(&armies.scenario, |ground| read(Look { armies, book: &armies.book, roster, ground }))
    }

    pub fn refereeing<T>(&mut self, play: &mut Play, apply: impl FnOnce(&mut Referee) -> T) -> T {
        let (armies, roster) = (&*self.armies, &mut self.roster);
        self.table.lend(&armies.scenario, play.told, |ground| {
            apply(&mut Referee { armies, book: &armies.book, roster, ground, play })
        })
    }

    /// Whose card is in play.
    pub fn acting(&self) -> Option<Side> {
        self.roster.card.map(|card| self.armies.cards[usize::from(card)].side)
    }

    fn chooser(&self) -> Option<Side> {
        match self.roster.choice().filter(|_| self.roster.verdict.is_none())? {
            Choice::Deploy(side) => Some(side),
            Choice::Override(provoked) => Some(self.armies.side(provoked.unit)),
            Choice::Orders | Choice::Estimate(_) => self.acting(),
        }
    }

    /// The decision that a side owes, or why it owes none.
    pub fn owed(&self, side: Side) -> Result<Choice, Refusal> {
        match self.roster.choice() {
            _ if self.roster.verdict.is_some() => refuse!(rule::turn_sequence, "The battle is over"),
            Some(choice) if self.chooser() == Some(side) => Ok(choice),
            _ => refuse!(rule::turn_cards, "It is not for {} to act now", side),
        }
    }
}

impl Battle for Field {
    fn fork(&self) -> Box<dyn Battle> {
        Box::new(self.clone())
    }

    /// Nothing is secret: the next card is not chosen until it is drawn.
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
        Status::of(&self.roster.verdict, self.chooser())
    }

    fn clock(&self) -> Clock {
        let roster = &self.roster;
        let phase =
            if roster.turn == 0 { 0 } else { 1 + usize::from(roster.card.is_none() && roster.deck == 0) };
        Clock {
            turn: roster.turn,
            turns: self.armies.scenario.turns,
            side: self.acting().or(self.chooser()),
            phase: PHASES[phase].to_owned(),
            card: roster.card.map(|card| self.armies.cards[usize::from(card)].face.clone()),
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
        let choice = self.owed(side)?;
        self.looking(|look| action.actors().into_iter().try_for_each(|unit| look.own(unit, side)))?;
        match (choice, action) {
            (Choice::Deploy(_), Action::Deploy { places }) => self.deploy(side, places, play),
            _ => self.refereeing(play, |referee| referee.obey(choice, action)),
        }
    }

    fn decision(&self, scope: &Scope) -> Option<Decision> {
        self.decide(scope)
    }

    fn view(&self, scope: Option<&Scope>) -> View {
        self.show(scope)
    }

    fn tokens(&self) -> Vec<Token> {
        self.armies.all().filter_map(|unit| self.token(unit)).collect()
    }

    fn parade(&self) -> Vec<Token> {
        let shape = |unit: UnitId| self.roster[unit].troops.shape(&self.armies.book);
        Field { table: self.table.paraded(&self.armies.scenario, shape), ..self.clone() }.tokens()
    }

    fn markers(&self, unit: UnitId) -> Vec<Badge> {
        self.badges(unit)
    }

    fn adjourn(&mut self, play: &mut Play) -> Asked<()> {
        self.roster.tasks.clear();
        self.refereeing(play, |referee| referee.judge(true))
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
        let piece =
            |roster: &Roster, unit| (roster[unit].troops.shape(&armies.book), roster[unit].is_present());
        (self.roster, self.table) =
            self.table.restored(snapshot, |roster: &Roster| roster.misfit(armies), piece)?;
        Ok(())
    }

    fn strength_of(&self, unit: UnitId) -> u32 {
        let piece = &self.roster[unit];
        let counts = matches!(piece.troops.arm, Arm::Regiment | Arm::Section)
            && piece.whereabouts != Whereabouts::Lost;
        if counts { piece.troops.strength().into() } else { 0 }
    }

    fn place_of(&self, unit: UnitId) -> Option<Point> {
        self.table.place_of(unit)
    }

    fn audit(&self) -> Vec<String> {
        self.faults()
    }
}
