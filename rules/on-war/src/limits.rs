//! The numbers that no game could be played by.

use crate::book::{Book, MOST, values};

impl Book {
    /// What is wanted instead, if any number is one of them.
    pub fn outside_limits(&self) -> Option<&'static str> {
        let values::base_sizes { medium, large } = self.base_sizes;
        let sizes = [medium.width, medium.depth, large.width, large.depth, self.form_shapes.square];
        let mut counts = vec![
            self.org_battalion.company,
            self.org_battalion.battalion,
            self.org_battery.stands,
            self.org_build.most,
            self.column_shape.files,
            self.column_fire.stands,
            self.line_shape.least,
            self.form_shapes.least,
            self.move_double_risk.dice,
            self.fire_moved.rof,
            self.fire_pin.hits,
            self.assault_defensive_fire.rof,
            self.assault_defensive_fire.stops,
            self.assault_strike.stands,
            self.assault_strike.heavy_cavalry,
            self.opt_two_companies.stands,
        ];
        counts.extend(self.fire_weapons.clone().each().map(|weapon| weapon.rof));
        let shares = [
            self.attach_gun_support.share,
            self.move_manner.changed,
            self.fire_weapons.square,
            self.fire_to_hit.short,
            self.morale_unit.share,
        ];
        let times = [self.scale_figures.factor, self.move_double.times, self.terrain_going.cost];
        let patrols = &self.opt_patrols;
        let faults = [
            (!sizes.iter().all(|size| (0.5..=12.0).contains(size)), "a size from 0.5 to 12 inches"),
            (!counts.iter().all(|count| (1..=MOST).contains(count)), "a whole number from 1 to 20"),
            (self.move_double_risk.dice > 2, "1 or 2"),
            (shares.iter().any(|&share| share > 1.0), "a share from 0 to 1"),
            (!times.iter().all(|times| (1.0..=4.0).contains(times)), "a number from 1 to 4"),
            (self.fire_weapons.arc.max(self.assault_sequence.arc) > 90.0, "an angle from 0 to 90"),
            (patrols.first >= patrols.second, "a `first` that is lower than `second`"),
        ];
        faults.into_iter().find(|fault| fault.0).map(|fault| fault.1)
    }
}
