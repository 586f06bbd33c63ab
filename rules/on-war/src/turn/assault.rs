//! The Assault step: who may charge whom, the charge, and the winner's move.

use super::march::Pace;
use super::{Look, Referee};
use crate::book::rule;
use crate::formation::Formation;
use crate::roster::{Charge, Choice, Task};
use linstock_core::action::{Leg, Move};
use linstock_core::form::{Answers, Field, Form};
use linstock_core::ground::Miss;
use linstock_core::log::EventKind;
use linstock_core::{Asked, Refusal, UnitId, Units, refuse, say};

pub const WILL: &str = "will";
pub const SQUARE: &str = "square";
pub const STAND: &str = "stand";

impl Look<'_> {
    /// Checks that it could charge something, command apart.
    pub fn may_charge(&self, unit: UnitId) -> Result<(), Refusal> {
        self.able(unit)?;
        self.troops(unit).may_assault()?;
        let onward = self.roster.choice() == Some(Choice::Breakthrough(unit));
        match self.roster[unit].now {
            _ if onward && self.armies.side(unit) != self.roster.active => {
                refuse!(rule::assault_breakthrough, "Only an attacker can assault again")
            }
            now if onward && now.assaults > 1 => {
                refuse!(rule::assault_breakthrough, "{} cannot assault a third time", unit)
            }
            now if !onward && now.assaults > 0 => {
                refuse!(rule::assault_sequence, "{} has made its assault", unit)
            }
            now if now.doubled => {
                refuse!(rule::move_double, "{} moved at the double, and cannot assault", unit)
            }
            now if now.volleyed => {
                refuse!(rule::assault_sequence, "{} fired a full volley, and cannot assault", unit)
            }
            _ => Ok(()),
        }
    }

    /// Checks that it may assault this enemy, given a way into contact.
    pub fn may_assault(&self, unit: UnitId, target: UnitId) -> Asked<()> {
        self.may_charge(unit)?;
        self.may_attack(unit, target, rule::assault_sequence)?;
        let (troops, reach, arc) =
            (self.troops(unit), self.book().assault_reach.reach, self.book().assault_sequence.arc);
        // A wedge's point, or the middle of its outline, is not where its reach is measured from.
        let range = if troops.formation == Formation::Wedge { f64::INFINITY } else { reach };
        if self.ground.measures() {
            let gap = self.rect(unit).gap(&self.rect(target));
            if self.ground.near(unit, reach, &[target])?.is_empty() {
                return refuse!(rule::assault_reach, "{} is {} off, and a charge is {}", target, gap, reach);
            }
            match self.aiming(&troops, range, arc, |aim| self.ground.shot(unit, target, aim))? {
                Ok(_) => {}
                Err(Miss::Arc | Miss::Range(_)) => {
                    return refuse!(
                        rule::assault_sequence,
                        "{} is not within {}° of the front of {}",
                        target,
                        arc as i32,
                        unit
                    );
                }
                Err(miss) => return Err(self.missed(miss, target, reach, rule::assault_sequence).into()),
            }
        }
        self.commanded(unit).map(drop)
    }

    /// The enemies that it may assault, nearest first.
    pub fn quarry(&self, unit: UnitId) -> Asked<Units> {
        if self.may_charge(unit).is_err() {
            return Ok(Units::new());
        }
        let (reach, enemy) = (self.book().assault_reach.reach, self.armies.side(unit).enemy());
        let mut near = self.ground.near(unit, reach, &self.about(unit, reach, enemy))?;
        near.retain(|target| self.may_assault(unit, *target).is_ok());
        Ok(near)
    }

    pub fn square_form(&self, Charge { attacker, target, .. }: Charge) -> Form {
        let title =
            say!("{} charges {}. Try to form square?", attacker, target).words(Some(&self.armies.scenario));
        let will = Field::choice(WILL, "Orders", [(SQUARE, "Form square"), (STAND, "Stand as we are")]);
        Form { rule: Some(rule::square_form.as_str().to_owned()), ..Form::new(title, vec![will]) }
    }
}

impl Referee<'_, '_> {
    pub(super) fn assault(&mut self, moves: &[Move]) -> Asked<()> {
        match moves {
            [Move { unit, legs }] if legs.last().and_then(Leg::target).is_some() => {
                let next = self.charge(*unit, legs)?;
                self.instead([next, Task::Offer]);
                Ok(())
            }
            _ => refuse!(rule::assault_sequence, "In the Assault step one unit at a time charges an enemy"),
        }
    }

    /// Takes a unit into contact, and gives what comes next.
    fn charge(&mut self, unit: UnitId, legs: &[Leg]) -> Asked<Task> {
        let ([Leg::Charge { target, .. }] | [Leg::Pivot { .. }, Leg::Charge { target, .. }]) = *legs else {
            return refuse!(rule::assault_reach, "A charge goes straight, after one pivot at most");
        };
        let look = self.look();
        look.may_assault(unit, target)?;
        let officer = look.commanded(unit)?;
        let (attacker, defender) = (look.troops(unit), look.troops(target));
        let has_rear = defender.formation != Formation::Square && !defender.routing;
        let behind = has_rear && look.ground.behind(unit, target)?;
        let guns: Units =
            look.attachments(unit).filter(|&piece| look.troops(piece).class.is_guns()).collect();
        if look.parent(unit).is_some() {
            self.play.log.cite(rule::attach_separate);
        }
        let train = self.pick_up(unit, &guns);
        let (route, march) = self.look().attempt(unit, legs, Pace::Charge)?;
        self.ground.place(unit, route.end(), self.look().shape(unit));
        self.set_down(train);
        self.look().keeps_leash(unit)?;
        self.roster[unit].now.assaults += 1;
        self.play.log.cite(rule::command_zone);
        if officer.is_some_and(|officer| self.look().is_lent(unit, officer)) {
            self.play.log.cite(rule::command_exceptions);
        }
        let words = if behind { "{} charges {} from behind" } else { "{} charges {}" };
        self.tell(EventKind::Move, rule::assault_reach, unit, route.path(usize::MAX), || {
            say!(words, unit, target)
        });
        march.overrun.iter().try_for_each(|&(commander, _)| self.overrun(commander))?;
        let charge = Charge { attacker: unit, target, behind, tries_square: false };
        Ok(match defender.may_square(self.book(), &attacker) {
            true => Task::Decide(Choice::Square(charge)),
            false => Task::Fight(charge),
        })
    }

    pub(super) fn receive(&mut self, charge: Charge, values: &Answers) -> Asked<()> {
        let given = self.look().square_form(charge).fill(values);
        let tries_square =
            given.map_err(|problem| Refusal::malformed(problem.to_string()))?.word(WILL) == SQUARE;
        self.instead([Task::Fight(Charge { tries_square, ..charge })]);
        Ok(())
    }

    pub(super) fn break_through(&mut self, winner: UnitId, moves: &[Move]) -> Asked<()> {
        let legs = match moves {
            [Move { unit, legs }] if *unit == winner && !legs.is_empty() => legs,
            _ => return refuse!(rule::assault_breakthrough, "Only {} may move now", winner),
        };
        if legs.iter().any(|leg| leg.target().is_some()) {
            let next = self.charge(winner, legs)?;
            self.play.log.cite(rule::assault_breakthrough);
            self.instead([next]);
            return Ok(());
        }
        self.instead([]);
        self.march_together(&[(winner, legs)], &[winner], Pace::Onward)
    }
}
