//! What a move costs, how far along it the dice take a unit, and what it meets on the way.

use super::Look;
use crate::book::rule;
use crate::cover::{IMPASSABLE, OBSTACLES, REDOUBTS, ROUGH};
use crate::guns::Class;
use crate::order::Order;
use crate::procedures::pace::Going;
use crate::troops::{Arm, Troops};
use linstock_core::action::Leg;
use linstock_core::measure::{HAIR, Size, signed};
use linstock_core::route::{Patch, Route, Step, Waypoint};
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{Asked, Halt, Inches, Pose, Refusal, Side, UnitId, Units, refuse, say};
use linstock_field::geometry::distance_to;
use linstock_field::planner::Cut;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    March,
    Tactical,
    /// A charge, counter-charge or pursuit, or a wave's move.
    Charge,
}

/// The most that a move may cost, and the farthest that it is to go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    pub cost: Inches,
    pub inches: Inches,
}

impl Limit {
    pub fn of(cost: Inches) -> Limit {
        Limit { cost, inches: f64::INFINITY }
    }
}

/// A route, priced as far as it can be taken.
#[derive(Clone, Debug, Default)]
pub struct March {
    pub inches: Inches,
    pub cost: Inches,
    /// The steps taken whole, and the share of the next.
    steps: usize,
    share: f64,
    pub going: Going,
    /// The fences and the like that it crosses, and the DPs from them.
    pub crossed: Terrains,
    pub tolls: u8,
    /// The DPs from redoubts.
    pub ditch: u8,
    /// The friends whom it disorders, and how far it goes before the first.
    pub passed: Units,
    pub clear: Option<Inches>,
    /// Enemy generals, snipers and wagons in its path.
    pub met: Units,
    pub contacts: Units,
    /// The enemy troops that stop it.
    pub blocked: Option<UnitId>,
    pub cut: Option<Cut>,
}

/// What is left of a unit's move, for one route.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub dice: u8,
    /// The half moves that it spends on turning, apart from its dice.
    pub halves: u8,
    pub most: Inches,
}

pub fn length(route: &Route) -> Inches {
    route
        .waypoints
        .iter()
        .map(|point| if let Step::Stretch { inches, .. } = point.step { inches } else { 0.0 })
        .sum()
}

fn is_about(step: &Step) -> bool {
    matches!(step, Step::Turn { degrees, on: None, .. } if signed(*degrees).abs() == 180.0)
}

impl Troops {
    /// It goes any way, and turns for nothing.
    pub fn moves_freely(&self) -> bool {
        self.is_skirmishing() || !self.arm.is_unit()
    }

    pub fn is_on_foot(&self) -> bool {
        self.is_foot() || self.arm.is_general()
    }
}

impl March {
    /// The way that it goes, for a piece of this size.
    pub fn path(&self, route: &Route, size: Size) -> Vec<Pose> {
        let mut path = route.path(self.steps);
        let from = path[path.len() - 1];
        let leg = match route.waypoints.get(self.steps).map(|point| &point.step) {
            Some(&Step::Stretch { inches, bearing, .. }) => Leg::Go { inches: inches * self.share, bearing },
            Some(&Step::Turn { degrees, on: Some(on), .. }) => {
                Leg::Wheel { degrees: degrees * self.share, on }
            }
            Some(&Step::Turn { degrees, .. }) => Leg::Pivot { degrees: degrees * self.share },
            _ => return path,
        };
        path.extend((self.share > 0.0).then(|| linstock_field::after(from, size, &leg)));
        path
    }
}

