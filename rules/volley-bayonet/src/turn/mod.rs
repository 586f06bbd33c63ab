//! The turn, phase by phase. It asks the [`Ground`] whatever needs a table, so it runs as well at a
//! real one as on the map.

pub mod changes;
mod command;
mod effects;
mod exhaustion;
pub mod fire;
pub mod march;
pub mod melee;
pub mod morale;
pub mod movement;
mod onset;
mod rally;
pub mod reactions;
pub mod victory;

use crate::army::Armies;
use crate::book::{Book, rule};
use crate::roster::{Choice, Doings, Phase, Roster, Task};
use crate::troops::Troops;
use linstock_core::action::Action;
use linstock_core::ground::{Ground, Sight};
use linstock_core::log::{Event, EventKind};
use linstock_core::{Asked, Play, Side, UnitId, refuse, say};
use smallvec::SmallVec;

/// Enough for one army without allocating.
pub type List = SmallVec<[UnitId; 32]>;

/// The battle, for asking questions of.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub armies: &'a Armies,
    pub roster: &'a Roster,
    pub ground: &'a dyn Ground,
}

/// The battle, for applying the rules to.
pub struct Referee<'a, 'p> {
    pub armies: &'a Armies,
    pub roster: &'a mut Roster,
    pub ground: &'a mut dyn Ground,
    pub play: &'a mut Play<'p>,
}

impl<'a> Look<'a> {
    pub fn book(&self) -> &'a Book {
        &self.armies.laws.book
    }

    pub fn troops(&self, unit: UnitId) -> Troops {
        self.armies.troops(unit, &self.roster[unit])
    }

    /// A side's pieces on the table.
    pub fn pieces(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + 'a {
        self.armies.of(side).filter(move |&unit| self.roster[unit].is_present())
    }

    /// The same, without its commanders.
    pub fn stands(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + 'a {
        self.pieces(side).filter(move |&unit| !self.armies.is_commander(unit))
    }

    pub fn all_stands(self) -> impl Iterator<Item = UnitId> + Clone + 'a {
        self.stands(self.roster.attacker).chain(self.stands(self.roster.attacker.enemy()))
    }

    pub fn commanders(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + 'a {
        self.pieces(side).filter(move |&unit| self.armies.is_commander(unit))
    }

    pub fn enemies(&self, of: UnitId) -> List {
        self.stands(self.armies.side(of).enemy()).collect()
    }

    pub fn is_night(&self) -> bool {
        self.armies.is_night(self.roster.turn)
    }

    pub fn sight(&self) -> &'a Sight {
        if self.is_night() { &self.armies.by_night } else { &self.armies.by_day }
    }

    pub fn is_exhausted(&self, unit: UnitId) -> bool {
        self.armies.profile(unit).brigade.is_some_and(|brigade| self.roster.brigades[brigade].exhausted)
    }

    /// Who owes a decision.
    pub fn chooser(&self, choice: &Choice) -> Side {
        match choice {
            Choice::Deploy(side) => *side,
            _ => choice.unit().map_or(self.roster.attacker, |unit| self.armies.side(unit)),
        }
    }

    /// Checks that a player may give this piece orders.
    pub fn own(&self, unit: UnitId, side: Side) -> Asked<()> {
        match () {
            _ if self.armies.side(unit) != side => refuse!(rule::turn_sequence, "{} is the enemy's", unit),
            _ if !self.roster[unit].is_present() => {
                refuse!(rule::stand_roster, "{} is not on the table", unit)
            }
            _ => Ok(()),
        }
    }
}

