//! The numbers that no game could be played by.

use crate::book::{Book, MOST_STEPS, values};

impl Book {
    /// What is wanted instead, if any number is one of them.
    pub fn outside_limits(&self) -> Option<&'static str> {
        let (foot, eastern, rates) = (&self.data_foot, &self.data_eastern, &self.move_rates);
        let sizes = [
            self.unit_frontage.squadron,
            foot.front,
            foot.thin_front,
            foot.depth,
            self.data_horse.depth,
            self.data_guns.side,
            self.cmd_actions.stand,
            self.move_formations.column,
            self.data_horse.afoot.into(),
            rates.berth,
        ];
        let moves = [
            rates.foot,
            rates.fast_foot,
            rates.horse,
            rates.light_horse,
            rates.limbered,
            rates.heavy_limbered,
            rates.very_light_by_hand,
            rates.light_by_hand,
            self.cmd_actions.ride,
            self.code_mounted.bonus,
            self.code_horse_guns.bonus,
            self.flee_move.extra,
        ];
        let shares = [
            self.data_reduced.first,
            self.data_reduced.second,
            self.unc_actions.retire,
            self.move_formations.change,
            self.army_command.shaken,
            self.army_command.half,
            self.army_break.share,
            self.pre_set_up.sally_share,
        ];
        let times = [
            self.terrain_classes.cost,
            self.cmd_orders.awkward,
            self.move_march.line,
            self.move_march.column,
        ];
        let angles =
            [self.cmd_group.angle, self.cmd_orders.wheel, self.cmd_orders.incline, self.move_formations.arc];
        let stepped = |table: &[Vec<u8>]| {
            (1..=20).contains(&table.len()) && table.iter().all(|row| (1..=MOST_STEPS).contains(&row.len()))
        };
        let values::unit_size { men, fewest_guns, most_guns } = self.unit_size;
        let (ground, generals) = (&self.pre_terrain, &self.pre_generals);
        let faults = [
            (!(20.0..=200.0).contains(&self.scale_paces.per_inch), "a number from 20 to 200"),
            (!sizes.iter().all(|size| (10..=200).contains(size)), "a number from 10 to 200"),
            (moves.iter().any(|&paces| paces > 2000), "2000 paces at most"),
            (shares.iter().any(|&share| share > 1.0), "a share from 0 to 1"),
            (!times.iter().all(|times| (1.0..=4.0).contains(times)), "a number from 1 to 4"),
            (angles.iter().any(|&angle| angle > 85.0), "an angle from 0 to 85"),
            (
                !self.rows().iter().chain([&self.pre_generals.ratings]).all(|row| row.is_sorted()),
                "rising numbers",
            ),
            (!self.fire_check.bands.is_sorted(), "rising numbers"),
            (
                ![&self.data_lancers.cc, &eastern.cc, &eastern.fp].into_iter().all(|it| stepped(it)),
                "1 to 20 lists, each of 1 to 4 steps",
            ),
            (!eastern.fp.iter().map(Vec::len).eq(eastern.cc.iter().map(Vec::len)), "an FP for each CC"),
            (
                !self.pre_points.quality.iter().all(|times| (0.1..=10.0).contains(times)),
                "numbers from 0.1 to 10",
            ),
            (fewest_guns == 0 || fewest_guns > most_guns, "a `fewest-guns` from 1 up to `most-guns`"),
            (
                !(1..=generals.most).contains(&generals.fewest) || generals.most > 16,
                "a `fewest` and a `most` in order, from 1 to 16",
            ),
            (
                ![ground.width, ground.depth].iter().all(|side| (1200..=12_000).contains(side)),
                "1200 to 12000 paces",
            ),
            // The odds of a combat follow every way through its rounds.
            (self.cc_sequence.rounds.get() > 5, "1 to 5 rounds"),
            (ground.across < 100, "100 paces or more"),
            (self.pre_points.works_length < 25, "25 paces or more"),
            (!(100..=2000).contains(&men), "a number from 100 to 2000"),
            (!(1..=4).contains(&self.cmd_risk.aide), "a rating from 1 to 4"),
            (self.cmd_oe.each.max(self.event_table.more).max(self.event_table.fewer) > 12, "12 at most"),
        ];
        faults.into_iter().find(|fault| fault.0).map(|fault| fault.1)
    }
}
