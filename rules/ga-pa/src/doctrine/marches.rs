//! From what a group is wanted to do to an order that the rules accept.

use super::Staff;
use super::schemes::{Intent, Scheme};
use crate::roster::Choice;
use crate::table::choices::order;
use crate::table::drill::{Drilled, Evolution, go, wheel};
use crate::troops::IMPASSABLE;
use crate::turn::Look;
use crate::turn::march::{DISMOUNT, Gait, MARGIN};
use crate::turn::orders::HOLD;
use linstock_core::action::{Action, Leg, Move};
use linstock_core::measure::signed;
use linstock_core::{Degrees, Inches, Point, UnitId};
use linstock_field::planner::Goal;
use linstock_field::{Map, Rect, after};

/// A line this far off its way stops to wheel.
const ASKEW: Degrees = 50.0;
/// A way this near to straight ahead is taken as straight.
const NEARLY: Degrees = 8.0;
/// Units pick their own enemy from so many moves off.
const CLOSING_IN: f64 = 1.5;
/// An enemy straight ahead will do as well as the nearest, if he is no more than so many times as far.
const LANE: f64 = 1.5;
/// How far a second line keeps behind the first, in paces: enough for that to fall back.
const INTERVAL: u16 = 150;
/// The step by which a move that ends on a friend is shortened.
const PACE: Inches = 0.25;

/// One unit's share of an advance.
#[derive(Clone, Copy)]
struct Course {
    turn: Degrees,
    bearing: Degrees,
    inches: Inches,
    short: Inches,
}

