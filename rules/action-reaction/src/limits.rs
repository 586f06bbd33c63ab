//! The numbers that no game could be played by.

use crate::book::Book;
use linstock_core::measure::Size;

impl Book {
    /// What is wanted instead, if any number is one of them.
    pub fn outside_limits(&self) -> Option<&'static str> {
        let (build, faces, wounds) = (&self.force_build, &self.react_faces, &self.officer_wound_table);
        let (dice, chest) = (&self.gun_dice, &self.gun_ammunition);
        let sized = |size: &Size| [size.width, size.depth].iter().all(|side| (0.5..=6.0).contains(side));
        let rising = [
            &[faces.nothing, faces.fire, faces.prone, faces.withdraw][..],
            &[wounds.none, wounds.one, wounds.two],
            &[self.panic_faces.prone, self.panic_faces.withdraw],
            &[self.gun_fall.short, self.gun_fall.on_target],
        ];
        let above_zero = [
            self.scale_ground.inches,
            self.scale_ground.yards,
            self.fire_rifle_stick.band,
            self.fire_musket_stick.band,
        ];
        // Exact odds list every way that matching dice can fall.
        let matched = [dice.case, dice.shell, self.gun_other.shot_dice, self.fire_dice.die];
        let small = [
            self.force_crew.pieces,
            self.loss_infantry.hits,
            self.loss_crew.hits,
            self.officer_three_wounds.wounds,
            self.skirmish_fire.wounds,
            dice.canister,
        ];
        let needs = [
            ([build.piece, build.gun, build.figure].iter().all(sized), "sizes from 0.5 to 6 inches"),
            (build.apart <= 3.0, "a distance from 0 to 3 inches"),
            (above_zero.iter().all(|&number| number >= 0.01), "a number above zero"),
            (
                rising.iter().all(|tops| tops.is_sorted()),
                "a face between those of the results before and after it",
            ),
            (self.force_gun_officers.guns.get() <= 2, "1 or 2"),
            (self.force_officer_count.usual.get() <= 3, "1, 2 or 3"),
            (matched.iter().all(|count| count.get() <= 12), "a number from 1 to 12"),
            (small.iter().all(|count| count.get() <= 20), "a number from 1 to 20"),
            (
                [chest.canister, chest.case, chest.shell, chest.shot].iter().all(|&rounds| rounds <= 40),
                "0 to 40 rounds",
            ),
            (self.skirmish_detail.skirmishers <= 10, "a number from 0 to 10"),
            (self.sight_line.arc.max(self.move_rates.oblique) < 90.0, "an angle under 90"),
            (self.move_rates.awkward >= 1.0, "a number of at least 1"),
            (self.victory_break.percent.get() <= 100, "a number from 1 to 100"),
        ];
        needs.into_iter().find(|need| !need.0).map(|need| need.1)
    }
}
