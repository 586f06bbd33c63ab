//! What a move costs, and what it does to the troops who make it and to those whom they pass.

use super::{Look, Referee};
use crate::book::rule;
use crate::kinds::Arm;
use crate::roster::{Bidding, Mark};
use crate::troops::{Formation, IMPASSABLE, State, Troops};
use linstock_core::action::{Hand, Leg};
use linstock_core::ground::{Crowded, Heading};
use linstock_core::measure::{HAIR, signed};
use linstock_core::route::{Patch, Route, Step};
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{Asked, Degrees, Inches, Pose, Refusal, RuleId, Text, UnitId, Units, refuse, say};
use linstock_field::planner::Cut;

pub const MOUNT: &str = "mount";
pub const DISMOUNT: &str = "dismount";
/// No move needs more.
const MOST_LEGS: usize = 24;
/// Forgives the rounding of an angle.
const SLIVER: Degrees = 0.02;
/// How far inside a limit troops halt, so that rounding does not leave them outside it.
pub const MARGIN: Inches = 0.05;

/// The limits on a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    /// One move, keeping clear of the enemy.
    Walk,
    /// The same, or a march move if it comes to more.
    Brisk,
    /// A march move, however short.
    March,
    /// One move, into contact.
    Charge,
    /// Into contact, whatever the ground costs.
    Close,
}

#[derive(Clone, Debug)]
pub struct March {
    /// In moves, of which it may have `limit`.
    pub spent: f64,
    pub limit: f64,
    /// As far as is legal.
    pub path: Vec<Pose>,
    pub cut: Option<Cut>,
    pub state: State,
    pub forward: bool,
    /// The ground that disorders it; and whether it crosses an obstacle to attack.
    pub rough: Option<Terrain>,
    pub storms: bool,
    /// The friends that it goes through, the enemy commanders that it rides over, and the troops that it strikes.
    pub passed: Units,
    pub overrun: Units,
    pub struck: Units,
}

impl March {
    pub fn is_march(&self) -> bool {
        self.spent > 1.0 + HAIR
    }

    pub fn end(&self) -> Pose {
        self.path.last().copied().unwrap_or_default()
    }
}

fn is_forward(degrees: Degrees, on: Hand) -> bool {
    (degrees >= 0.0) == (on == Hand::Right)
}

/// A route being priced, step by step.
struct Pricing<'a> {
    look: Look<'a>,
    unit: UnitId,
    gait: Gait,
    troops: Troops,
    march: March,
    gone: Inches,
    /// An enemy too near for a march move, once that has been looked into.
    near: Option<Option<UnitId>>,
}

