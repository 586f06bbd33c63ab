//! A charge, from its declaration to the moment that it gets home or fails to.

use super::march::{March, Rush};
use super::{Look, Referee};
use crate::book::rule;
use crate::procedures::charge::{dash, yell};
use crate::procedures::melee::Approach;
use crate::procedures::nerve::Reaction;
use crate::roster::{Onset, Provoked, Task};
use crate::troops::Round;
use linstock_core::action::Leg;
use linstock_core::ground;
use linstock_core::log::EventKind;
use linstock_core::measure::HAIR;
use linstock_core::route::{Route, Step};
use linstock_core::{Asked, Inches, Refusal, UnitId, refuse, say};
use std::cmp::Ordering;

/// How a charge bends to follow a target that has given ground.
const SWERVES: [f64; 9] = [0.0, 10.0, -10.0, 20.0, -20.0, 30.0, -30.0, 45.0, -45.0];

impl Look<'_> {
    /// Whether it is in a state to charge anything.
    pub fn may_charge(self, unit: UnitId) -> Result<(), Refusal> {
        self.may_move(unit)?;
        match self.troops(unit) {
            troops if !troops.is_regiment() => refuse!(rule::charge_procedure, "Only a regiment can charge"),
            troops if troops.red.is_some() => {
                refuse!(rule::rally_halted, "{} has a red marker, and cannot charge", unit)
            }
            troops if troops.prone => {
                refuse!(rule::charge_procedure, "{} is lying down, and cannot charge", unit)
            }
            _ if self.roster[unit].now.moved => {
                refuse!(rule::turn_one_action, "A charge is a whole move, and {} has begun another", unit)
            }
            _ => Ok(()),
        }
    }

    /// The line to a target that it may charge.
    pub fn charge_line(self, unit: UnitId, target: UnitId) -> Asked<ground::Shot> {
        self.may_charge(unit)?;
        self.hostile(unit, target, rule::charge_procedure)?;
        if self.troops(target).is_one_man() || self.troops(target).abandoned {
            return refuse!(rule::charge_procedure, "{} needs no charge: just march up", target);
        }
        self.line(unit, target, (self.book.charge_procedure.reach, rule::charge_procedure))
    }

    /// Checks a charge's legs, and that nothing but distance could keep it from its target.
    pub fn attempt_charge(self, unit: UnitId, legs: &[Leg]) -> Asked<ground::Shot> {
        let ([Leg::Charge { target, bearing }]
        | [Leg::Wheel { .. } | Leg::Pivot { .. }, Leg::Charge { target, bearing }]) = *legs
        else {
            return refuse!(rule::charge_procedure, "A charge is one straight run, after a wheel at most");
        };
        let line = self.charge_line(unit, target)?;
        if bearing.abs() > self.book.move_rates.oblique + 0.01 {
            return refuse!(rule::move_rates, "{} cannot charge so far off its front", unit);
        }
        if self.ground.measures()
            && let Some((why, _)) =
                self.march_by_luck(unit, &self.survey(unit, legs)?, Some(Rush::UNBOUNDED), true).stop
        {
            return Err(why.into());
        }
        Ok(line)
    }

    /// Whether a target could fire at a charge, supposing that it has a line when the time comes.
    pub fn could_answer_charge(self, target: UnitId) -> bool {
        let round = self.troops(target).is_gunners().then_some(Round::Canister);
        !self.roster[target].now.replied
            && self.party(target).ready(self.book, self.occasion(round, true)).is_ok()
    }

    pub fn approach(self, line: &ground::Shot) -> Approach {
        let obstacle = line.cover.meets(self.book.move_obstacle.ground);
        Approach { flank: line.flank, downhill: line.rise == Ordering::Less, obstacle }
    }

    /// How far along its route a charger is when the target fires. One that follows nobody is fired on where it stops.
    pub fn pause(self, route: &Route) -> Inches {
        let steps = route.waypoints.iter().map(|point| &point.step);
        let run: Inches =
            steps.map(|step| if let Step::Stretch { inches, .. } = step { *inches } else { 0.0 }).sum();
        if gets_home(route) { (run - self.book.charge_procedure.fire_at).max(0.0) } else { f64::INFINITY }
    }

    /// The route that brings the charger home, or failing that the one straight on.
    fn charge_route(self, charge: &Onset) -> Asked<Route> {
        let (turn, last) = charge.legs.split_at(charge.legs.len().saturating_sub(1));
        let bearing = if let [Leg::Charge { bearing, .. }] = last { *bearing } else { 0.0 };
        let survey = |leg: Leg| self.survey(charge.charger, &[turn, &[leg]].concat());
        let bearings = SWERVES.into_iter().map(|swerve| bearing + swerve);
        let possible = bearings.filter(|bearing| bearing.abs() <= self.book.move_rates.oblique + 0.01);
        for bearing in possible.filter(|_| self.roster[charge.target].is_present()) {
            let route = survey(Leg::Charge { target: charge.target, bearing })?;
            if gets_home(&route) {
                return Ok(route);
            }
        }
        survey(Leg::Go { inches: self.book.charge_distance.inches + f64::from(charge.dash), bearing })
    }
}