impl Look<'_> {
    /// Checks that it has any of its move left.
    pub fn may_move(&self, unit: UnitId) -> Result<(), Refusal> {
        self.able(unit)?;
        match self.roster[unit].now {
            now if now.charged => refuse!(rule::charge_steps, "{} has charged, and that was its move", unit),
            now if now.halves >= 2 => refuse!(rule::move_dice, "{} has used all its move", unit),
            _ => Ok(()),
        }
    }

    /// Checks that it may still go somewhere, or turn.
    pub fn may_march(&self, unit: UnitId) -> Result<(), Refusal> {
        self.may_move(unit)?;
        match &self.roster[unit] {
            piece if piece.prone => refuse!(rule::move_manoeuvre, "{} must get up to move", unit),
            piece if piece.now.marched => {
                refuse!(rule::move_dice, "{} has had its one march this turn", unit)
            }
            _ => Ok(()),
        }
    }

    /// `spare` is the half moves that it keeps for a change at the end.
    pub fn allowance(&self, unit: UnitId, route: &Route, spare: u8) -> Result<Allowance, Refusal> {
        let (troops, piece, book) = (self.bare(unit), &self.roster[unit], self.book());
        if troops.arm.is_general() {
            return Ok(Allowance { dice: 0, halves: 2, most: book.cmd_generals.ride });
        }
        let abouts =
            route.waypoints.iter().filter(|point| is_about(&point.step) && !troops.moves_freely()).count();
        let halves = if troops.is_unlimbered() { 2 } else { abouts.min(3) as u8 };
        let Some(left) = 2u8.checked_sub(piece.now.halves + spare + halves) else {
            let why = if troops.is_unlimbered() {
                "To turn or push its guns takes all the move of {}"
            } else {
                "{} has not half a move left to face about in"
            };
            return refuse!(rule::move_manoeuvre, why, unit);
        };
        let pushed = length(route) > 0.0
            || route.waypoints.iter().any(|point| matches!(point.step, Step::Turn { on: Some(_), .. }));
        if troops.is_unlimbered() && pushed && troops.battery.class(book) != Class::Field {
            return refuse!(rule::gun_mobility, "{} is too heavy to push by hand", unit);
        }
        let dice = if troops.is_unlimbered() {
            pushed.into()
        } else {
            left.min(2 - u8::from(piece.private.cautious))
        };
        Ok(Allowance { dice, halves, most: f64::from(dice) * troops.spread(book)[2] })
    }

    pub fn price(&self, unit: UnitId, route: &Route, gait: Gait, limit: Limit) -> Asked<March> {
        let troops = self.bare(unit);
        let march = March { going: Going { rough: false, road: true }, ..March::default() };
        let swivels = troops.is_unlimbered() && length(route) == 0.0;
        let mut reckoning = Reckoning { look: *self, unit, troops, gait, limit, swivels, march };
        for waypoint in &route.waypoints {
            match reckoning.take(waypoint) {
                Ok(()) => reckoning.march.steps += 1,
                Err(Halt::Refused(why)) => {
                    let over = (reckoning.march.cost - limit.cost).max(0.0);
                    reckoning.march.cut =
                        Some(Cut { gone: (reckoning.march.inches - over).max(0.0), why: *why });
                    break;
                }
                Err(halt) => return Err(halt),
            }
        }
        Ok(reckoning.march)
    }
}

/// A route, part priced.
struct Reckoning<'a> {
    look: Look<'a>,
    unit: UnitId,
    troops: Troops,
    gait: Gait,
    limit: Limit,
    /// Guns are turning where they stand.
    swivels: bool,
    march: March,
}