impl Pricing<'_> {
    fn rate(&self) -> Inches {
        self.look.book().inches(self.troops.rate(self.look.book()))
    }

    /// Raises the limit to that of a march move, or says why not.
    fn try_marching(&mut self) -> Asked<Option<Refusal>> {
        let (look, book) = (self.look, self.look.book());
        let berth = book.inches(book.move_march.berth);
        if self.near.is_none() {
            self.near = Some(
                look.ground.near(self.unit, berth - 2.0 * HAIR, &look.enemies(self.unit))?.first().copied(),
            );
        }
        let why = |enemy| {
            Refusal::new(rule::move_march, say!("{} cannot march within {} of {}", self.unit, berth, enemy))
        };
        let refusal = self.near.flatten().map(why);
        self.march.limit = if refusal.is_some() { 1.0 } else { self.troops.marches(book) };
        Ok(refusal)
    }

    /// Pays so many moves. If it cannot, gives the share of them that it could, and why.
    fn pay(&mut self, moves: f64) -> Asked<Option<(f64, Refusal)>> {
        let slack = HAIR / self.rate().max(1.0);
        let over = |march: &March| march.spent + moves > march.limit + slack;
        let barred = if over(&self.march) && self.gait == Gait::Brisk { self.try_marching()? } else { None };
        if !over(&self.march) {
            self.march.spent += moves;
            return Ok(None);
        }
        let (share, most) =
            ((self.march.limit - self.march.spent).max(0.0) / moves, self.rate() * self.march.limit);
        let rule = if self.march.limit > 1.0 { rule::move_march } else { rule::move_rates };
        self.march.spent = self.march.spent.max(self.march.limit);
        Ok(Some((
            share,
            barred.unwrap_or_else(|| Refusal::new(rule, say!("{} has a move of only {}", self.unit, most))),
        )))
    }

    fn disorder(&mut self, ground: Terrain) {
        if self.troops.state.is_ordered() {
            (self.troops.state, self.march.rough) = (self.troops.state.disordered(), Some(ground));
        }
    }

    /// What an inch of such ground costs.
    fn going(&mut self, within: &[Patch], on_road: bool) -> Result<f64, Refusal> {
        let (classes, arm) = (&self.look.book().terrain_classes, self.troops.arm());
        let first = |class: Terrains| within.iter().map(|patch| patch.kind).find(|&kind| class.has(kind));
        match (first(classes.difficult), first(classes.rough)) {
            (None, None) => return Ok(1.0),
            _ if on_road && self.troops.state.formation.travels() => return Ok(1.0),
            (Some(kind), _) if arm == Arm::Guns && !on_road => {
                return refuse!(
                    rule::terrain_classes,
                    "Guns cannot move in the {} but by road",
                    kind.words()
                );
            }
            (Some(kind), _) => self.disorder(kind),
            (None, Some(kind)) if arm == Arm::Horse => self.disorder(kind),
            (None, Some(_)) => {}
        }
        Ok(classes.cost)
    }

    fn cross(&mut self, kind: Terrain, by: Option<Terrain>, on_road: bool) -> f64 {
        let book = self.look.book();
        let obstacle = kind == Terrain::River || book.terrain_classes.obstacles.has(kind);
        if !obstacle || (self.troops.state.formation.travels() && (on_road || by == Some(Terrain::Bridge))) {
            return 0.0;
        }
        match self.gait {
            Gait::Charge | Gait::Close => self.march.storms = true,
            _ => self.disorder(by.unwrap_or(kind)),
        }
        book.inches(book.terrain_classes.crossing) / self.rate()
    }

    fn turn(&self, degrees: Degrees, on: Option<Hand>) -> f64 {
        let book = self.look.book();
        let arc = degrees.abs().to_radians() * self.troops.shape(book).outline().width / self.rate();
        match on {
            Some(on) if is_forward(degrees, on) => arc,
            Some(_) => arc * book.cmd_orders.awkward,
            None if degrees.abs() >= 180.0 - SLIVER || self.rate() == 0.0 => book.move_formations.change,
            // One wing goes backward.
            None => arc * book.cmd_orders.awkward / 2.0,
        }
    }

    /// What a step costs, in moves.
    fn cost(&mut self, step: &Step) -> Result<f64, Refusal> {
        let (look, book, unit) = (self.look, self.look.book(), self.unit);
        match *step {
            Step::Stretch { .. } | Step::Turn { on: Some(_), .. } if self.rate() == 0.0 => {
                return refuse!(rule::type_guns_move, "{} is too heavy to move without limbering", unit);
            }
            Step::Stretch { inches, bearing, ref within, on_road } => {
                let forward = signed(bearing).abs() <= book.cmd_orders.incline + SLIVER;
                let easy = forward || matches!(self.gait, Gait::Charge | Gait::Close);
                self.march.forward |= forward && inches > HAIR;
                let awkward = if easy { 1.0 } else { book.cmd_orders.awkward };
                return Ok(inches * awkward * self.going(within, on_road)? / self.rate());
            }
            Step::Enter { patch, on_road } => drop(self.going(&[patch], on_road)?),
            Step::Cross { kind, by, on_road } => return Ok(self.cross(kind, by, on_road)),
            Step::Turn { degrees, on, .. } => return Ok(self.turn(degrees, on)),
            Step::Change { ref to } => {
                self.troops = look.armies.troops(unit, look.reformed(unit, self.troops.state, to)?);
                return Ok(book.move_formations.change);
            }
            Step::Pass { friend }
                if !look.armies.is_commander(friend) && look.roster[friend].is_present() =>
            {
                self.march.passed.push(friend)
            }
            Step::Meet { enemy } => self.march.overrun.push(enemy),
            Step::Contact { enemy, .. } => self.march.struck.push(enemy),
            Step::Astray { target, no_room: true } => self.march.struck.push(target),
            Step::Astray { target, .. } => {
                return refuse!(rule::charge_check, "{} has no way in at {}", unit, target);
            }
            Step::Near { .. } if matches!(self.gait, Gait::Charge | Gait::Close) => {}
            Step::Near { enemy, berth } if berth <= book.inches(book.move_rates.berth) => {
                return refuse!(
                    rule::move_rates,
                    "{} can go within {} of {} only to attack",
                    unit,
                    berth,
                    enemy
                );
            }
            Step::Near { enemy, berth } if self.march.is_march() || self.gait == Gait::March => {
                return refuse!(rule::move_march, "{} cannot march within {} of {}", unit, berth, enemy);
            }
            Step::Near { enemy, .. } => (self.near, self.march.limit) = (Some(Some(enemy)), 1.0),
            Step::Pass { .. } | Step::Contour { .. } | Step::Edge => {}
        }
        Ok(0.0)
    }

    /// Takes a step, or as great a share of it as it can.
    fn take(&mut self, step: &Step) -> Asked<Option<(f64, Refusal)>> {
        match self.look.bar(self.unit, step).map_or_else(|| self.cost(step), Err) {
            Ok(moves) => self.pay(moves),
            Err(why) => Ok(Some((0.0, why))),
        }
    }
}

