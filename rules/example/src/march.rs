//! Marching. The ground reports a route and the rules price it, for a real move and for the planner alike.

use crate::book::rule;
use crate::muster::shape;
use crate::turn::{Look, Referee};
use linstock_core::action::Leg;
use linstock_core::ground::Crowded;
use linstock_core::log::{Event, EventKind};
use linstock_core::measure::HAIR;
use linstock_core::route::{Route, Step};
use linstock_core::terrain::Terrains;
use linstock_core::{Asked, Refusal, UnitId, refuse, say};
use linstock_field::planner::{Cut, Drill, Judgement, Manner};

pub fn crowded(unit: UnitId, why: Crowded) -> Refusal {
    Refusal::new(rule::march, why.why(unit))
}

impl Drill for Look<'_> {
    fn manner(&self, _: UnitId) -> Manner {
        Manner { free: true, oblique: 180.0, wheels: false, roads: false, barred: Terrains::NONE }
    }

    fn judge(&self, unit: UnitId, route: &Route) -> Judgement {
        let march = &self.armies.book.march;
        let (mut gone, mut left) = (0.0, march.inches);
        let cut = route.waypoints.iter().find_map(|waypoint| {
            let why = match waypoint.step {
                Step::Stretch { inches, ref within, .. } => {
                    let rate = if within.is_empty() { 1.0 } else { march.woods };
                    gone += inches.min(left.max(0.0) / rate);
                    left -= inches * rate;
                    (left < -HAIR).then(|| say!("{} can go only {} that way", unit, gone))
                }
                Step::Meet { enemy } => Some(say!("{} is in the way", enemy)),
                Step::Edge => Some(Crowded::OffTable.why(unit)),
                _ => None,
            };
            why.map(|why| Cut { gone, why: Refusal::new(rule::march, why) })
        });
        Judgement { penalty: 0.0, cut }
    }
}

impl Referee<'_, '_> {
    pub fn march(&mut self, unit: UnitId, legs: &[Leg]) -> Asked<()> {
        if !legs
            .iter()
            .all(|leg| leg.is_sane() && matches!(leg, Leg::Go { .. } | Leg::Pivot { .. } | Leg::About))
        {
            return refuse!(rule::march, "A company marches and turns, but never charges");
        }
        let route = self.ground.survey(unit, legs, &mut |_| shape())?;
        if let Some(cut) = self.look().judge(unit, &route).cut {
            return Err(cut.why.into());
        }
        self.ground.room(unit, route.end(), shape(), Terrains::NONE).map_err(|why| crowded(unit, why))?;
        self.ground.place(unit, route.end(), shape());
        let event =
            || Event::new(EventKind::Move, say!("{} marches", unit)).along(unit, route.path(usize::MAX));
        self.play.log.tell(rule::march, event);
        Ok(())
    }
}
