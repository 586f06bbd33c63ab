//! The numbers that no game could be played by.

use crate::book::Book;

impl Book {
    /// What is wanted instead, if any number is one of them.
    pub fn outside_limits(&self) -> Option<&'static str> {
        let scales = crate::scale::Scale::ALL.map(|scale| scale.figures(self));
        let (bases, sizes, limits) = (&self.stand_bases, &self.stand_sizes, &self.stand_limits);
        let sizes = [
            bases.cavalry,
            bases.mounted_infantry,
            bases.foot_sabot,
            bases.horse_sabot,
            sizes.infantry,
            sizes.artillery,
            sizes.skirmishers,
            self.move_loose.commander,
        ];
        let limits =
            [&limits.infantry, &limits.large, &limits.cavalry, &limits.skirmishers, &limits.artillery];
        let shares = [self.cmd_out.share, self.melee_result.retreat, self.opt_skirmish_melee.retreat];
        let faults = [
            (
                scales
                    .iter()
                    .any(|it| [it.yards, it.minutes, it.men, it.guns, it.ranges].iter().any(|&n| n < 0.01)),
                "a number above zero",
            ),
            (
                sizes.iter().any(|size| ![size.width, size.depth].iter().all(|n| (0.5..=12.0).contains(n))),
                "sizes from 0.5 to 12 inches",
            ),
            (
                limits
                    .iter()
                    .flat_map(|limit| limit.all())
                    .any(|&[least, most]| least == 0 || least > most || most > 20),
                "[least, most], from 1 to 20",
            ),
            (shares.iter().any(|&share| share > 2.0), "a share of a move, from 0 to 2"),
            (self.move_column.road < 1.0, "a number of at least 1"),
            (self.move_basic.oblique > 180.0, "an angle from 0 to 180"),
            (self.fire_line.arc > 90.0, "an angle from 0 to 90"),
            (self.art_battalion_guns.strength.get() > 20, "a strength from 1 to 20"),
        ];
        faults.into_iter().find(|fault| fault.0).map(|fault| fault.1)
    }
}