impl Look<'_> {
    /// Why no piece at all could take a step.
    pub(super) fn bar(&self, unit: UnitId, step: &Step) -> Option<Refusal> {
        let (rule, why) = match *step {
            Step::Edge => (rule::move_rates, Crowded::OffTable.why(unit)),
            Step::Cross { kind, by: None, .. } if IMPASSABLE.has(kind) => {
                (rule::terrain_classes, say!("{} can cross the river only by a ford or a bridge", unit))
            }
            Step::Meet { enemy } if !self.armies.is_commander(enemy) => {
                (rule::move_rates, say!("{} is in the way of {}", enemy, unit))
            }
            _ => return None,
        };
        Some(Refusal::new(rule, why))
    }

    /// The state that a change of formation leaves a unit in.
    pub fn reformed(&self, unit: UnitId, state: State, to: &str) -> Result<State, Refusal> {
        let formation = Formation::ALL.into_iter().find(|formation| formation.id() == to);
        let after = match (formation, to) {
            (Some(Formation::Skirmish), _) if state.is_disordered() => {
                return refuse!(
                    rule::status_skirmishing,
                    "{} must recover its order before it can skirmish",
                    unit
                );
            }
            (Some(formation), _) => State { formation, ..state },
            (None, MOUNT | DISMOUNT) if self.armies.profile(unit).afoot.is_none() => {
                return refuse!(rule::code_dragoons, "{} is no regiment of dragoons", unit);
            }
            (None, MOUNT) if self.roster[unit].horseless => {
                return refuse!(rule::code_dragoons_flee, "{} fled on foot, and has lost its horses", unit);
            }
            (None, MOUNT | DISMOUNT) => State { afoot: to == DISMOUNT, ..state },
            (None, _) => {
                return Err(Refusal::malformed(
                    "A change is to line, column, skirmish or limbered, or to mount or dismount",
                ));
            }
        };
        after.formation.suits(self.armies.troops(unit, after).kind)?;
        if after == state {
            refuse!(rule::move_formations, "That would be no change for {}", unit)
        } else {
            Ok(after)
        }
    }

    /// The order that a move needs, if it is no march move.
    pub fn bidding(&self, legs: &[Leg]) -> Result<Bidding, Refusal> {
        let (orders, mut wheeled) = (&self.book().cmd_orders, 0.0);
        let forward = |leg: &Leg| match *leg {
            Leg::Go { bearing, .. } => signed(bearing).abs() <= orders.incline + SLIVER,
            Leg::Wheel { degrees, on } => {
                wheeled += degrees.abs();
                is_forward(degrees, on) && wheeled <= orders.wheel + SLIVER
            }
            _ => false,
        };
        match legs {
            _ if !(1..=MOST_LEGS).contains(&legs.len()) || !legs.iter().all(Leg::is_sane) => Err(
                Refusal::malformed("A move has from 1 to 24 legs, each of a distance that fits on a table"),
            ),
            [Leg::Charge { .. }] => Ok(Bidding::Charge),
            _ if legs.iter().any(|leg| leg.target().is_some()) => {
                refuse!(rule::charge_check, "A charge goes straight from where the unit stands")
            }
            _ if legs.iter().all(forward) => Ok(Bidding::Advance),
            _ => Ok(Bidding::Manoeuvre),
        }
    }

    pub fn price(&self, unit: UnitId, route: &Route, gait: Gait) -> Asked<March> {
        let (troops, limit) = (self.troops(unit), if gait == Gait::Close { f64::INFINITY } else { 1.0 });
        let march = March {
            spent: 0.0,
            limit,
            path: Vec::new(),
            cut: None,
            state: troops.state,
            forward: false,
            rough: None,
            storms: false,
            passed: Units::new(),
            overrun: Units::new(),
            struck: Units::new(),
        };
        let mut pricing = Pricing { look: *self, unit, gait, troops, march, gone: 0.0, near: None };
        let mut stop =
            if gait == Gait::March { pricing.try_marching()?.map(|why| (0, 0.0, why)) } else { None };
        for (nth, waypoint) in route.waypoints.iter().enumerate() {
            if stop.is_some() {
                break;
            }
            let inches = if let Step::Stretch { inches, .. } = waypoint.step { inches } else { 0.0 };
            stop = pricing.take(&waypoint.step)?.map(|(share, why)| (nth, inches * share, why));
            pricing.gone += stop.as_ref().map_or(inches, |stop| stop.1);
        }
        let Pricing { march, troops, gone, .. } = pricing;
        let path = stop.as_ref().map_or_else(|| route.path(usize::MAX), |stop| route.cut(stop.0, stop.1));
        Ok(March { path, cut: stop.map(|(.., why)| Cut { gone, why }), state: troops.state, ..march })
    }

    pub fn survey(&self, unit: UnitId, legs: &[Leg], gait: Gait) -> Asked<March> {
        let mut state = self.roster[unit].state;
        let route = self.ground.survey(unit, legs, &mut |to| {
            state = self.reformed(unit, state, to).unwrap_or(state);
            self.armies.shape(unit, state)
        })?;
        self.price(unit, &route, gait)
    }

    /// Whether passing through a friend would disorder them both.
    pub fn jostles(&self, unit: UnitId, friend: UnitId) -> bool {
        !self.troops(unit).is_open() && !self.troops(friend).is_open()
    }
}

