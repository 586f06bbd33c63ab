//! The turn, phase by phase. It asks the [`Ground`] whatever needs a table, so it runs as well at a real one as
//! on the map.

pub mod charge;
mod combat;
pub mod command;
pub mod fire;
mod harm;
pub mod march;
pub mod morale;
mod opening;
pub mod orders;
mod set_up;
mod unled;
pub mod victory;

use crate::army::Armies;
use crate::book::{Book, Paces, rule};
use crate::roster::{Choice, Mark, Phase, Roster, Task};
use crate::troops::Troops;
use linstock_core::action::Action;
use linstock_core::ground::{Aim, FireArc, Ground, Shot};
use linstock_core::log::{Event, EventKind};
use linstock_core::measure::Shape;
use linstock_core::{Asked, Inches, Play, Pose, Refusal, RuleId, Side, Text, UnitId, refuse, say};
use smallvec::SmallVec;

/// Enough for most armies without allocating.
pub type List = SmallVec<[UnitId; 64]>;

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

/// Which way a piece looks.
#[derive(Clone, Copy, PartialEq)]
pub enum Gaze {
    Ahead,
    Around,
}

impl<'a> Look<'a> {
    pub fn book(&self) -> &'a Book {
        &self.armies.book
    }

    /// The commanders who have joined a unit.
    pub fn escorts(self, unit: UnitId) -> impl Iterator<Item = UnitId> + 'a {
        let commanders = self.armies.host(self.armies.side(unit)).commanders.iter().copied();
        commanders.filter(move |&commander| self.roster[commander].with == Some(unit))
    }

    pub fn troops(&self, unit: UnitId) -> Troops {
        Troops {
            led: self.escorts(unit).next().is_some(),
            ..self.armies.troops(unit, self.roster[unit].state)
        }
    }

    pub fn shape(&self, unit: UnitId) -> Shape {
        self.armies.shape(unit, self.roster[unit].state)
    }

    pub fn has(&self, unit: UnitId, mark: Mark) -> bool {
        self.roster[unit].now.has(mark)
    }

    /// A side's units that are on the table.
    pub fn units(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + 'a {
        self.armies.host(side).units.iter().copied().filter(move |&unit| self.roster[unit].is_present())
    }

    /// Those of them that are not fleeing.
    pub fn standing(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + 'a {
        self.units(side).filter(move |&unit| self.roster[unit].stands())
    }

    pub fn commanders(self, side: Side) -> impl Iterator<Item = UnitId> + Clone + 'a {
        self.armies.host(side).commanders.iter().copied().filter(move |&unit| self.roster[unit].is_present())
    }

    pub fn all_units(self) -> impl Iterator<Item = UnitId> + Clone + 'a {
        self.units(Side::FIRST).chain(self.units(Side::SECOND))
    }

    pub fn enemies(&self, of: UnitId) -> List {
        self.units(self.armies.side(of).enemy()).collect()
    }

    pub fn is_broken(&self, unit: UnitId) -> bool {
        self.roster.commands[self.armies.command(unit).index()].broken
    }

    pub fn visibility(&self) -> Inches {
        self.book().inches(self.roster.level.visibility(self.book(), self.roster.poor_weather).0)
    }

    /// Puts a question about a piece's lines of sight, out to a range or as far as the smoke allows.
    pub fn aiming<T>(&self, unit: UnitId, gaze: Gaze, range: Paces, ask: impl FnOnce(&Aim) -> T) -> T {
        let arc = match gaze {
            Gaze::Ahead => {
                FireArc::Stands(self.book().move_formations.arc, Shape::single(self.shape(unit).outline()))
            }
            Gaze::Around => FireArc::Centre,
        };
        let blockers: List = self.all_units().collect();
        ask(&Aim::new(self.book().inches(range).min(self.visibility()), arc, &self.armies.sight, &blockers))
    }

    /// The nearest of `among` that a piece can see.
    pub fn sighted(&self, unit: UnitId, gaze: Gaze, range: Paces, among: &[UnitId]) -> Asked<Option<Shot>> {
        self.aiming(unit, gaze, range, |aim| self.ground.sighted(unit, among, aim))
    }

    /// Checks that an enemy is in a unit's front arc, in sight and in range. `rule` is the one that sets the range.
    pub fn bears_on(&self, unit: UnitId, target: UnitId, range: Paces, rule: RuleId) -> Asked<Shot> {
        use linstock_core::ground::Miss;
        let reach = self.book().inches(range);
        match self.aiming(unit, Gaze::Ahead, range, |aim| self.ground.shot(unit, target, aim))? {
            Ok(shot) => Ok(shot),
            Err(Miss::Range(apart)) if apart <= reach => {
                refuse!(
                    rule::vis_range,
                    "{} is {} off, and nobody can see beyond {}",
                    target,
                    apart,
                    self.visibility()
                )
            }
            Err(Miss::Arc) => {
                refuse!(rule::move_formations, "{} is outside the front arc of {}", target, unit)
            }
            Err(miss @ Miss::Range(_)) => Err(Refusal::new(rule, miss.why(target, reach)).into()),
            Err(miss) => Err(Refusal::new(rule::vis_sight, miss.why(target, reach)).into()),
        }
    }

    /// Checks that a player may give this piece orders.
    pub fn own(&self, unit: UnitId, side: Side) -> Result<(), Refusal> {
        match self.roster[unit].is_present() {
            _ if self.armies.side(unit) != side => refuse!(rule::seq_activation, "{} is the enemy's", unit),
            false => refuse!(rule::seq_activation, "{} is not on the table", unit),
            true => Ok(()),
        }
    }

    /// Checks that a piece is one that a unit could fire on or attack, were it near enough.
    pub fn may_attack(&self, unit: UnitId, target: UnitId, rule: RuleId) -> Result<(), Refusal> {
        if self.armies.is_commander(unit) || self.armies.is_commander(target) {
            return refuse!(rule::unit_pieces, "Commanders do not fight, and are no targets");
        } else if self.armies.side(target) == self.armies.side(unit) || !self.roster[target].is_present() {
            return refuse!(rule, "{} is not an enemy on the table", target);
        }
        Ok(())
    }

    /// Whether there is anything to decide. At a real table, whether there might be.
    fn has_choice(&self, choice: Choice) -> bool {
        let measures = self.ground.measures();
        match choice {
            Choice::Deploy(_) | Choice::React(_) => true,
            Choice::Command(_) => self.roster.active.is_none_or(|leader| self.has_more_to_do(leader)),
            Choice::Free(side) => self.units(side).any(|unit| self.is_free(unit)),
            Choice::Aim(side) => {
                self.units(side).any(|unit| self.may_choose_target(unit).unwrap_or(!measures))
            }
            Choice::Close(side) => self.units(side).any(|unit| self.could_close(unit)),
        }
    }
}