impl Reckoning<'_> {
    fn too_far(&self) -> Halt {
        let (rule, words) = match self.gait {
            Gait::Charge => (rule::charge_steps, "{} can charge {} at most"),
            Gait::Tactical => (rule::move_tactical, "A tactical march takes {} {} at most"),
            Gait::March if self.troops.arm.is_general() => (rule::cmd_generals, "{} rides {} at most"),
            Gait::March => (rule::move_dice, "The best dice would move {} only {} now"),
        };
        Refusal::new(rule, say!(words, self.unit, self.limit.cost)).into()
    }

    /// Pays for a step that can be taken in part.
    fn pay(&mut self, cost: Inches, inches: Inches) -> Asked<()> {
        let march = &mut self.march;
        let share = |left: Inches, whole: Inches| {
            if whole <= left + HAIR { 1.0 } else { (left / whole).clamp(0.0, 1.0) }
        };
        let share = share(self.limit.cost - march.cost, cost).min(if inches > 0.0 {
            share(self.limit.inches - march.inches, inches)
        } else {
            1.0
        });
        march.inches += inches * share;
        // A turn that is too dear counts in full, so that the planner leaves enough for it.
        march.cost += if inches > 0.0 { cost * share } else { cost };
        if share < 1.0 {
            march.share = share;
            return Err(self.too_far());
        }
        Ok(())
    }

    fn obstacle(&mut self, kind: Terrain) -> Asked<()> {
        let going = &self.look.book().ground_move;
        self.pay(going.obstacle, 0.0)?;
        self.march.crossed = self.march.crossed.with(kind);
        self.march.tolls =
            self.march.tolls.saturating_add(if self.troops.moves_freely() { 0 } else { going.dps });
        Ok(())
    }

    fn redoubt(&mut self, kind: Terrain, pose: Pose) -> Asked<()> {
        let (look, terrain) = (self.look, &self.look.armies.scenario.terrain);
        let works = look
            .armies
            .works
            .iter()
            .map(|works| &terrain[usize::from(works.0)])
            .enumerate()
            .filter(|it| it.1.kind == kind);
        let distances =
            works.map(|(nth, feature)| (distance_to(&feature.points, feature.figure, pose.at()), nth));
        let nearest = match look.ground.measures() {
            true => distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|nearest| nearest.1),
            false => look.works_at(self.unit, Terrains::of(&[kind]))?,
        };
        let dps = nearest
            .and_then(|nth| look.roster.works[nth])
            .map_or(0, |works| works.strength.rampart(look.book()).dps);
        self.march.ditch = self.march.ditch.saturating_add(dps);
        Ok(())
    }

    fn building(&self, feature: u16) -> Asked<()> {
        let (look, unit) = (self.look, self.unit);
        if !self.troops.is_on_foot() {
            return refuse!(rule::ground_move, "{} cannot go into a building", unit);
        }
        let mut others =
            Side::BOTH.into_iter().flat_map(|side| look.units(side)).filter(|&other| other != unit);
        let inside = |&other: &UnitId| {
            look.ground.standing_in(other).is_ok_and(|it| it.iter().any(|patch| patch.feature == feature))
        };
        match others.find(|other| {
            look.ground.measures() && self.gait != Gait::Charge && self.troops.arm.is_unit() && inside(other)
        }) {
            Some(other) => refuse!(
                rule::ground_move,
                "{} holds that building, and there is room for only one unit",
                other
            ),
            None => Ok(()),
        }
    }

    fn pass(&mut self, friend: UnitId) {
        let (other, profile) = (self.look.bare(friend), self.look.armies.profile(friend));
        let formed = |troops: &Troops| troops.is_formed() || troops.is_limbered();
        let limbers = other.is_unlimbered() && profile.limbers && self.troops.arm.is_unit();
        if (limbers || (formed(&other) && formed(&self.troops)))
            && self.look.roster[friend].is_present()
            && !self.march.passed.contains(&friend)
        {
            self.march.passed.push(friend);
            self.march.clear.get_or_insert(self.march.inches);
        }
    }

    fn near(&self, enemy: UnitId, berth: Inches) -> Asked<()> {
        let (book, unit) = (self.look.book(), self.unit);
        let (rule, why) = match self.gait {
            _ if self.troops.arm.is_general() => return Ok(()),
            Gait::Charge => return Ok(()),
            Gait::Tactical if berth == book.move_tactical_limits.berth => {
                (rule::move_tactical_limits, "On a tactical march {} must keep over {} from {}")
            }
            _ if berth == book.move_manoeuvre.berth => {
                (rule::move_manoeuvre, "Unless it charges, {} must keep {} from {}")
            }
            _ if berth == book.cmd_orders.close
                && matches!(self.look.order_of(unit), Some(Order::Move(_))) =>
            {
                (rule::cmd_orders, "Under a Move order {} halts {} from {}")
            }
            _ => return Ok(()),
        };
        refuse!(rule, why, unit, berth, enemy)
    }

    fn take(&mut self, waypoint: &Waypoint) -> Asked<()> {
        let (look, unit, book, troops) = (self.look, self.unit, self.look.book(), self.troops);
        match waypoint.step {
            Step::Stretch { inches, bearing, ref within, on_road } => {
                let rough = !on_road && within.iter().any(|patch| ROUGH.has(patch.kind));
                let crabs = !troops.moves_freely()
                    && self.gait != Gait::Charge
                    && signed(bearing).abs() > book.move_manoeuvre.oblique + 0.02;
                let rate = if rough && !troops.is_on_foot() { book.ground_move.slow } else { 1.0 }
                    * if crabs { 2.0 } else { 1.0 };
                let before = self.march.inches;
                let paid = self.pay(inches * rate, inches);
                if self.march.inches > before {
                    self.march.going = Going {
                        rough: self.march.going.rough || rough,
                        road: self.march.going.road && on_road,
                    };
                }
                paid
            }
            Step::Turn { .. } if troops.moves_freely() || is_about(&waypoint.step) => Ok(()),
            Step::Turn { on: None, .. } if self.swivels => Ok(()),
            Step::Turn { degrees, on_road, .. } => {
                self.march.going.road &= on_road;
                self.pay(troops.shape(book).outline().width * degrees.abs().to_radians(), 0.0)
            }
            Step::Cross { kind, by: None, .. } if IMPASSABLE.has(kind) => {
                refuse!(rule::ground_move, "{} can cross the river only by a bridge or ford", unit)
            }
            Step::Meet { enemy } if look.armies.arm(enemy).is_unit() => {
                self.march.blocked = Some(enemy);
                refuse!(rule::move_manoeuvre, "{} is in the way of {}", enemy, unit)
            }
            Step::Edge => refuse!(rule::move_manoeuvre, "{} cannot march off the table", unit),
            Step::Near { enemy, berth } => self.near(enemy, berth),
            _ if troops.arm.is_general() => Ok(()),
            Step::Meet { enemy } => {
                self.march.met.extend((!self.march.met.contains(&enemy)).then_some(enemy));
                Ok(())
            }
            Step::Enter { patch, .. } if patch.kind == Terrain::Building => self.building(patch.feature),
            Step::Enter { on_road: true, .. }
            | Step::Cross { on_road: true, .. }
            | Step::Cross { by: Some(_), .. } => Ok(()),
            Step::Enter { patch: Patch { kind, .. }, .. } | Step::Cross { kind, .. } => match kind {
                _ if OBSTACLES.has(kind) => self.obstacle(kind),
                _ if REDOUBTS.has(kind) && troops.arm != Arm::Wagon => self.redoubt(kind, waypoint.pose),
                _ => Ok(()),
            },
            Step::Pass { friend } => {
                self.pass(friend);
                Ok(())
            }
            Step::Contact { .. } if self.limit.inches.is_finite() => Err(self.too_far()),
            Step::Contact { enemy, .. } => {
                self.march.contacts.push(enemy);
                Ok(())
            }
            Step::Astray { target, no_room: true } => {
                refuse!(rule::charge_steps, "There is no room for {} against {}", unit, target)
            }
            Step::Astray { target, .. } => {
                let (angle, rule) = troops.veer(book);
                refuse!(rule, "{} would miss {}: it can veer only {}°", unit, target, angle.to_string())
            }
            Step::Contour { .. } | Step::Change { .. } => Ok(()),
        }
    }
}
