//! The turn, step by step. It asks the [`Ground`] whatever needs a table, so it runs as well at a real one as
//! on the map.

pub mod assault;
pub mod attachments;
pub mod changes;
mod command;
pub mod deploy;
pub mod fire;
mod hiding;
pub mod march;
mod melee;
mod morale;
pub mod movement;
pub mod victory;

use crate::army::Armies;
use crate::book::{Book, rule};
use crate::roster::{Choice, Doings, Phase, Piece, Roster, Task, Whereabouts};
use crate::troops::{IMPASSABLE, Troops};
use linstock_core::action::Action;
use linstock_core::ground::Ground;
use linstock_core::log::{Event, EventKind};
use linstock_core::measure::Shape;
use linstock_core::{Asked, Inches, Play, Pose, Refusal, RuleId, Side, Text, UnitId, refuse, say};
use linstock_field::Rect;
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

impl Armies {
    pub fn shape(&self, unit: UnitId, piece: &Piece) -> Shape {
        Troops { stands: piece.stands, formation: piece.formation, ..self.profile(unit).troops }
            .shape(&self.book)
    }
}

impl<'a> Look<'a> {
    pub fn book(&self) -> &'a Book {
        &self.armies.book
    }

    /// Its values now. An attachment has its parent's grades and morale.
    pub fn troops(&self, unit: UnitId) -> Troops {
        let (piece, head) = (&self.roster[unit], self.head(unit));
        let (grades, morale) = (&self.armies.profile(head).troops, self.roster[head].morale);
        let joined = self.roster[self.armies.host(grades.side).commander].with;
        Troops {
            skill: grades.skill,
            motivation: grades.motivation,
            formation: piece.formation,
            stands: piece.stands,
            pinned: morale.pinned,
            routing: morale.routing,
            doubled: piece.now.doubled,
            inspired: joined.is_some_and(|host| self.head(host) == head),
            ..self.armies.profile(unit).troops
        }
    }

    pub fn shape(&self, unit: UnitId) -> Shape {
        self.armies.shape(unit, &self.roster[unit])
    }

    /// Its footprint. With no map, nowhere in particular.
    pub fn rect(&self, unit: UnitId) -> Rect {
        Rect::new(self.ground.pose(unit), self.shape(unit).outline())
    }

    /// A side's pieces that are in plain sight on the table.
    pub fn pieces(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + 'a {
        self.armies.of(side).filter(move |&unit| self.roster[unit].is_present())
    }

    /// The same, without its commanders.
    pub fn units(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + 'a {
        self.pieces(side).filter(move |&unit| !self.armies.is_commander(unit))
    }

    pub fn enemies(&self, of: UnitId) -> List {
        self.units(self.armies.side(of).enemy()).collect()
    }

    /// A side's units that may be within reach of a piece.
    pub fn about(&self, of: UnitId, reach: Inches, side: Side) -> List {
        let Some(near) = self.ground.around(of, reach) else { return self.units(side).collect() };
        let counts = |&it: &UnitId| self.roster[it].is_present() && !self.armies.is_commander(it);
        near.into_iter().filter(|&it| self.armies.side(it) == side).filter(counts).collect()
    }

    /// Checks that a player may give this piece orders.
    pub fn own(&self, unit: UnitId, side: Side) -> Result<(), Refusal> {
        match self.roster[unit].is_placed() {
            _ if self.armies.side(unit) != side => refuse!(rule::turn_steps, "{} is the enemy's", unit),
            false => refuse!(rule::turn_steps, "{} is not on the table", unit),
            true => Ok(()),
        }
    }

    /// Checks that it can do anything at all of its own accord.
    pub fn able(&self, unit: UnitId) -> Result<(), Refusal> {
        match self.roster[unit].whereabouts {
            Whereabouts::Hidden => refuse!(rule::deploy_discovery, "{} must come out of hiding first", unit),
            Whereabouts::Present if self.roster[self.head(unit)].morale.routing => {
                refuse!(rule::morale_rout, "{} is routing, and can only run", unit)
            }
            _ => self.own(unit, self.armies.side(unit)),
        }
    }

    /// Checks that a unit may shoot at or charge this piece, were it near enough.
    pub fn may_attack(&self, unit: UnitId, target: UnitId, rule: RuleId) -> Result<(), Refusal> {
        if self.armies.side(target) == self.armies.side(unit) || !self.roster[target].is_present() {
            return refuse!(rule, "{} is not an enemy on the table", target);
        }
        if self.armies.is_commander(target) {
            return refuse!(rule::command_stands, "A commander cannot be shot at or assaulted");
        }
        Ok(())
    }
}