impl<'a> Referee<'a, '_> {
    pub fn look(&self) -> Look<'_> {
        Look { armies: self.armies, roster: self.roster, ground: self.ground }
    }

    pub fn book(&self) -> &'a Book {
        &self.armies.book
    }

    fn mark(&mut self, unit: UnitId, mark: Mark) {
        self.roster[unit].now.set(mark);
    }

    fn tell(&mut self, kind: EventKind, rule: RuleId, text: impl FnOnce() -> Text) {
        self.play.log.tell(rule, || Event::new(kind, text()));
    }

    /// Logs a move that has been made, and brings the unit's commanders after it.
    fn moved(&mut self, rule: RuleId, unit: UnitId, path: Vec<Pose>, text: impl FnOnce() -> Text) {
        self.play.log.tell(rule, || Event::new(EventKind::Move, text()).along(unit, path));
        self.bring_escorts(unit);
    }

    /// Does the next task.
    pub fn step(&mut self) -> Asked<()> {
        match self.roster.tasks.pop() {
            Some(Task::Open) => self.open(),
            Some(Task::SetUp(side, command)) => self.set_up(side, command),
            Some(Task::Begin) => self.begin(),
            Some(Task::Enter(phase)) => return self.enter(phase),
            Some(Task::Arrive(side)) => return self.arrive(side),
            Some(Task::Call(side)) => self.call(side),
            Some(Task::Charge { unit, target, checks }) => return self.charge(unit, target, checks),
            Some(Task::Review) => self.review(),
            Some(Task::Unled(side)) => return self.leave_to_themselves(side),
            Some(Task::Drift(unit)) => return self.drift(unit),
            Some(Task::Rallies(side)) => self.rallies(side),
            Some(Task::Rally(unit)) => return self.rally(unit),
            Some(Task::Offer(choice)) if self.look().has_choice(choice) => self.ask(choice),
            Some(Task::Offer(_)) => {}
            Some(Task::Volleys) => return self.volleys(),
            Some(Task::Shoot(salvo)) => return self.shoot(salvo),
            Some(Task::Closing(side)) => return self.closing(side),
            Some(Task::Fight) => return self.fight(),
            Some(Task::Decide(_)) | None => {
                return refuse!(rule::seq_turn, "Nothing happens until a player decides");
            }
        }
        Ok(())
    }

    fn ask(&mut self, choice: Choice) {
        self.roster.side = Some(choice.side(self.armies));
        self.roster.then([Task::Decide(choice)]);
    }

    /// Carries out a side's answer to the decision in hand.
    pub fn obey(&mut self, side: Side, choice: Choice, action: &Action) -> Asked<()> {
        let actors = action.actors();
        actors.iter().try_for_each(|&unit| self.look().own(unit, side))?;
        if let Some(nth) = (0..actors.len()).find(|&nth| actors[..nth].contains(&actors[nth])) {
            return refuse!(rule::seq_activation, "{} cannot act twice", actors[nth]);
        }
        let pending = self.roster.tasks.len();
        match (choice, action) {
            (Choice::React(charge), Action::Answer { values }) => return self.answer_charge(charge, values),
            (Choice::React(charge), _) => {
                refuse!(rule::charge_reaction, "{} must first meet the charge", charge.on)
            }
            (_, Action::Done) => {
                self.conclude(choice);
                return Ok(());
            }
            (Choice::Deploy(_), _) => self.deploy(side, action),
            (Choice::Command(_), _) => self.command(side, action),
            (Choice::Free(_), _) => self.act_freely(action),
            (Choice::Aim(_), _) => self.lay_guns(action),
            (Choice::Close(_), _) => self.order_to_close(action),
        }?;
        match self.roster.tasks.len() > pending {
            true => self.roster.tasks.insert(pending, Task::Review),
            false => self.review(),
        }
        Ok(())
    }

    /// Guns may change their minds until they are told to fire, so that decision never ends by itself.
    pub fn review(&mut self) {
        let spent = |&choice: &Choice| !matches!(choice, Choice::Aim(_)) && !self.look().has_choice(choice);
        if let Some(choice) = self.roster.choice().filter(spent) {
            self.conclude(choice);
        }
    }

    fn conclude(&mut self, choice: Choice) {
        self.roster.tasks.pop();
        match choice {
            Choice::Deploy(_) => {
                self.roster.pieces.iter_mut().for_each(|piece| piece.now.clear(Mark::Placing))
            }
            Choice::Command(side) => self.stand_down(side),
            Choice::Free(_) | Choice::React(_) | Choice::Aim(_) | Choice::Close(_) => {}
        }
    }

    fn enter(&mut self, phase: Phase) -> Asked<()> {
        (self.roster.phase, self.roster.side) = (phase, None);
        let sides = [self.roster.first, self.roster.first.enemy()];
        match phase {
            Phase::SetUp => {}
            Phase::Visibility => self.visibility_phase(),
            Phase::Events => self.events_phase()?,
            Phase::Initiative => self.initiative_phase()?,
            Phase::Orders => {
                self.ground.begin_moves();
                self.play.log.cite(rule::seq_orders_phase);
                let orders = sides.map(Task::Arrive).into_iter().chain([Task::Call(sides[0])]);
                self.roster.then(orders.chain(sides.map(Task::Unled)).chain(sides.map(Task::Rallies)));
            }
            Phase::Fire => self
                .roster
                .then(sides.map(|side| Task::Offer(Choice::Aim(side))).into_iter().chain([Task::Volleys])),
            Phase::Closing => {
                self.ground.begin_moves();
                self.roster.then(sides.map(Task::Closing));
            }
            Phase::Combat => self.roster.then([Task::Fight]),
            Phase::Morale => self.morale_phase()?,
        }
        Ok(())
    }

    fn begin(&mut self) {
        self.roster.turn += 1;
        for piece in &mut self.roster.pieces {
            (piece.last, piece.spent) = (std::mem::take(&mut piece.now), 0);
        }
        let turn = self.roster.turn;
        self.tell(EventKind::Turn, rule::seq_turn, || say!("Turn {}", turn));
        Side::BOTH.into_iter().for_each(|side| self.take_command(side));
        use Phase::*;
        self.roster
            .then([Visibility, Events, Initiative, Orders, Fire, Closing, Combat, Morale].map(Task::Enter));
    }
}
