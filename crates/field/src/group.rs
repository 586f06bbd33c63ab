//! From a player's drag to moves: snapping, joining, charging, and keeping a group in its order.

use crate::geometry::Bounds;
use crate::planner::{Drill, Goal, Plan, Short};
use crate::{Map, Rect};
use linstock_core::action::{Drag, Hand};
use linstock_core::measure::signed;
use linstock_core::{Degrees, Inches, Point, Pose, UnitId};

/// How near a drag must come to a friend's line, or to an enemy, to snap to it.
const SNAP: Inches = 0.6;
const SNAP_TO_ENEMY: Inches = 0.2;
const SNAP_ANGLE: Degrees = 8.0;

/// The moves that answer a drag, in the order to make them.
#[derive(Clone, Debug, Default)]
pub struct Dragged {
    pub plans: Vec<(UnitId, Plan)>,
    /// The first piece that falls short, and why.
    pub short: Option<(UnitId, Short)>,
}

impl Map {
    pub fn plan_drag(&self, drag: &Drag, drill: &dyn Drill) -> Dragged {
        let Some(&lead) = drag.units.first() else { return Dragged::default() };
        if drag.units.len() > 1 {
            return self.plan_group(drag, drill);
        }
        let piece = self.piece(lead);
        let onto =
            drag.onto.filter(|&other| other != lead && self.has(other) && !self.piece(other).gives_way);
        let bumped = || {
            self.enemy_at(lead, drag.to, SNAP_TO_ENEMY)
                .filter(|_| !drag.exact && drag.to != piece.rect.centre)
        };
        let enemy = onto.filter(|&other| self.piece(other).side != piece.side).or_else(bumped);
        let plan = match (enemy, onto) {
            (Some(enemy), _) if !piece.gives_way => match self.plan_charge(lead, enemy, Some(drag.to), drill)
            {
                Ok(plan) => plan,
                // A refused charge must not turn into a march up to the muzzles.
                Err(short) => return Dragged { plans: Vec::new(), short: Some((lead, short)) },
            },
            (None, Some(host)) if piece.gives_way => self.plan_join(lead, host, drill),
            _ => self.plan(lead, self.snapped(lead, drag), drill),
        };
        let short = plan.short.clone().map(|short| (lead, short));
        Dragged {
            plans: Some((lead, plan)).filter(|(_, plan)| !plan.legs.is_empty()).into_iter().collect(),
            short,
        }
    }

    /// Brings a commander into touch with a stand, behind it if he can.
    pub fn plan_join(&self, unit: UnitId, host: UnitId, drill: &dyn Drill) -> Plan {
        let places = self.places_beside(host, self.shape(unit));
        let (size, barred) = (self.shape(unit).outline(), drill.manner(unit).barred);
        let free =
            places.into_iter().filter(|&place| self.fits(unit, &Rect::new(place, size), barred).is_ok());
        let mut plans = free.map(|place| self.plan(unit, place.into(), drill));
        plans.find(|plan| plan.short.is_none()).unwrap_or_else(|| self.plan(unit, places[0].into(), drill))
    }

    /// The drag's goal, moved to continue a friend's line if it nearly does.
    pub fn snapped(&self, unit: UnitId, drag: &Drag) -> Goal {
        let goal = Goal { at: drag.to, facing: drag.facing };
        let piece = self.piece(unit);
        if drag.exact || piece.gives_way || drag.to.distance(piece.rect.centre) < 0.05 {
            return goal;
        }
        // Snapping must not spend a turn that the player did not ask for.
        let (facing, leeway) =
            drag.facing.map_or((piece.spot.pose.facing(), 0.5), |facing| (facing, SNAP_ANGLE));
        let about = Bounds::round(drag.to, SNAP + piece.rect.radius());
        let friends = self.others(unit, about).filter(|(id, other)| {
            let parallel = signed(other.spot.pose.facing() - facing).abs() <= leeway;
            other.side == piece.side && !other.gives_way && parallel && !drag.units.contains(id)
        });
        let places =
            friends.flat_map(|(friend, _)| Hand::BOTH.map(|hand| self.abreast(friend, hand, piece.shape)));
        let apart = |place: &Pose| place.at().distance(drag.to);
        let nearest =
            places.filter(|place| apart(place) <= SNAP).min_by(|a, b| apart(a).total_cmp(&apart(b)));
        nearest.map_or(goal, |place| Goal { at: place.at(), facing: drag.facing.map(|_| place.facing()) })
    }

    /// Where each of a group would stand if it kept its place beside the first, once that is at `to`.
    pub fn in_formation(&self, units: &[UnitId], to: Pose) -> Vec<(UnitId, Pose)> {
        let Some(lead) = units.first().map(|&lead| self.pose(lead)) else { return Vec::new() };
        let by = signed(to.facing() - lead.facing());
        let place = |pose: Pose| Pose::new(to.at() + (pose.at() - lead.at()).turned(by), pose.facing() + by);
        units.iter().map(|&unit| (unit, place(self.pose(unit)))).collect()
    }

    fn plan_group(&self, drag: &Drag, drill: &dyn Drill) -> Dragged {
        let lead = self.pose(drag.units[0]);
        let goal = self.snapped(drag.units[0], drag);
        let whole = Pose::new(goal.at, goal.facing.unwrap_or(lead.facing()));
        let first = self.plan_formation(drag, whole, drill);
        // At a crossing a line must break up, and each stand file over as it can.
        let files = |&(unit, to): &(UnitId, Pose)| {
            !self.land().open(self.pose(unit).at(), to.at(), drill.manner(unit).barred)
        };
        if self.in_formation(&drag.units, whole).iter().any(files) {
            return first;
        }
        // Hold the group to the pace of its slowest, unless that one is hardly moving.
        let wanted = lead.at().distance(whole.at());
        let troops = first.plans.iter().filter(|(unit, _)| !self.piece(*unit).gives_way);
        let gone = troops.map(|(unit, plan)| (plan.end.at().distance(self.pose(*unit).at()), *unit, plan));
        let fastest = gone.clone().map(|(gone, ..)| gone).fold(0.0, f64::max);
        let slowest = gone.filter(|&(gone, ..)| gone >= fastest / 2.0).min_by(|a, b| a.0.total_cmp(&b.0));
        match slowest {
            Some((pace, unit, Plan { short: Some(short), .. })) if pace < wanted - 0.05 => {
                let shorter = whole.moved_to(lead.at() + (whole.at() - lead.at()) * (pace / wanted));
                Dragged { short: Some((unit, short.clone())), ..self.plan_formation(drag, shorter, drill) }
            }
            _ => first,
        }
    }

    fn plan_formation(&self, drag: &Drag, to: Pose, drill: &dyn Drill) -> Dragged {
        let mut places = self.in_formation(&drag.units, to);
        // Those in front go first, so as not to be walked through; commanders go last.
        let way: Point = to.at() - self.pose(drag.units[0]).at();
        let rank =
            |unit: UnitId| if self.piece(unit).gives_way { f64::MAX } else { -self.pose(unit).at().dot(way) };
        places.sort_by(|a, b| rank(a.0).total_cmp(&rank(b.0)));
        let (mut map, mut dragged) = (self.clone(), Dragged::default());
        for (unit, place) in places {
            let plan =
                map.plan(unit, Goal { at: place.at(), facing: drag.facing.map(|_| place.facing()) }, drill);
            dragged.short = dragged.short.or(plan.short.clone().map(|short| (unit, short)));
            if !plan.legs.is_empty() {
                map.settle(unit, plan.end, map.shape(unit));
                dragged.plans.push((unit, plan));
            }
        }
        dragged
    }
}