impl Referee<'_, '_> {
    pub(super) fn declare_charge(&mut self, charger: UnitId, legs: &[Leg]) -> Asked<()> {
        let look = self.look();
        let line = look.attempt_charge(charger, legs)?;
        let (target, Approach { downhill, obstacle, flank }) = (line.target, look.approach(&line));
        let (party, theirs) = (look.party(charger), *look.troops(target));
        // Nobody can fire to his own rear.
        let can_fire = look.could_answer_charge(target) && !flank;
        let reacts = theirs.is_regiment() && theirs.is_steady();
        self.close_moves();
        let dash = dash(self.book, &party, self.play)?;
        let yell = reacts && self.armies.is_rebel(party.troops.side) && yell(self.book, &party, self.play)?;
        let reach = self.book.charge_distance.inches + f64::from(dash);
        self.tell(EventKind::Test, rule::charge_procedure, || {
            say!(
                "{} charges {}{}, and can go {}",
                charger,
                target,
                if yell { " with the Rebel Yell" } else { "" },
                reach
            )
        });
        let now = &mut self.roster[charger].now;
        (now.moved, now.halted) = (true, true);
        let (legs, awaited) = (legs.to_vec(), can_fire && !reacts);
        self.roster.charge =
            Some(Onset { charger, target, legs, dash, downhill, obstacle, awaited, checked: false });
        self.roster.then([Task::Charge]);
        if !reacts {
            return Ok(());
        }
        self.provoke(
            Provoked {
                unit: target,
                by: charger,
                shown: Reaction::Nothing,
                charged: true,
                charging: false,
                prone: theirs.prone,
                red: theirs.red.is_some(),
                can_fire,
                lie: None,
            },
            yell,
        )
    }

    /// Runs the charger on: to where the target fires, if it means to, and otherwise as far as it can.
    pub(super) fn press_charge(&mut self) -> Asked<()> {
        let Some(charge) = self.roster.charge.take() else { return Ok(()) };
        let Onset { charger, target, .. } = charge;
        if charge.checked || !self.roster[charger].is_present() {
            self.fall_short(charger, "The charge of {} is stopped, and it takes a red marker");
            return Ok(());
        }
        let approach = |flank| Approach { flank, downhill: charge.downhill, obstacle: charge.obstacle };
        let allowance = self.book.charge_distance.inches + f64::from(charge.dash);
        if self.roster[charger].now.spent >= allowance {
            self.fall_short(charger, SHORT);
            return Ok(());
        }
        let route = self.look().charge_route(&charge)?;
        if charge.awaited {
            return self.run_into_fire(charge, &route, allowance);
        }
        let march = self.roll_march(charger, &route, Some(Rush { allowance, ..Rush::UNBOUNDED }))?;
        let arrived = self.charge_on(charger, &route, &march, false)?;
        match march.contact.filter(|_| arrived) {
            Some(flank) => self.melee(charger, target, approach(flank)),
            None => {
                self.fall_short(charger, SHORT);
                Ok(())
            }
        }
    }

    /// The part of a charge that comes before the target's fire.
    fn run_into_fire(&mut self, mut charge: Onset, route: &Route, allowance: Inches) -> Asked<()> {
        let Onset { charger, target, .. } = charge;
        let pause = self.look().pause(route);
        if pause > 0.0 {
            let march = self.roll_march(charger, route, Some(Rush { allowance, pause }))?;
            let spent = march.inches + HAIR < pause;
            self.charge_on(charger, route, &march, true)?;
            if spent {
                self.roster[charger].now.spent = allowance;
            }
            // Any wheel has been made.
            charge.legs.drain(..charge.legs.len().saturating_sub(1));
        }
        self.roster.charge = Some(Onset { awaited: false, ..charge });
        self.roster.then([Task::Reply { unit: target, at: charger }, Task::Charge]);
        Ok(())
    }

    fn charge_on(&mut self, charger: UnitId, route: &Route, march: &March, pauses: bool) -> Asked<bool> {
        self.advance(charger, route, march, rule::charge_distance, |inches, short| match march.contact {
            Some(_) if !short && !pauses => say!("{} charges home over {}", charger, inches),
            _ => say!("{} rushes on {}", charger, inches),
        })
    }

    fn fall_short(&mut self, charger: UnitId, pattern: &'static str) {
        self.mark_red(charger, false);
        if self.roster[charger].is_present() && self.roster[charger].troops.is_steady() {
            self.play.log.effect(rule::charge_short, || say!(pattern, charger));
        }
    }
}

const SHORT: &str = "The charge of {} falls short, and it takes a red marker";

fn gets_home(route: &Route) -> bool {
    route.waypoints.iter().any(|point| matches!(point.step, Step::Contact { .. }))
}