impl Staff<'_> {
    /// The part of a course that a unit can take on `map`, which has those ahead of it in their new places.
    fn stride(&self, map: &Map, unit: UnitId, course: Course, gait: Gait) -> Option<(Vec<Leg>, Rect)> {
        let (look, size, turn) =
            (Look { ground: map, ..self.look }, map.shape(unit).outline(), wheel(course.turn));
        let from =
            Rect::new(turn.as_ref().map_or(map.pose(unit), |leg| after(map.pose(unit), size, leg)), size);
        let (way, mut inches) = (from.ahead.turned(course.bearing), course.inches);
        for (_, foe) in &self.foes {
            inches = from.nears(way, inches, foe, course.short).unwrap_or(inches);
        }
        let (interval, small) = (self.inches(INTERVAL), from.shrunk(MARGIN));
        let near = |&friend: &UnitId| {
            friend != unit
                && map.rect(friend).centre.distance(from.centre)
                    < inches + interval + from.half_width + map.rect(friend).half_width
        };
        for friend in look.units(self.side).filter(near).collect::<Vec<_>>() {
            if let Some((meets, _)) = small.sweep(way, map.rect(friend)).filter(|span| span.1 > 0.0)
                && look.jostles(unit, friend)
            {
                inches = inches.min(
                    meets
                        - 2.0 * MARGIN
                        - if course.bearing.abs() < 90.0 {
                            interval.min(from.gap(self.map.rect(friend)))
                        } else {
                            0.0
                        },
                );
            }
        }
        let legs = |inches| turn.clone().into_iter().chain(go(inches, course.bearing)).collect::<Vec<_>>();
        if let Some(cut) = look.survey(unit, &legs(inches), gait).ok()?.cut {
            inches = (cut.gone > 0.0).then_some(cut.gone - MARGIN / 5.0)?;
        }
        let mut tries = std::iter::successors(Some(inches.max(0.0)), |inches| {
            (*inches > 0.0).then(|| (inches - PACE).max(0.0))
        });
        let inches =
            tries.find(|&inches| map.fits(unit, &from.at(from.centre + way * inches), IMPASSABLE).is_ok())?;
        Some((legs(inches), from.at(from.centre + way * inches))).filter(|it| !it.0.is_empty())
    }

    /// The wheel that brings a unit to bear on a point.
    fn bearing_to(&self, unit: UnitId, to: Point) -> Degrees {
        signed((to - self.at(unit)).bearing() - self.map.pose(unit).facing())
    }

    /// Those who are going anywhere, the foremost first, each as far as it can.
    fn advance(
        &self,
        movers: &[(UnitId, Point, Inches, bool)],
        gait: Gait,
        most: Inches,
    ) -> Vec<(Move, Inches)> {
        let (orders, mut map, mut moves) = (&self.look.book().cmd_orders, self.map.clone(), Vec::new());
        let common = movers.iter().map(|it| self.bearing_to(it.0, it.1)).sum::<f64>() / movers.len() as f64;
        let incline = if common.abs() < NEARLY { 0.0 } else { common.clamp(-orders.incline, orders.incline) };
        for &(unit, to, short, foe) in movers {
            let (rect, rate) =
                (self.map.rect(unit), self.inches(self.look.troops(unit).rate(self.look.book())));
            let (far, off) = (rect.distance(to), self.bearing_to(unit, to));
            let own_way = movers.len() == 1 || (foe && far <= CLOSING_IN * rate + short);
            // A wheel breaks the line, so none is made while going straight on would bring some enemy to bear.
            let (half_width, half_depth) = (rect.half_width + short / 2.0, far.max(short) * LANE / 2.0);
            let lane = Rect {
                centre: rect.world(0.0, rect.half_depth + half_depth),
                half_width,
                half_depth,
                ..*rect
            };
            let before = (rect.local(to).y > 0.0 && rect.local(to).x.abs() <= rect.half_width)
                || (foe && far > short + 2.0 * MARGIN && self.foes.iter().any(|(_, foe)| lane.overlaps(foe)));
            let straight = Course {
                turn: 0.0,
                bearing: if own_way { 0.0 } else { incline },
                inches: if foe { most } else { most.min(far) },
                short,
            };
            let sharpest = orders.wheel.min((rate / (2.0 * rect.half_width)).to_degrees() - 1.0);
            let wheeled =
                (own_way && !before).then(|| Course { turn: off.clamp(-sharpest, sharpest), ..straight });
            let inclined = (own_way && !before)
                .then(|| Course { bearing: off.clamp(-orders.incline, orders.incline), ..straight });
            let mut courses =
                wheeled.into_iter().chain(inclined).chain([straight, Course { bearing: 0.0, ..straight }]);
            if let Some((legs, end)) = courses.find_map(|course| {
                self.stride(&map, unit, course, gait).filter(|_| off.abs() < 90.0 || course.turn != 0.0)
            }) {
                map.put(unit, linstock_core::Pose::new(end.centre, end.ahead.bearing()), map.shape(unit));
                moves.push((Move { unit, legs }, end.centre.distance(rect.centre)));
            }
        }
        moves
    }

    /// Each by the planner, for a crossing or an enemy in the rear.
    fn file(&self, movers: &[(UnitId, Point, Inches, bool)]) -> Vec<Move> {
        let (mut map, mut moves) = (self.map.clone(), Vec::new());
        for &(unit, to, ..) in movers {
            let behind =
                self.bearing_to(unit, to).abs() > 135.0 && map.land().open(self.at(unit), to, IMPASSABLE);
            let goal = if behind {
                Goal { at: self.at(unit), facing: Some(map.pose(unit).facing() + 180.0) }
            } else {
                Goal { at: to, facing: None }
            };
            let plan =
                map.plan(unit, goal, &Drilled { look: Look { ground: &map, ..self.look }, gait: Gait::Walk });
            if !plan.legs.is_empty() {
                map.put(unit, plan.end, map.shape(unit));
                moves.push(Move { unit, legs: plan.legs });
            }
        }
        moves
    }

    fn marches(&self, mut movers: Vec<(UnitId, Point, Inches, bool)>, charging: bool) -> Vec<Move> {
        let (book, Some(&(first, to, ..))) = (self.look.book(), movers.first()) else { return Vec::new() };
        let ahead = self.map.rect(first).ahead;
        movers.sort_by(|a, b| self.at(b.0).dot(ahead).total_cmp(&self.at(a.0).dot(ahead)));
        let off = movers.iter().map(|it| self.bearing_to(it.0, it.1).abs()).fold(f64::MAX, f64::min);
        if !charging && (off > 135.0 || !self.map.land().open(self.at(first), to, IMPASSABLE)) {
            return self.file(&movers);
        } else if !charging && movers.len() > 1 && off > ASKEW {
            let units: Vec<UnitId> = movers.iter().map(|it| it.0).collect();
            let turn = self.bearing_to(first, to).clamp(-book.cmd_orders.wheel, book.cmd_orders.wheel);
            if let (Some(Action::Move { moves }), _) =
                self.field.evolve(Evolution { map: self.map, units: &units, turn, shift: Point::default() })
            {
                return moves;
            }
        }
        let rate = |unit| self.inches(self.look.troops(unit).rate(book));
        let (walk, berth) =
            (movers.iter().map(|it| rate(it.0)).fold(f64::MAX, f64::min), self.inches(book.move_march.berth));
        let room = |unit| {
            self.look
                .units(self.side.enemy())
                .map(|foe| self.map.rect(foe).distance(self.at(unit)))
                .fold(f64::MAX, f64::min)
                - self.map.rect(unit).radius()
                - berth
        };
        let march = |unit| (rate(unit) * self.look.troops(unit).marches(book)).min(room(unit));
        let brisk = if charging || self.field.gait() == Gait::Walk {
            0.0
        } else {
            movers.iter().map(|it| march(it.0)).fold(f64::MAX, f64::min)
        };
        let (gait, most) = if brisk > walk { (Gait::March, brisk) } else { (Gait::Walk, walk) };
        let mut moves = self.advance(&movers, gait, most);
        // Far from the enemy, a line waits for those whom the ground slows.
        let slowest = moves.iter().map(|it| it.1).filter(|&gone| gone > most * 0.4).fold(most, f64::min);
        if slowest < most - PACE && movers.iter().all(|it| self.map.rect(it.0).distance(it.1) > 2.0 * most) {
            moves = self.advance(&movers, gait, slowest);
        }
        moves.into_iter().map(|it| it.0).collect()
    }

    /// The order for a scheme, or for as much of it as still makes a group. Free units need none to hold.
    pub(super) fn word(&self, scheme: &Scheme) -> Option<Action> {
        let (free, mut moves, mut movers) =
            (matches!(self.look.roster.choice(), Some(Choice::Free(_))), Vec::new(), Vec::new());
        for &(unit, intent) in &scheme.parts {
            match intent {
                Intent::Hold => {}
                Intent::Withdraw => {
                    let (book, troops) = (self.look.book(), self.look.troops(unit));
                    let back = Course {
                        turn: 0.0,
                        bearing: 180.0,
                        inches: self.inches(troops.rate(book)) / book.cmd_orders.awkward,
                        short: 0.0,
                    };
                    moves.extend(
                        self.stride(self.map, unit, back, Gait::Walk).map(|(legs, _)| Move { unit, legs }),
                    )
                }
                Intent::Change(formation) => {
                    moves.push(Move { unit, legs: vec![Leg::change(formation.id())] })
                }
                Intent::Dismount => moves.push(Move { unit, legs: vec![Leg::change(DISMOUNT)] }),
                Intent::Charge(target, _) => {
                    moves.push(Move { unit, legs: vec![Leg::Charge { target, bearing: 0.0 }] })
                }
                Intent::Go { to, short, foe } => movers.push((unit, to, short, foe)),
            }
        }
        let charging = !moves.is_empty();
        moves.extend(self.marches(movers, charging));
        let allowed = |action: Action| Some(action).filter(|action| self.field.allows(self.side, action));
        if moves.is_empty() {
            let group = self.look.group(scheme.parts[0].0, |unit| scheme.units().contains(&unit)).ok()?;
            let holds = !free && scheme.parts.iter().any(|part| part.1 == Intent::Hold);
            return holds.then(|| allowed(order(HOLD, &group, None)))?;
        }
        // Those who stand are named too, so that they keep the group together and are under orders.
        let still =
            scheme.units().into_iter().filter(|&unit| !free && moves.iter().all(|one| one.unit != unit));
        let mut all = [
            moves.clone(),
            still.map(|unit| Move { unit, legs: vec![Leg::Go { inches: 0.0, bearing: 0.0 }] }).collect(),
        ]
        .concat();
        let group = self.look.group(moves[0].unit, |unit| all.iter().any(|one| one.unit == unit)).ok()?;
        all.retain(|one| free || group.contains(&one.unit));
        allowed(Action::Move { moves: all })
            .or_else(|| moves.into_iter().find_map(|one| allowed(Action::Move { moves: vec![one] })))
    }
}
