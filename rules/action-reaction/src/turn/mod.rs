//! The turn, card by card. It asks the [`Ground`] whatever needs a table, so it runs as well at a real
//! one as on the map.

mod cards;
pub mod charge;
mod crews;
pub mod fire;
mod harm;
mod leaders;
pub mod march;
mod melee;
pub mod movement;
mod rally;
pub mod reactions;
mod results;
pub mod sights;
pub mod victory;

use crate::army::Armies;
use crate::book::{Book, rule};
use crate::procedures::Party;
use crate::roster::{Choice, Roster, Task};
use crate::troops::{Arm, Troops};
use linstock_core::action::Action;
use linstock_core::ground::Ground;
use linstock_core::log::{Event, EventKind};
use linstock_core::text::Who;
use linstock_core::{Asked, Halt, Play, Pose, Refusal, RuleId, Side, Text, UnitId, refuse};
use smallvec::SmallVec;

/// Enough for one army without allocating.
pub type List = SmallVec<[UnitId; 32]>;

/// The battle, for asking questions of.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub armies: &'a Armies,
    pub book: &'a Book,
    pub roster: &'a Roster,
    pub ground: &'a dyn Ground,
}

/// The battle, for applying the rules to.
pub struct Referee<'a, 'p> {
    pub armies: &'a Armies,
    pub book: &'a Book,
    pub roster: &'a mut Roster,
    pub ground: &'a mut dyn Ground,
    pub play: &'a mut Play<'p>,
}

/// Separates what the rules forbid from what a person has still to answer.
pub fn allowed<T>(asked: Asked<T>) -> Asked<Result<T, Refusal>> {
    match asked {
        Err(Halt::Refused(refusal)) if refusal.rule.is_some() => Ok(Err(*refusal)),
        other => other.map(Ok),
    }
}

impl<'a> Look<'a> {
    pub fn troops(self, unit: UnitId) -> &'a Troops {
        &self.roster[unit].troops
    }

    pub fn party(self, unit: UnitId) -> Party {
        let piece = &self.roster[unit];
        let leader = piece.with.filter(|_| piece.troops.arm != Arm::Leader);
        let leader = leader.map(|leader| (Who::Unit(leader), self.troops(leader).hits));
        Party { who: Who::Unit(unit), troops: piece.troops, leader, promoted: piece.promoted }
    }

    /// A side's pieces on the table that pass a test.
    pub fn those(self, side: Side, test: impl Fn(&Troops) -> bool) -> List {
        self.armies
            .of(side)
            .filter(|&unit| self.roster[unit].is_present() && test(self.troops(unit)))
            .collect()
    }

    /// The same, of both sides.
    pub fn all_those(self, test: impl Fn(&Troops) -> bool) -> List {
        self.armies.all().filter(|&unit| self.roster[unit].is_present() && test(self.troops(unit))).collect()
    }

    /// The enemy's regiments and gunners.
    pub fn enemies(self, of: UnitId) -> List {
        self.those(self.armies.side(of).enemy(), |troops| !troops.is_one_man() && !troops.abandoned)
    }

    pub fn own(self, unit: UnitId, side: Side) -> Result<(), Refusal> {
        match () {
            _ if self.armies.side(unit) != side => refuse!(rule::turn_cards, "{} is the enemy's", unit),
            _ if !self.roster[unit].is_present() => refuse!(rule::turn_cards, "{} is not on the table", unit),
            _ => Ok(()),
        }
    }

    pub fn hostile(self, unit: UnitId, target: UnitId, rule: RuleId) -> Result<(), Refusal> {
        if self.armies.side(unit) == self.armies.side(target) || !self.roster[target].is_present() {
            return refuse!(rule, "{} is not an enemy on the table", target);
        }
        Ok(())
    }
}

impl Referee<'_, '_> {
    pub fn look(&self) -> Look<'_> {
        Look { armies: self.armies, book: self.book, roster: self.roster, ground: self.ground }
    }

    fn tell(&mut self, kind: EventKind, rule: RuleId, text: impl FnOnce() -> Text) {
        self.play.log.tell(rule, || Event::new(kind, text()));
    }

    fn tell_move(&mut self, unit: UnitId, path: Vec<Pose>, rule: RuleId, text: impl FnOnce() -> Text) {
        self.play.log.tell(rule, || Event::new(EventKind::Move, text()).along(unit, path));
    }

    /// Does the next task.
    pub fn step(&mut self) -> Asked<()> {
        match self.roster.tasks.pop() {
            Some(Task::Begin) => self.begin(),
            Some(Task::Draw) => self.draw(),
            Some(Task::Stir(unit)) => self.stir(unit),
            Some(Task::Orders) => self.call_for_orders(),
            Some(Task::March(one)) => self.move_in_turn(&one),
            Some(Task::FireAtWill(unit)) => self.fire_at_will(unit),
            Some(Task::Fire(shot, estimate)) => self.fire(shot, estimate),
            Some(Task::React { unit, firer, counter }) => self.react_to_fire(unit, firer, counter),
            Some(Task::Reply { unit, at }) => self.reply(unit, at),
            Some(Task::Charge) => self.press_charge(),
            Some(Task::Replace(unit)) => self.replace_officers(unit),
            Some(Task::Rally(unit)) => self.rally(unit),
            Some(Task::End) => self.end_turn(),
            Some(Task::Decide(_)) | None => {
                refuse!(rule::turn_sequence, "Nothing happens until a player decides")
            }
        }
    }

    /// Carries out an answer to the decision in hand.
    pub fn obey(&mut self, choice: Choice, action: &Action) -> Asked<()> {
        match (choice, action) {
            (Choice::Deploy(_) | Choice::Orders, Action::Done) => {
                self.roster.tasks.pop();
                Ok(())
            }
            (Choice::Deploy(_), Action::Move { moves }) => self.arrange(moves),
            (Choice::Orders, Action::Move { moves }) => self.order_moves(moves),
            (Choice::Orders, Action::Order { order, units, target }) => {
                self.order_fire(order, units, *target)
            }
            (Choice::Override(provoked), Action::Answer { values }) => {
                self.roster.tasks.pop();
                self.answer_reaction(provoked, reactions::will(values)?)
            }
            (Choice::Estimate(shot), Action::Answer { values }) => {
                self.roster.tasks.pop();
                self.answer_estimate(shot, values)
            }
            (Choice::Deploy(_), _) => refuse!(rule::turn_sequence, "The armies are still deploying"),
            (Choice::Orders, _) => {
                refuse!(rule::turn_one_action, "On their card, units move, fire or charge")
            }
            _ => refuse!(rule::turn_sequence, "A question must be answered first"),
        }
    }

    /// Sets the player's decision aside while these are done, and then sees whether he still has one.
    fn meanwhile(&mut self, tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>) {
        self.roster.tasks.pop();
        self.roster.then([Task::Orders]);
        self.roster.then(tasks);
    }
}