impl<'a> Referee<'a, '_> {
    pub fn look(&self) -> Look<'_> {
        Look { armies: self.armies, roster: self.roster, ground: self.ground }
    }

    pub fn book(&self) -> &'a Book {
        &self.armies.book
    }

    /// Logs what a piece did, to its own side alone if it is hidden.
    fn tell(
        &mut self,
        kind: EventKind,
        rule: RuleId,
        unit: UnitId,
        path: Vec<Pose>,
        text: impl FnOnce() -> Text,
    ) {
        let secret = self.roster[unit].is_hidden().then(|| self.armies.side(unit));
        self.play.log.tell(rule, || Event { secret, ..Event::new(kind, text()).along(unit, path) });
    }

    fn tell_test(&mut self, rule: RuleId, text: impl FnOnce() -> Text) {
        self.play.log.tell(rule, || Event::new(EventKind::Test, text()));
    }

    /// Does the next task.
    pub fn step(&mut self) -> Asked<()> {
        match self.roster.tasks.pop() {
            Some(Task::Open) => self.open(),
            Some(Task::Unseal(sides)) => self.unseal(sides),
            Some(Task::FirstTurn) => self.first_turn(),
            Some(Task::Begin) => self.begin(),
            Some(Task::Enter(phase)) => self.enter(phase),
            Some(Task::Rally(unit)) => self.rally(unit),
            Some(Task::EndMovement) => self.end_movement(),
            Some(Task::Offer) => self.offer(),
            Some(Task::Fight(charge)) => self.fight(charge),
            Some(Task::EndStep) => self.end_step(),
            Some(Task::Waver(unit)) => self.waver(unit),
            Some(Task::End) => self.end_turn(),
            Some(Task::Decide(_)) | None => {
                refuse!(rule::turn_steps, "Nothing happens until a player decides")
            }
        }?;
        self.mind_commanders();
        self.see_if_finished()
    }

    /// Carries out a side's answer to the decision in hand.
    pub fn obey(&mut self, side: Side, choice: Choice, action: &Action) -> Asked<()> {
        action.actors().into_iter().try_for_each(|unit| self.look().own(unit, side))?;
        match (choice, action) {
            (Choice::Deploy(_) | Choice::Forward(_), _) => self.deploy(side, choice, action),
            (Choice::FirstTurn(_), Action::Answer { values }) => self.choose_first(side, values),
            (Choice::Square(charge), Action::Answer { values }) => self.receive(charge, values),
            (Choice::FirstTurn(_) | Choice::Square(_), _) => {
                refuse!(rule::turn_steps, "A question must be answered first")
            }
            (_, Action::Done) => {
                self.roster.tasks.pop();
                Ok(())
            }
            (Choice::Move, Action::Move { moves }) => self.make_moves(moves),
            (Choice::Move, Action::Order { order, units, target: None }) => self.give_order(order, units),
            (Choice::Shoot, Action::Order { order, units, target }) => self.shoot(order, units, *target),
            (Choice::Assault, Action::Move { moves }) => self.assault(moves),
            (Choice::Breakthrough(unit), Action::Move { moves }) => self.break_through(unit, moves),
            (Choice::Move, _) => {
                refuse!(rule::turn_steps, "This is the Movement step: shots and assaults come later")
            }
            (Choice::Shoot, _) => {
                refuse!(rule::turn_steps, "This is the Shooting step: units may only shoot")
            }
            (Choice::Assault, _) => {
                refuse!(rule::turn_steps, "This is the Assault step: units may only charge")
            }
            (Choice::Breakthrough(unit), _) => {
                refuse!(rule::assault_breakthrough, "{} has first to move or stay", unit)
            }
        }?;
        self.mind_commanders();
        self.see_if_finished()
    }

    /// Passes the turn. After the last there is one more Starting step, as far as the check for victory.
    fn begin(&mut self) -> Asked<()> {
        let side = if self.roster.turn == 0 { self.roster.first } else { self.roster.active.enemy() };
        if side == self.roster.first && self.roster.turn >= self.armies.scenario.turns {
            return self.test_army(side).and_then(|()| self.call_time("Time is up"));
        }
        self.roster.active = side;
        self.roster.turn += u16::from(side == self.roster.first);
        self.armies.of(side).for_each(|unit| self.roster[unit].now = Doings::default());
        let steps = [Phase::Starting, Phase::Movement, Phase::Shooting, Phase::Assault];
        self.roster.then(steps.map(Task::Enter).into_iter().chain([Task::End]));
        let turn = self.roster.turn;
        self.play.log.tell(rule::turn_steps, || Event::new(EventKind::Turn, say!("Turn {}: {}", turn, side)));
        Ok(())
    }

    fn enter(&mut self, phase: Phase) -> Asked<()> {
        self.roster.phase = phase;
        match phase {
            Phase::Deployment => {}
            Phase::Starting => self.starting_step()?,
            Phase::Movement => self.movement_step()?,
            Phase::Shooting | Phase::Assault => self.roster.then([Task::Offer, Task::EndStep]),
        }
        Ok(())
    }

    fn starting_step(&mut self) -> Asked<()> {
        let side = self.roster.active;
        self.test_army(side)?;
        if self.roster.verdict.is_some() {
            return Ok(());
        }
        for unit in self.armies.scenario.due(side, self.roster.turn) {
            let awaited = self.roster[unit].whereabouts == Whereabouts::Awaited;
            if awaited && self.ground.arrive(unit, self.look().shape(unit), IMPASSABLE) {
                self.roster[unit].whereabouts = Whereabouts::Present;
                self.play.log.effect(rule::turn_steps, || say!("{} arrives", unit));
            }
        }
        let shaken = |&unit: &UnitId| self.roster[unit].morale.pinned || self.roster[unit].morale.routing;
        let shaken: List = self.look().pieces(side).filter(shaken).collect();
        self.roster.then(shaken.into_iter().map(Task::Rally));
        Ok(())
    }

    /// At a real table only the players can say whether anything is left to do.
    fn offer(&mut self) -> Asked<()> {
        let (look, shooting) = (self.look(), self.roster.phase == Phase::Shooting);
        let ready = |unit| match (shooting, look.ground.measures()) {
            (true, true) => look.shots(unit).is_ok_and(|shots| !shots.is_empty()),
            (true, false) => look.may_shoot(unit).is_ok(),
            (false, true) => look.quarry(unit).is_ok_and(|quarry| !quarry.is_empty()),
            (false, false) => look.may_charge(unit).is_ok(),
        };
        if look.units(self.roster.active).any(ready) {
            self.roster.then([Task::Decide(if shooting { Choice::Shoot } else { Choice::Assault })]);
        }
        Ok(())
    }

    /// Swaps the decision in hand for what follows from an answer to it.
    fn instead<const N: usize>(&mut self, tasks: [Task; N]) {
        self.roster.tasks.pop();
        self.roster.then(tasks);
    }
}
