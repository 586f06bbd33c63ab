//! Setting an army out before the battle.

use crate::geometry::{Bounds, contains};
use crate::{Map, Rect};
use linstock_core::action::{Action, Drag, Placing};
use linstock_core::ground::Crowded;
use linstock_core::measure::HAIR;
use linstock_core::problem::Place;
use linstock_core::scenario::Scenario;
use linstock_core::terrain::Terrains;
use linstock_core::{Inches, Point, Pose, Problem, Side, UnitId};

/// How far round its scenario positions a side may deploy, if the scenario draws no zone.
const LEEWAY: Inches = 4.0;

/// How many places are tried on the way back from one that is not allowed.
const BACKINGS: u16 = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Misplaced {
    OutsideZone,
    Crowded(Crowded),
}

pub fn zone(scenario: &Scenario, side: Side) -> Vec<Point> {
    let drawn = &scenario.sides[side.index()].deployment;
    if !drawn.is_empty() {
        return drawn.clone();
    }
    let own = scenario.units.iter().filter(|unit| unit.side == side && unit.arrives.is_none());
    let Bounds { min, max } = Bounds::of(own.map(|unit| unit.pose.at())).grown(LEEWAY);
    let (left, right) = (min.x.clamp(0.0, scenario.table.width), max.x.clamp(0.0, scenario.table.width));
    let (bottom, top) = (min.y.clamp(0.0, scenario.table.depth), max.y.clamp(0.0, scenario.table.depth));
    vec![Point::new(left, bottom), Point::new(right, bottom), Point::new(right, top), Point::new(left, top)]
}

impl Map {
    /// Sets pieces down where the scenario has them, troops first. `place` is where the file does so.
    pub fn lay_out(
        &mut self,
        scenario: &Scenario,
        units: impl IntoIterator<Item = UnitId>,
        barred: impl Fn(UnitId) -> Terrains,
        place: impl Fn(UnitId) -> Place,
    ) -> Result<(), Problem> {
        let mut units: Vec<UnitId> = units.into_iter().collect();
        units.sort_by_key(|&unit| self.piece(unit).gives_way);
        for unit in units {
            let fault = match self.fits(unit, self.rect(unit), barred(unit)) {
                Ok(()) => {
                    self.put(unit, self.pose(unit), self.shape(unit));
                    continue;
                }
                Err(Crowded::By(other)) => format!("overlaps {}", scenario.unit(other).name),
                Err(Crowded::On(kind)) => format!("stands in {}, where it cannot be", kind.words()),
                Err(Crowded::OffTable) => "is partly off the table".to_owned(),
            };
            let cure = "change its `at`, or any house rule that enlarges it";
            return Err(place(unit).problem(format!("{} {fault}", scenario.unit(unit).name), cure));
        }
        Ok(())
    }

    /// The deployment nearest to a drag that `check` accepts, and why it is not just what was asked.
    pub fn plan_deployment<E>(
        &self,
        drag: &Drag,
        check: impl Fn(&Action) -> Result<(), E>,
    ) -> (Option<Action>, Option<E>) {
        let Some(&lead) = drag.units.first() else { return (None, None) };
        let (from, goal) = (self.pose(lead), self.snapped(lead, drag));
        let action = |at: Point| {
            let places = self.in_formation(&drag.units, Pose::new(at, goal.facing.unwrap_or(from.facing())));
            Action::Deploy { places: places.into_iter().map(|(unit, to)| Placing { unit, to }).collect() }
        };
        let Err(why) = check(&action(goal.at)) else { return (Some(action(goal.at)), None) };
        // Back toward where it stands, or square to the table's edges, so that it slides along a zone's.
        let back = from.at() - goal.at;
        let ways = [Point::new(0.0, back.y), Point::new(back.x, 0.0), back];
        let steps = (1..=BACKINGS).map(|nth| f64::from(nth) * back.length().max(1.0) / f64::from(BACKINGS));
        let mut tries =
            steps.flat_map(|inches| ways.map(|way| goal.at + way.unit() * inches.min(way.length())));
        let legal = tries.find(|&at| at.distance(from.at()) > HAIR && check(&action(at)).is_ok());
        (legal.map(action), Some(why))
    }

    /// Lifts all the pieces, then sets each down with its centre in the zone. On an error some are
    /// left off the table.
    pub fn deploy(
        &mut self,
        places: &[Placing],
        zone: &[Point],
        barred: impl Fn(UnitId) -> Terrains,
    ) -> Result<(), (UnitId, Misplaced)> {
        places.iter().for_each(|placing| self.lift(placing.unit));
        for &Placing { unit, to } in places {
            if !contains(zone, to.at()) {
                return Err((unit, Misplaced::OutsideZone));
            }
            let shape = self.shape(unit);
            let room = self.fits(unit, &Rect::new(to, shape.outline()), barred(unit));
            room.map_err(|crowded| (unit, Misplaced::Crowded(crowded)))?;
            self.settle(unit, to, shape);
        }
        Ok(())
    }
}
