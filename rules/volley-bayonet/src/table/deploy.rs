//! Free deployment.

use crate::battle::Field;
use crate::book::rule;
use linstock_core::action::Placing;
use linstock_core::log::{Event, EventKind};
use linstock_core::{Asked, Play, Refusal, Side, say};
use linstock_field::deploy::{Misplaced, zone};

impl Field {
    pub fn deploy(&mut self, side: Side, places: &[Placing], play: &mut Play) -> Asked<()> {
        self.looking(|look| places.iter().try_for_each(|placing| look.own(placing.unit, side)))?;
        let (armies, roster) = (&self.armies, &self.roster);
        let Some(map) = self.table.map.as_mut().filter(|_| !places.is_empty()) else {
            return Err(Refusal::malformed("A deployment needs a map, and at least one unit").into());
        };
        let barred = |unit| armies.troops(unit, &roster[unit]).barred(&armies.laws);
        if let Err((unit, misplaced)) = map.deploy(places, &zone(&armies.scenario, side), barred) {
            return Err(match misplaced {
                Misplaced::OutsideZone => {
                    Refusal::new(rule::turn_sequence, say!("{} must deploy inside its side's ground", unit))
                }
                Misplaced::Crowded(crowded) => self.looking(|look| look.crowded(unit, crowded)),
            }
            .into());
        }
        for placing in places {
            play.log.tell(None, || Event::new(EventKind::Move, say!("{} takes post", placing.unit)));
        }
        Ok(())
    }
}
