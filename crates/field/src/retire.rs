//! Moves that troops are forced to make: retreats, routs and dashes for shelter.

use crate::geometry::edges;
use crate::{Map, Rect};
use linstock_core::action::Leg;
use linstock_core::ground::{Crowded, Flight, Retired, Retirement, Shelter};
use linstock_core::measure::HAIR;
use linstock_core::route::Step;
use linstock_core::{Degrees, Inches, Point, Pose, UnitId};

/// How much farther than ordered a piece will go to get clear of friends.
const OVERSHOOT: Inches = 24.0;
const PACE: Inches = 0.125;

impl Map {
    /// Square away from an enemy in contact, or directly away from a distant one.
    fn away(&self, unit: UnitId, from: &[UnitId]) -> Point {
        let rect = self.rect(unit);
        let away = |&enemy: &UnitId| match rect.parting(self.rect(enemy)) {
            (axis, apart) if apart < 0.25 => axis,
            _ => (rect.centre - self.rect(enemy).centre).unit(),
        };
        let all = from.iter().map(away).fold(Point::default(), |sum, way| sum + way);
        if all.length() > 0.1 { all.unit() } else { from.first().map_or(-rect.ahead, away) }
    }

    /// How far it can go along a way, and what then stops it.
    fn clear_run(&self, unit: UnitId, way: Point, order: &Retirement) -> (Inches, Option<Crowded>) {
        let (most, barred) = (order.inches + OVERSHOOT, order.barred);
        let leg = Leg::Go { inches: most, bearing: way.bearing() - self.pose(unit).facing() };
        let mut gone = 0.0;
        for waypoint in self.trace(unit, &[leg]).waypoints {
            let bar = match waypoint.step {
                Step::Stretch { inches, .. } => {
                    gone += inches;
                    continue;
                }
                Step::Meet { enemy } if !self.piece(enemy).gives_way => Crowded::By(enemy),
                Step::Enter { patch, .. }
                    if barred.has(patch.kind) || order.impassable.contains(&patch.feature) =>
                {
                    Crowded::On(patch.kind)
                }
                Step::Cross { kind, by: None, .. } if barred.has(kind) => Crowded::On(kind),
                Step::Edge => Crowded::OffTable,
                _ => continue,
            };
            return (gone, Some(bar));
        }
        (most, None)
    }

    pub(crate) fn fall_back(&mut self, unit: UnitId, order: &Retirement) -> Retired {
        let way = self.away(unit, order.from);
        self.retire_along(unit, way, order.fleeing.then(|| way.bearing()), order)
    }

    pub(crate) fn run_home(&mut self, unit: UnitId, &Flight { toward, inches, barred }: &Flight) -> Retired {
        let order = Retirement { from: &[], inches, barred, impassable: &[], fleeing: true };
        let (mut best, mut farthest) = (toward, -1.0);
        for swerve in (0..=6).flat_map(|nth| [15.0, -15.0].map(|step| step * f64::from(nth))).skip(1) {
            let (run, bar) = self.clear_run(unit, Point::toward(toward + swerve), &order);
            let leaves = bar == Some(Crowded::OffTable);
            // It swerves off the table only if there is no other way.
            let run = if leaves && swerve != 0.0 { run.max(inches - PACE) } else { run };
            if run + HAIR >= inches || (leaves && swerve == 0.0) {
                best = toward + swerve;
                break;
            } else if run > farthest {
                (best, farthest) = (toward + swerve, run);
            }
        }
        self.retire_along(unit, Point::toward(best), Some(toward), &order)
    }

    fn retire_along(
        &mut self,
        unit: UnitId,
        way: Point,
        facing: Option<Degrees>,
        order: &Retirement,
    ) -> Retired {
        let (start, shape) = (self.pose(unit), self.shape(unit));
        let (run, bar) = self.clear_run(unit, way, order);
        let turned = facing.map_or(start, |facing| Pose::new(start.at(), facing));
        let rect = Rect::new(turned, shape.outline());
        let pose = |inches: Inches| turned.moved_to(start.at() + way * inches);
        let free = |pose: &Pose| self.fits(unit, &rect.at(pose.at()), order.barred).is_ok();
        let paces =
            |from: Inches, by: Inches| std::iter::successors(Some(from), move |inches| Some(inches + by));
        let onward =
            paces(order.inches, PACE).take_while(|&inches| inches <= run + HAIR).map(pose).find(free);
        let backward =
            || paces(order.inches.min(run), -PACE).take_while(|&inches| inches > 0.0).map(pose).find(free);
        let end = onward.or_else(backward).unwrap_or(start);
        self.settle(unit, end, shape);
        Retired { path: vec![start, end], stopped: bar.filter(|_| run + HAIR < order.inches) }
    }

    pub(crate) fn run_for(&mut self, unit: UnitId, shelter: &Shelter) -> Option<Vec<Pose>> {
        let (rect, pose, shape) = (*self.rect(unit), self.pose(unit), self.shape(unit));
        let reach = rect.gap(&self.began(shelter.from)) * shelter.share + HAIR;
        let mut havens: Vec<(Inches, Pose)> = Vec::new();
        for area in self.land().areas.iter().filter(|area| shelter.ground.has(area.kind)) {
            if area.holds(rect.centre) {
                havens.push((0.0, pose));
            }
            for edge in edges(&area.points).map(|(a, b)| rect.centre.nearest_on(a, b)) {
                let inward = (edge - rect.centre).unit();
                havens
                    .push((rect.distance(edge), pose.moved_to(edge + inward * (rect.reach(inward) + PACE))));
            }
        }
        for &friend in shelter.friends {
            // It goes to the friend's far side.
            let (host, beyond) = (self.rect(friend), self.away(friend, &[shelter.from]));
            let at = host.centre + beyond * (host.reach(beyond) + rect.reach(beyond) + PACE);
            havens.push((rect.gap(host), pose.moved_to(at)));
        }
        let (_, haven) =
            havens.into_iter().filter(|haven| haven.0 <= reach).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let to = self.free_near(unit, haven, shape, shelter.barred);
        self.shift(unit, to, shape)
    }
}
