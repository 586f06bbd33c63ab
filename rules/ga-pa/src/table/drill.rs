//! The movement rules as the planner asks for them, and the moves of a group that keeps its places.

use crate::battle::Field;
use crate::book::rule;
use crate::roster::{Bidding, Choice};
use crate::troops::IMPASSABLE;
use crate::turn::Look;
use crate::turn::march::Gait;
use linstock_core::action::{Action, Hand, Leg, Move};
use linstock_core::log::Log;
use linstock_core::measure::signed;
use linstock_core::route::{Route, Step};
use linstock_core::{Degrees, Halt, Inches, Point, Refusal, UnitId, say};
use linstock_field::planner::{Drill, Judgement, Manner, Short};
use linstock_field::{Map, after};

/// The inches that a player would give up to keep an order simple, or a unit in good order.
const HARD: Inches = 0.5;
const DISORDER: Inches = 1.5;
/// Less than these is no move and no wheel.
const LEAST: Inches = 0.02;
const LEAST_WHEEL: Degrees = 0.5;
/// How often the search for the longest legal move halves its doubt.
const HALVINGS: usize = 7;

pub struct Drilled<'a> {
    pub look: Look<'a>,
    /// The gait of a plain advance.
    pub gait: Gait,
}

impl Drill for Drilled<'_> {
    fn manner(&self, unit: UnitId) -> Manner {
        let (troops, free) = (self.look.troops(unit), self.look.armies.is_commander(unit));
        let (wheels, roads) = (troops.rate(self.look.book()) > 0, troops.state.formation.travels());
        Manner { free, oblique: 180.0, wheels, roads, barred: IMPASSABLE }
    }

    fn judge(&self, unit: UnitId, route: &Route) -> Judgement {
        let look = self.look;
        if look.armies.is_commander(unit) {
            return Judgement { penalty: 0.0, cut: look.ride_cut(unit, route) };
        }
        let leg = |step: &Step| match *step {
            Step::Stretch { inches, bearing, .. } => Some(Leg::Go { inches, bearing }),
            Step::Turn { degrees, on: Some(on), .. } => Some(Leg::Wheel { degrees, on }),
            Step::Turn { degrees, .. } => Some(Leg::Pivot { degrees }),
            _ => None,
        };
        let legs: Vec<Leg> = route.waypoints.iter().filter_map(|waypoint| leg(&waypoint.step)).collect();
        let simple = look.bidding(&legs) == Ok(Bidding::Advance);
        look.price(unit, route, if simple { self.gait } else { Gait::Walk }).map_or(
            Judgement::default(),
            |march| {
                let jostles = march.passed.iter().any(|&friend| look.jostles(unit, friend));
                Judgement {
                    penalty: if simple { 0.0 } else { HARD } + if jostles { DISORDER } else { 0.0 },
                    cut: march.cut,
                }
            },
        )
    }
}

pub fn excuse(unit: UnitId, short: Short) -> Refusal {
    match short {
        Short::Refused(why) => why,
        Short::Crowded(crowded) => Refusal::new(rule::move_through, crowded.why(unit)),
        Short::Bearing => Refusal::new(rule::move_rates, say!("{} can find no way there", unit)),
    }
}

pub fn wheel(degrees: Degrees) -> Option<Leg> {
    let (degrees, on) =
        ((degrees * 100.0).trunc() / 100.0, if degrees > 0.0 { Hand::Right } else { Hand::Left });
    (degrees.abs() >= LEAST_WHEEL).then_some(Leg::Wheel { degrees, on })
}

pub fn go(inches: Inches, bearing: Degrees) -> Option<Leg> {
    (inches >= LEAST).then(|| Leg::Go {
        inches: (inches * 1000.0).floor() / 1000.0,
        bearing: (bearing * 100.0).round() / 100.0,
    })
}

