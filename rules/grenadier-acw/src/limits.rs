//! The numbers that no game could be played by.

use crate::book::{Book, values};

impl Book {
    /// What is wanted instead, if any number is one of them.
    pub fn outside_limits(&self) -> Option<&'static str> {
        let values::base_sizes { foot, skirmisher, sniper, horse, gun, wagon, brigadier, general } =
            self.base_sizes;
        let sizes = [foot, skirmisher, sniper, horse, gun, wagon, brigadier, general];
        let (faces, guns) = (&self.move_dice.faces, &self.gun_types.guns);
        let angles = [
            self.move_manoeuvre.oblique,
            self.fire_targets.arc,
            self.fire_targets.skirmishers,
            self.fire_hits.enfilade,
            self.charge_angle.foot,
            self.charge_steps.angle,
        ];
        let small = [
            self.dp_hits.most,
            self.morale_flight.retreat,
            self.morale_flight.rout,
            self.fire_pour.times,
            self.bush_volley.times,
            self.gun_fire.crew.get(),
            self.fire_gatling.crew.get(),
            self.melee_result.retreat,
        ];
        let checks = [
            (sizes.iter().all(|size| size.width.min(size.depth) >= 5.0), "bases of 5mm or more"),
            (
                (1..=20).contains(&faces.len()) && faces.iter().all(|face| (1..=9).contains(face)),
                "up to 20 faces, each from 1 to 9",
            ),
            (guns.values().all(|gun| (1..=4).contains(&gun.band)), "a band from 1 to 4"),
            (guns.values().all(|gun| !gun.ammunition.is_empty()), "some ammunition"),
            (angles.iter().all(|&angle| angle <= 90.0), "an angle of 90 degrees at most"),
            (small.iter().all(|count| (1..=9).contains(count)), "a whole number from 1 to 9"),
            (self.cmd_adc.most <= 9, "a whole number from 0 to 9"),
            (
                [self.ground_move.slow, self.fire_pour_cavalry.times]
                    .iter()
                    .all(|times| (1.0..=9.0).contains(times)),
                "a number from 1 to 9",
            ),
            (self.works_reduce.length >= 1.0, "an inch or more"),
        ];
        checks.into_iter().find(|check| !check.0).map(|check| check.1)
    }
}
