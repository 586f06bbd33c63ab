//! Getting into contact: choosing a line of approach, and squaring up.

use crate::planner::{Drill, Plan, Short, turn};
use crate::walker::after;
use crate::{Map, Rect};
use linstock_core::action::Leg;
use linstock_core::ground::TOUCH;
use linstock_core::measure::signed;
use linstock_core::route::Step;
use linstock_core::terrain::Terrains;
use linstock_core::{Inches, Point, Pose, UnitId, Units};

/// The least of its front that a charger brings to bear.
const LEAST_CONTACT: Inches = 0.5;
/// A charger this near to dead centre is centred.
const NEARLY_CENTRED: Inches = 0.6;

impl Map {
    /// The middle of the side of `target` that a charger would square up to, its outward direction and
    /// half its length: the front, unless the charger began behind it.
    fn face_for(&self, charger: UnitId, from: Point, target: UnitId) -> (Point, Point, Inches) {
        let rect = self.rect(target);
        let local = rect.local(from);
        if !rect.has_behind_front(self.began(charger).centre) {
            (rect.front(), rect.ahead, rect.half_width)
        } else if -local.y - rect.half_depth > local.x.abs() - rect.half_width {
            (rect.world(0.0, -rect.half_depth), -rect.ahead, rect.half_width)
        } else {
            let outward = rect.right() * local.x.signum();
            (rect.centre + outward * rect.half_width, outward, rect.half_depth)
        }
    }

    /// The flush pose nearest to where the charger struck that has room.
    pub(crate) fn square_up(&self, unit: UnitId, struck: &Rect, target: UnitId) -> Option<Pose> {
        let (middle, outward, half) = self.face_for(unit, struck.centre, target);
        let most = (half + struck.half_width - LEAST_CONTACT).max(0.0);
        let natural = (struck.front() - middle).dot(outward.right()).clamp(-most, most);
        let first = if natural.abs() < NEARLY_CENTRED { 0.0 } else { natural };
        let slides = (0..=12).flat_map(|nth| [-1.0, 1.0].map(|hand| natural + hand * f64::from(nth) * 0.25));
        let square = Rect { ahead: -outward, ..*struck };
        let centre = |slide: Inches| middle + outward * struck.half_depth + outward.right() * slide;
        let mut centres = [first].into_iter().chain(slides).filter(|slide| slide.abs() <= most).map(centre);
        let free = centres.find(|&centre| self.fits(unit, &square.at(centre), Terrains::NONE).is_ok())?;
        Some(Pose::new(free, square.ahead.bearing()))
    }

    /// The target, and any other enemy troops along a footprint's front.
    pub(crate) fn fronted(&self, unit: UnitId, rect: &Rect, target: UnitId) -> Units {
        let strip =
            Rect { centre: rect.front(), half_width: rect.half_width - TOUCH, half_depth: TOUCH, ..*rect };
        let side = self.piece(unit).side;
        let others = self.others(unit, strip.bounds()).filter(|(id, other)| {
            *id != target && other.side != side && !other.gives_way && other.rect.overlaps(&strip)
        });
        [target].into_iter().chain(others.map(|(id, _)| id)).collect()
    }

    /// The best legal way into contact, as near as may be to `wish` if one is given.
    pub fn plan_charge(
        &self,
        unit: UnitId,
        target: UnitId,
        wish: Option<Point>,
        drill: &dyn Drill,
    ) -> Result<Plan, Short> {
        let (rect, pose, size) = (self.rect(unit), self.pose(unit), self.shape(unit).outline());
        let manner = drill.manner(unit);
        let (middle, outward, half) = self.face_for(unit, rect.centre, target);
        let widest = half + rect.half_width - LEAST_CONTACT;
        let wished = wish.map_or(0.0, |wish| (wish - middle).dot(outward.right()).clamp(-widest, widest));
        let marks = [wished, -half, half, -widest, widest].map(|slide| middle + outward.right() * slide);

        let mut best: Option<(f64, Plan)> = None;
        let mut failure: Option<(Inches, Short)> = None;
        for turning in [false, true] {
            for mark in marks {
                let mut legs = Vec::new();
                if turning {
                    legs.extend(turn(&manner, signed((mark - rect.centre).bearing() - pose.facing()), false));
                }
                let from = legs.first().map_or(pose, |leg| after(pose, size, leg));
                let to_mark = mark - (from.at() + from.ahead() * rect.half_depth);
                let bearing = signed(to_mark.bearing() - from.facing());
                if !turning && bearing.abs() > 90.0 && to_mark.length() > TOUCH {
                    continue;
                }
                let oblique = if manner.free { 89.0 } else { manner.oblique };
                legs.push(Leg::Charge {
                    target,
                    bearing: (bearing.clamp(-oblique, oblique) * 100.0).round() / 100.0,
                });
                let route = self.trace(unit, &legs);
                let verdict = drill.judge(unit, &route);
                let room = || {
                    self.fits(unit, &Rect::new(route.end(), size), manner.barred).err().map(Short::Crowded)
                };
                let gone = verdict.cut.as_ref().map_or(f64::MAX, |cut| cut.gone);
                match verdict.cut.map(|cut| Short::Refused(cut.why)).or_else(room) {
                    // The attempt that got farthest has the most telling excuse.
                    Some(short) if failure.as_ref().is_none_or(|worst| gone > worst.0) => {
                        failure = Some((gone, short))
                    }
                    Some(_) => {}
                    None => {
                        let contacts =
                            route.waypoints.iter().filter(|point| matches!(point.step, Step::Contact { .. }));
                        let astray = ((route.end().at() - middle).dot(outward.right()) - wished).abs();
                        let extra = if wish.is_some() { 0.0 } else { contacts.count() as f64 - 1.0 };
                        let cost = verdict.penalty + astray + extra;
                        let plan = Plan { legs, end: route.end(), penalty: verdict.penalty, short: None };
                        if cost < NEARLY_CENTRED {
                            return Ok(plan);
                        }
                        if best.as_ref().is_none_or(|best| cost < best.0) {
                            best = Some((cost, plan));
                        }
                    }
                }
            }
        }
        best.map(|(_, plan)| plan).ok_or_else(|| failure.map_or(Short::Bearing, |(_, short)| short))
    }
}
