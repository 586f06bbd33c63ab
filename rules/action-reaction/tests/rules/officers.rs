//! Officers' wounds, regiments without them, and brigadiers.

use crate::rig::*;
use linstock_core::view::Colour::{Red, White};

fn leaderless(setup: Setup) -> Table {
    let mut table = setup.begin();
    (1..=3).for_each(|nth| _ = table.overrule("Maine", &format!("officer-{nth}-wounds"), 3));
    table
}

#[test]
fn each_officer_is_wounded_by_himself_and_has_his_chip() {
    // ar.force.field-officers ar.marker.chips ar.officer.check
    let mut table = duel(8).begin();
    table.volley("Maine", "Texas", "1x3 10x5; 4 10; 3; 2 18; 1");
    assert_eq!(table.chips("Texas"), [("Colonel: 1 wound".into(), Red), ("Major: 2 wounds".into(), White)]);
    assert_eq!(table.tracks("Texas", "Lieutenant colonel"), [0]);
}

#[test]
fn case_17_r03_the_third_wound_takes_his_die_away() {
    let mut table = duel(8).begin();
    table.overrule("Texas", "officer-1-wounds", 2).volley("Maine", "Texas", "1 10x7; 6 10; 1; 3; 1");
    assert!(table.cited("ar.officer.three-wounds"));
    assert_eq!(table.will("prone", "1 5 5").state("Texas"), "8+1 prone");
}

#[test]
fn a_regiment_with_no_officer_cannot_move_and_fires_badly() {
    let mut table = leaderless(duel(8));
    assert_eq!(
        [table.try_march("Maine", &[go(1)]), table.try_charge("Maine", "Texas")],
        ["ar.command.leaderless"; 2]
    );
    assert_eq!(table.volley("Maine", "Texas", "3; 4 5x7; 1 1 1; 1").state("Texas"), "8+1");
}

#[test]
fn the_senior_captain_takes_over_in_time_to_rally() {
    // ar.command.replace ar.command.replace-detail
    let mut table = leaderless(duel(8));
    table.shake("Maine", "prone").next("").next("3");
    assert_eq!(table.state("Maine"), "8 panic prone no officers");
    table.next("").next("4; 5 5");
    assert_eq!((&*table.state("Maine"), table.tracks("Maine", "Senior captain")), ("8 prone red", vec![0]));
}

#[test]
fn failing_him_a_free_brigadier_within_18_inches_may_come() {
    let after = |y: u8, dice| {
        leaderless(duel(8).leader(BLUE, "Vincent", 60, y)).next("").next(dice).fact("Maine", "With")
    };
    assert_eq!([after(22, "1; 2"), after(22, "1; 3"), after(20, "1")], [Some("Vincent".into()), None, None]);
}

#[test]
fn a_brigadier_rides_18_inches_and_a_captain_walks_12() {
    // ar.command.mounted
    let setup = field().leader(BLUE, "Vincent", 30, 30).battery(BLUE, "Guns", 60, 40, "guns = 2");
    assert_eq!(setup.begin().reach("Vincent"), (18.0, "ar.command.brigadier"));
    assert_eq!(setup.on("K♠").reach("Guns captain").0, 12.0);
}

#[test]
fn a_brigadier_in_touch_is_a_fourth_officer() {
    let setup = duel(8).leader(GREY, "Hood", 60, 49.95);
    let mut table = setup.begin();
    table.volley("Maine", "Texas", "1 10x7; 1 1 1; 2 10; 1").will("withdraw", "1 1 1 7 7");
    assert_eq!((table.tracks("Hood", "Wounds"), table.fact("Texas", "With")), (vec![1], Some("Hood".into())));
    assert!(table.place("Hood")[1] > 50.5, "he goes back with it");
    let mut table = setup.begin();
    table.volley("Maine", "Texas", "1 10x7; 1 1 1; 2 20; 1").will("prone", "1 1 7 7");
    assert_eq!(table.state("Hood"), "gone");
}

#[test]
fn he_joins_by_touching_and_keeps_up_out_of_his_own_move() {
    let mut table = duel(30).leader(BLUE, "Vincent", 60, 30).begin();
    assert_eq!(table.march("Vincent", &[go(9.05)]).fact("Maine", "Officers").unwrap(), "4");
    table.again("A♠").march("Maine", &[go(9)]);
    assert_eq!(
        [9.0, 9.5].map(|inches| table.try_march("Vincent", &[slant(inches, 180)])),
        ["legal", "ar.command.brigadier"]
    );
    assert_eq!(table.march("Vincent", &[slant(2, 180)]).fact("Maine", "Officers").unwrap(), "3");
}

#[test]
fn a_lone_officer_gives_way_and_is_no_target_for_a_volley() {
    let mut table = duel(40).leader(GREY, "Hood", 60, 46).begin();
    assert_eq!(table.try_fire("Maine", "Hood"), "ar.skirmish.fire");
    assert_eq!(table.march("Maine", &[go(4.5)]).place("Hood"), [60.0, 55.0]);
}
