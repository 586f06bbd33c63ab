//! Free deployment, which only a map has.

use crate::battle::Field;
use crate::book::rule;
use crate::cover::IMPASSABLE;
use linstock_core::action::Placing;
use linstock_core::{Asked, Play, Pose, Side, refuse, say};
use linstock_field::deploy::{Misplaced, zone};

impl Field {
    pub fn deploy(&mut self, side: Side, places: &[Placing], play: &mut Play) -> Asked<()> {
        places.iter().try_for_each(|placing| self.looking(|look| look.own(placing.unit, side)))?;
        let Some(map) = self.table.map.as_mut().filter(|_| self.armies.free_deployment && !places.is_empty())
        else {
            return refuse!(
                rule::turn_sequence,
                "Units are set down only in free deployment, one or more at a time"
            );
        };
        let from: Vec<Pose> = places.iter().map(|placing| map.pose(placing.unit)).collect();
        match map.deploy(places, &zone(&self.armies.scenario, side), |_| IMPASSABLE) {
            Err((unit, Misplaced::OutsideZone)) => {
                return refuse!(rule::turn_sequence, "{} must start in the marked ground", unit);
            }
            Err((unit, Misplaced::Crowded(crowded))) => {
                return Err(self.looking(|look| look.crowded(unit, crowded)).into());
            }
            Ok(()) => {}
        }
        self.refereeing(play, |referee| {
            for (&Placing { unit, to }, from) in places.iter().zip(from) {
                referee.look().may_start(unit)?;
                referee.tell_move(rule::turn_sequence, unit, vec![from, to], || {
                    say!("{} takes its place", unit)
                });
            }
            Ok(())
        })
    }
}