impl Referee<'_, '_> {
    pub(super) fn pass_through(&mut self, unit: UnitId, friend: UnitId) {
        if self.look().jostles(unit, friend) {
            for each in [unit, friend] {
                self.disorder(each, rule::move_through, || {
                    say!("{} is disordered as {} goes through {}", each, unit, friend)
                });
            }
        }
    }

    /// Logs a move that has been made, and applies all that follows from it.
    pub(super) fn arrive_by(
        &mut self,
        unit: UnitId,
        march: March,
        rule: RuleId,
        text: impl FnOnce() -> Text,
    ) -> Asked<()> {
        self.roster[unit].state = march.state;
        self.play.log.cite(rule::move_one_rate);
        if self.look().troops(unit).is_unlimbered() && march.forward {
            self.play.log.cite(rule::type_guns_move);
        }
        for (mark, applies) in [(Mark::Forward, march.forward), (Mark::Stormed, march.storms)] {
            if applies {
                self.mark(unit, mark);
            }
        }
        self.moved(rule, unit, march.path, text);
        if let Some(ground) = march.rough {
            self.play
                .log
                .effect(rule::terrain_classes, || say!("{} is disordered by the {}", unit, ground.words()));
        }
        march.passed.into_iter().for_each(|friend| self.pass_through(unit, friend));
        march.overrun.into_iter().try_for_each(|leader| self.escape(leader))
    }

    /// Takes a unit forward by itself, at most `inches`, and no nearer than `short` to the enemy that it makes for.
    pub(super) fn press(
        &mut self,
        unit: UnitId,
        (toward, inches, short): (Option<UnitId>, Inches, Inches),
        rule: RuleId,
        text: impl Fn() -> Text,
    ) -> Asked<()> {
        let (look, wheel) = (self.look(), self.book().cmd_orders.wheel);
        let shape = look.shape(unit);
        let go = |wheel| {
            look.ground.survey(
                unit,
                &look.ground.head_for(unit, &Heading { toward, wheel, inches, short }),
                &mut |_| shape,
            )
        };
        let planned = || {
            let route = go(wheel)?;
            let march = look.price(unit, &route, Gait::Walk)?;
            if march.cut.is_some() && march.path.len() < 2 { go(0.0) } else { Ok(route) }
        };
        let mut march = look.price(unit, &look.ground.way(unit, &text, inches, &planned)?, Gait::Walk)?;
        march.path = self.ground.halt(unit, march.path, shape, IMPASSABLE);
        march.path.dedup();
        if march.path.len() < 2 && self.ground.measures() {
            return Ok(());
        }
        self.arrive_by(unit, march, rule, text)
    }

    pub(super) fn full_move(&self, unit: UnitId) -> Inches {
        self.book().inches(self.look().troops(unit).rate(self.book()))
    }

    /// As near to the enemy as troops may go without attacking.
    pub(super) fn berth(&self) -> Inches {
        self.book().inches(self.book().move_rates.berth) + MARGIN
    }
}