impl<'a> Referee<'a, '_> {
    pub fn look(&self) -> Look<'_> {
        Look { armies: self.armies, roster: self.roster, ground: self.ground }
    }

    pub fn book(&self) -> &'a Book {
        &self.armies.laws.book
    }

    /// Does the next task.
    pub fn step(&mut self) -> Asked<()> {
        match self.roster.tasks.pop() {
            Some(Task::Open { deploy }) => self.open(deploy),
            Some(Task::Begin) => self.begin(),
            Some(Task::Enter(phase)) => self.enter(phase),
            Some(Task::EndMovement) => self.end_movement(),
            Some(Task::Rally(unit)) => self.rally(unit),
            Some(Task::NextTest) => self.next_test(),
            Some(Task::Test(unit)) => self.test(unit),
            Some(Task::NextCombat) => self.next_combat(),
            Some(Task::Shoot(unit)) => self.shoot(unit),
            Some(Task::Exchange) => self.exchange(),
            Some(Task::Hit(hit)) => self.hit(hit),
            Some(Task::Engage(unit)) => self.engage(unit),
            Some(Task::Melee(unit)) => self.melee(unit),
            Some(Task::EndCombat) => self.end_combat(),
            Some(Task::FireTest(unit)) => self.fire_test(unit),
            Some(Task::Collapse(brigade)) => self.collapse(brigade),
            Some(Task::End) => self.close_turn(false),
            Some(Task::Decide(_)) | None => {
                refuse!(rule::turn_sequence, "Nothing happens until a player decides")
            }
        }
    }

    /// Carries out an answer to the decision in hand.
    pub fn obey(&mut self, choice: &Choice, action: &Action) -> Asked<()> {
        let side = self.look().chooser(choice);
        action.actors().into_iter().try_for_each(|unit| self.look().own(unit, side))?;
        match (choice, action) {
            (Choice::Deploy(_) | Choice::Move, Action::Done) => {
                self.roster.tasks.pop();
                Ok(())
            }
            (Choice::Deploy(_), Action::Move { moves }) => moves.iter().try_for_each(|one| self.arrange(one)),
            (Choice::Move, Action::Move { moves }) => self.make_moves(moves),
            (Choice::Combat, Action::Done | Action::Order { .. }) => self.give_battle(action),
            (_, Action::Answer { values }) if choice.unit().is_some() => {
                self.roster.tasks.pop();
                self.react(choice, values)
            }
            (Choice::Deploy(_), _) => refuse!(rule::turn_sequence, "The armies are still deploying"),
            (Choice::Move, _) => refuse!(
                rule::turn_sequence,
                "This is the movement phase: stands may only move or change formation"
            ),
            (Choice::Combat, _) => {
                refuse!(rule::turn_sequence, "This is the combat phase: stands may only fire or fight")
            }
            _ => refuse!(rule::turn_sequence, "A question must be answered first"),
        }
    }

    fn open(&mut self, deploy: bool) -> Asked<()> {
        let first = self.armies.scenario.first_mover(rule::turn_sequence, self.play)?;
        // The turn passes to the first side as it begins.
        (self.roster.first, self.roster.attacker) = (first, first.enemy());
        self.play.log.cite(self.armies.laws.scale.rule());
        self.roster.then([Task::Begin]);
        if deploy {
            self.roster.then([first.enemy(), first].map(|side| Task::Decide(Choice::Deploy(side))));
        }
        Ok(())
    }

    fn begin(&mut self) -> Asked<()> {
        if self.roster.turn == 0 {
            self.attach(self.roster.attacker)?;
        }
        let roster = &mut *self.roster;
        roster.attacker = roster.attacker.enemy();
        roster.turn += u16::from(roster.attacker == roster.first);
        roster.phase = Phase::Command;
        roster.stands.iter_mut().for_each(|stand| stand.now = Doings::default());
        roster.brigades.iter_mut().for_each(|wear| wear.lost = 0);
        roster.then([Task::End]);
        roster.then(
            [Phase::Command, Phase::Movement, Phase::Rally, Phase::Morale, Phase::Combat, Phase::Exhaustion]
                .map(Task::Enter),
        );
        let (turn, side) = (roster.turn, roster.attacker);
        self.play
            .log
            .tell(rule::turn_sequence, || Event::new(EventKind::Turn, say!("Turn {}: {}", turn, side)));
        if side == roster.first && self.armies.is_night(turn) {
            self.play.log.effect(rule::opt_night, || {
                say!("It is night: sight is {}, and nobody recovers", self.armies.by_night.limit)
            });
        }
        Ok(())
    }

    fn enter(&mut self, phase: Phase) -> Asked<()> {
        self.roster.phase = phase;
        match phase {
            Phase::Deployment => Ok(()),
            Phase::Command => self.command_phase(),
            Phase::Movement => self.movement_phase(),
            Phase::Rally => self.rally_phase(),
            Phase::Morale => self.morale_phase(),
            Phase::Combat => self.combat_phase(),
            Phase::Exhaustion => self.exhaustion_phase(),
        }
    }
}