/// A move of a whole group: a wheel on its inner front corner, and then a shift.
#[derive(Clone, Copy)]
pub struct Evolution<'a> {
    pub map: &'a Map,
    pub units: &'a [UnitId],
    pub turn: Degrees,
    pub shift: Point,
}

impl Evolution<'_> {
    fn pivot(&self) -> Point {
        let (first, hand) = (self.map.rect(self.units[0]), self.turn.signum());
        let corners = self
            .units
            .iter()
            .flat_map(|&unit| self.map.rect(unit).corners())
            .map(|corner| first.local(corner));
        let (out, front) =
            corners.fold((f64::MIN, f64::MIN), |(out, front), it| (out.max(hand * it.x), front.max(it.y)));
        first.world(hand * out, front)
    }

    /// Where the wheel alone would take a point.
    pub fn swung(&self, point: Point) -> Point {
        self.pivot() + (point - self.pivot()).turned(self.turn)
    }

    fn moves(&self) -> Vec<Move> {
        let step = |&unit: &UnitId| {
            let (pose, size, wheel) = (self.map.pose(unit), self.map.shape(unit).outline(), wheel(self.turn));
            let turned = wheel.as_ref().map_or(pose, |leg| after(pose, size, leg));
            let way =
                if wheel.is_some() { self.swung(pose.at()) } else { pose.at() } + self.shift - turned.at();
            let legs: Vec<Leg> =
                wheel.into_iter().chain(go(way.length(), signed(way.bearing() - turned.facing()))).collect();
            (!legs.is_empty()).then_some(Move { unit, legs })
        };
        self.units.iter().filter_map(step).collect()
    }
}

impl Field {
    /// The gait of a plain advance, in the decision in hand.
    pub fn gait(&self) -> Gait {
        if matches!(self.roster.choice(), Some(Choice::Free(_))) { Gait::Walk } else { Gait::Brisk }
    }

    /// As much of an evolution as is legal, and why no more is. The shift is given up before the wheel.
    pub fn evolve(&self, whole: Evolution) -> (Option<Action>, Option<Halt>) {
        let side = self.armies.side(whole.units[0]);
        let tried = |it: Evolution| {
            let action = Action::Move { moves: it.moves() };
            self.after(side, &action, &mut Log::silent()).map(|_| action)
        };
        let why = match tried(whole) {
            Ok(action) => return (Some(action), None),
            Err(why) => why,
        };
        let most = |part: &dyn Fn(f64) -> (Degrees, Point)| {
            let (mut low, mut high, mut best) = (0.0, 1.0, None);
            for _ in 0..HALVINGS {
                let share = (low + high) / 2.0;
                let (turn, shift) = part(share);
                match tried(Evolution { turn, shift, ..whole }) {
                    Ok(action) => (low, best) = (share, Some(action)),
                    Err(_) => high = share,
                }
            }
            best
        };
        let shorter = || most(&|share| (whole.turn, whole.shift * share));
        let turned = || most(&|share| (whole.turn * share, Point::default()));
        (shorter().or_else(|| wheel(whole.turn).and_then(|_| turned())), Some(why))
    }

    /// An advance of one move, or as much of it as all of these can make.
    pub fn straight_on(&self, look: Look, units: &[UnitId]) -> Option<Action> {
        let (map, rate) =
            (self.table.map.as_ref()?, units.iter().map(|&unit| look.troops(unit).rate(look.book())).min()?);
        let shift = map.rect(units[0]).ahead * look.book().inches(rate);
        (rate > 0).then(|| self.evolve(Evolution { map, units, turn: 0.0, shift }).0)?
    }

    /// A commander's ride to join a unit, or as far toward it as he can go.
    pub fn ride_to(&self, look: Look, leader: UnitId, unit: UnitId) -> Option<Action> {
        let plan = self.table.map.as_ref()?.plan_join(leader, unit, &Drilled { look, gait: Gait::Walk });
        Some(Action::march(leader, plan.legs)).filter(|action| self.allows(self.armies.side(leader), action))
    }
}
