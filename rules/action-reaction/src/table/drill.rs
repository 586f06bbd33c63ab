//! The movement rules, as the planner asks for them.

use crate::book::rule;
use crate::turn::Look;
use crate::turn::march::Rush;
use linstock_core::action::Leg;
use linstock_core::measure::signed;
use linstock_core::route::Route;
use linstock_core::{Asked, Point, Refusal, UnitId, say};
use linstock_field::Map;
use linstock_field::planner::{Cut, Drill, Judgement, Manner, Short};

/// Past this far off its front, a line is better off stepping sideways or back than wheeling.
const BROADSIDE: f64 = 75.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// Ahead or obliquely, turning as it must.
    Forward,
    /// Any way, keeping its facing, at the dearer rate.
    Sidestep,
    Charge,
}

/// It plans as if every die would be kind, so a unit may stop sooner than its plan.
#[derive(Clone, Copy)]
pub struct Drilled<'a> {
    pub look: Look<'a>,
    pub gait: Gait,
}

impl<'a> Drilled<'a> {
    /// In the gait that a player most likely means, for a move to this point.
    pub fn toward(look: Look<'a>, unit: UnitId, to: Point) -> Drilled<'a> {
        let (pose, rates) = (look.ground.pose(unit), &look.book.move_rates);
        let off = signed((to - pose.at()).bearing() - pose.facing()).abs();
        let near = to.distance(pose.at()) * rates.awkward <= look.inches_left(unit);
        let sidestep = off > rates.oblique && (near || (off > BROADSIDE && !look.troops(unit).column));
        Drilled { look, gait: if sidestep { Gait::Sidestep } else { Gait::Forward } }
    }
}

impl Drill for Drilled<'_> {
    fn manner(&self, unit: UnitId) -> Manner {
        let (book, troops) = (self.look.book, self.look.troops(unit));
        Manner {
            free: troops.is_loose(),
            oblique: if self.gait == Gait::Sidestep { 180.0 } else { book.move_rates.oblique },
            wheels: troops.red.is_none(),
            roads: false,
            barred: troops.barred(book),
        }
    }

    fn judge(&self, unit: UnitId, route: &Route) -> Judgement {
        let cut = match self.look.may_move(unit) {
            Err(why) => Some(Cut { gone: 0.0, why }),
            Ok(()) => {
                let rush = (self.gait == Gait::Charge).then_some(Rush::UNBOUNDED);
                let march = self.look.march_by_luck(unit, route, rush, true);
                let dearest =
                    if self.gait == Gait::Sidestep { self.look.book.move_rates.awkward } else { 1.0 };
                march.stop.map(|(why, excess)| Cut { gone: (march.inches - excess / dearest).max(0.0), why })
            }
        };
        Judgement { penalty: 0.0, cut }
    }
}

impl Look<'_> {
    pub fn excuse(self, unit: UnitId, short: Short) -> Refusal {
        match short {
            Short::Refused(why) => why,
            Short::Crowded(crowded) => Refusal::new(rule::move_terrain, crowded.why(unit)),
            Short::Bearing => Refusal::new(rule::move_rates, say!("{} cannot get there in one move", unit)),
        }
    }

    /// The legs of a legal charge, striking as near to `wish` as may be.
    pub fn plan_charge(
        self,
        map: &Map,
        unit: UnitId,
        target: UnitId,
        wish: Option<Point>,
    ) -> Asked<Vec<Leg>> {
        self.charge_line(unit, target)?;
        let plan = map.plan_charge(unit, target, wish, &Drilled { look: self, gait: Gait::Charge });
        let legs = plan.map_err(|short| self.excuse(unit, short))?.legs;
        self.attempt_charge(unit, &legs).map(|_| legs)
    }
}
