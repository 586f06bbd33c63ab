//! The movement rules as the planner asks for them.

use crate::book::rule;
use crate::cover::IMPASSABLE;
use crate::troops::Formation;
use crate::turn::Look;
use crate::turn::march::{Gait, Limit};
use linstock_core::measure::signed;
use linstock_core::route::Route;
use linstock_core::{Halt, Inches, Refusal, UnitId, say};
use linstock_field::Map;
use linstock_field::planner::{Cut, Drill, Goal, Judgement, Manner, Plan, Short};

#[derive(Clone, Copy)]
pub struct Drilled<'a> {
    pub look: Look<'a>,
    pub gait: Gait,
    /// Formed troops step sideways or back, and keep their front.
    pub crabs: bool,
    /// The inches that are worth giving up to avoid a DP.
    pub prudence: Inches,
}

impl<'a> Drilled<'a> {
    pub fn new(look: Look<'a>) -> Drilled<'a> {
        Drilled { look, gait: Gait::March, crabs: false, prudence: 0.0 }
    }

    /// Whether a place is off a unit's front, yet near enough to be stepped to without turning.
    pub fn is_a_step(&self, map: &Map, unit: UnitId, goal: Goal) -> bool {
        let (pose, troops, book) = (map.pose(unit), self.look.bare(unit), self.look.book());
        let (way, square) = (goal.at - pose.at(), |angle: f64| {
            signed(angle - pose.facing()).abs() <= book.move_manoeuvre.oblique
        });
        !troops.moves_freely()
            && self.gait == Gait::March
            && goal.facing.is_none_or(square)
            && !square(way.bearing())
            && way.length() <= troops.spread(book)[2]
    }

    pub fn way_to(&self, map: &Map, unit: UnitId, goal: Goal) -> Plan {
        map.plan(unit, goal, &Drilled { crabs: self.is_a_step(map, unit, goal), ..*self })
    }
}

impl Drill for Drilled<'_> {
    fn manner(&self, unit: UnitId) -> Manner {
        let troops = self.look.bare(unit);
        Manner {
            free: troops.moves_freely(),
            oblique: if self.crabs { 180.0 } else { self.look.book().move_manoeuvre.oblique },
            wheels: !troops.is_unlimbered(),
            roads: troops.formation == Formation::Column && troops.arm.is_unit(),
            barred: IMPASSABLE,
        }
    }

    fn judge(&self, unit: UnitId, route: &Route) -> Judgement {
        let look = self.look;
        let tactical = || {
            let mut march = look.price(unit, route, self.gait, Limit::of(look.tactical_rate(unit)))?;
            march.cut = march.cut.or(look.disobeys(unit, route, march.inches)?);
            Ok(march)
        };
        match if self.gait == Gait::Tactical {
            tactical()
        } else {
            look.weigh(unit, route, 0).map(|weighed| weighed.0)
        } {
            Ok(march) => {
                let dps = usize::from(march.tolls) + usize::from(march.ditch) + 2 * march.passed.len();
                Judgement { penalty: self.prudence * dps as f64, cut: march.cut }
            }
            Err(Halt::Refused(why)) => Judgement { penalty: 0.0, cut: Some(Cut { gone: 0.0, why: *why }) },
            Err(_) => Judgement::default(),
        }
    }
}

impl Look<'_> {
    pub fn excuse(&self, unit: UnitId, short: Short) -> Refusal {
        match short {
            Short::Refused(why) => why,
            Short::Crowded(crowded) => self.crowded(unit, crowded),
            Short::Bearing => {
                Refusal::new(rule::move_manoeuvre, say!("{} cannot wheel and get there in one move", unit))
            }
        }
    }
}
