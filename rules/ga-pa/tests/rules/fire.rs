//! The Fire phase, and what fire does to its target.

use crate::rig::*;

/// gp.fire.phase; R12.
#[test]
fn all_fire_at_once_so_a_unit_that_is_hit_first_still_fires_in_full() {
    let mut table = facing(LINE, LINE, 52.5).begin();
    // Both hold. Red take a step and throw Blue back; Blue, on their old row, take one too.
    table.end_orders(&totals(&[9, 9, 4, 12, 4, 2]));
    assert_eq!([table.steps("Foot"), table.steps("Foe")], [1, 1]);
    assert_eq!((table.place("Foe"), table.marks("Foe")), ([50.0, 54.5], "D".into()));
    assert!(!facing(LINE, LINE, 52.6).begin().end_orders(&totals(&[9, 9])).cited("gp.fire.check"));
}

/// gp.fire.target, gp.vis.sight.
#[test]
fn foot_fire_at_the_nearest_ahead_and_never_through_friends() {
    let trial = facing(LINE, WAGON, 52.7).blue("Nearer", 52, 52, WAGON).blue("Behind", 53, 49.5, WAGON);
    assert!(trial.begin().end_orders(&totals(&[9, 12])).told("Foot fires on Nearer"));
    assert!(
        !facing(LINE, WAGON, 52.7)
            .red("Mask", 50, 51.2, WAGON)
            .begin()
            .end_orders(&IDLE)
            .cited("gp.fire.check")
    );
}

#[test]
fn guns_choose_their_target_unless_one_is_at_short_range() {
    let trial = |y: f64| facing("light-guns", WAGON, y).blue("Far", 55, 62, WAGON);
    let mut table = trial(58.0).begin();
    assert_eq!(table.end_orders(&[]).when(), "1 Red Fire");
    assert!(table.fire("Foot", "Far", &[]).done(&WORST).told("Foot fires on Far"));
    assert!(trial(55.0).begin().end_orders(&WORST).told("Foot fires on Foe"));
}

#[test]
fn troops_and_woods_are_seen_over_only_from_a_hill() {
    let fires = |trial: Trial, dice: &[u8]| trial.begin().end_orders(dice).cited("gp.fire.check");
    let masked = || facing("light-guns", WAGON, 60).red("Mask", 50, 55, WAGON);
    assert_eq!([fires(masked(), &[]), fires(masked().across("hill", &[48.0, 52.0]), &WORST)], [false, true]);
    let behind = |kind, to: f64| facing("light-guns", WAGON, 60).across(kind, &[54.0, to]);
    assert_eq!(
        [
            fires(behind("woods", 55.0), &WORST),
            fires(behind("woods", 55.2), &[]),
            fires(behind("hill", 55.0), &[])
        ],
        [true, false, false]
    );
}

/// gp.code.mortar.
#[test]
fn mortars_fire_on_what_a_commander_can_see() {
    let hidden = || facing("light-guns, codes = ['mortars']", WAGON, 60).across("hill", &[54.0, 56.0]);
    assert!(!hidden().begin().end_orders(&[]).cited("gp.fire.check"));
    assert!(
        hidden().leader(0, "Spotter", [55.0, 55.0], "").begin().end_orders(&WORST).cited("gp.code.mortar")
    );
}

#[test]
fn works_shelter_only_those_who_line_them_against_the_fire() {
    let shifts = |y: f64| {
        let mut table = facing("light-guns", LINE, 60).across("works", &[y]).begin();
        table.end_orders(&totals(&[9, 12])).told("At troops in cover")
    };
    assert_eq!([59.6, 56.0, 60.4].map(shifts), [true, false, false]);
}

#[test]
fn falling_back_off_the_table_or_into_a_river_or_an_enemy_is_fatal() {
    let survives = |trial: Trial, more: &[u8]| {
        trial.begin().end_orders(&totals(&[&[9, 2, 12], more].concat())).token("Foe").is_some()
    };
    let trial = |y: f64| {
        trial()
            .red("Foot", 50, y - 10.0, "light-guns")
            .leader(1, "Enemy", [9.0, 90.0], "")
            .blue("Foe", 50, y, LINE)
    };
    assert!(survives(trial(60.0), &[]) && !survives(trial(99.0), &[]));
    assert!(!survives(trial(60.0).across("river", &[61.0]), &[]));
    assert!(!survives(trial(60.0).red("Trap", 50, 61.5, WAGON), &[]));
}
