//! Charges, the fire that meets them, and melee.

use crate::rig::*;

const PASSES: &str = "9 1 1 1";

/// Maine has declared a charge that can go 12″, and Texas has rolled this reaction.
fn declared(setup: Setup, die: u8) -> Table {
    let mut table = setup.begin();
    table.rush("Maine", "Texas", &format!("3; {die}"));
    table
}

fn both(table: &Table) -> [String; 2] {
    [table.state("Maine"), table.state("Texas")]
}

#[test]
fn a_charge_needs_a_target_in_reach_and_arc_and_troops_on_their_feet() {
    let barred = "ar.charge.procedure";
    assert_eq!([15.0, 15.1].map(|gap| duel(gap).begin().try_charge("Maine", "Texas")), ["legal", barred]);
    assert_eq!(duel(8).belt("woods", 42, 46).begin().try_charge("Maine", "Texas"), "ar.sight.line");
    assert_eq!(duel(8).begin().overrule("Maine", "marker", "prone").try_charge("Maine", "Texas"), barred);
    assert_eq!(
        duel(8).battery(BLUE, "Guns", 66, 40, "guns = 1").on("K♠").try_charge("Guns", "Texas"),
        barred
    );
}

#[test]
fn case_26_the_target_withdraws_and_the_charge_falls_short() {
    // ar.charge.distance ar.charge.yell
    let mut table = duel(10).on("A♥");
    assert_eq!(table.rush("Texas", "Maine", "2; 4; 10").asks().unwrap(), "When a regiment is charged");
    assert!(table.will("accept", "").cited("ar.charge.short"));
    assert_eq!([table.place("Maine")[1], table.place("Texas")[1]], [37.0, 40.0]);
    assert_eq!(both(&table), ["8 withdraw", "8 red"]);
    assert_eq!(table.again("A♥").try_fire("Texas", "Maine"), "ar.rally.halted");
    assert_eq!(table.again("A♥").try_fire("Texas", "Maine"), "legal");
}

#[test]
fn an_odd_die_is_no_yell() {
    let mut table = duel(14).on("A♥");
    assert_eq!(table.rush("Texas", "Maine", "2; 3; 10").will("accept", "").state("Maine"), "8 prone");
}

#[test]
fn the_ground_takes_its_dice_from_a_charge() {
    assert_eq!(declared(duel(11).line("fence", 44), 1).will("accept", "2").place("Maine")[1], 50.0);
}

#[test]
fn the_beaten_side_withdraws_or_routs() {
    // ar.melee.fight ar.melee.result
    let fight = |dice: &str| both(declared(duel(8), 1).will("accept", dice));
    let won = "5x3 6x5; 5x2 6x6; 1 1 1; 1 1 1";
    assert_eq!(fight(&format!("{won}; {PASSES}")), ["8+2 red", "8+3 withdraw red"]);
    assert_eq!(fight(&format!("{won}; 1 1 1 2")), ["8+2 red", "8+3 panic retreat"]);
    assert_eq!(fight(&format!("6x8; 6x8; {PASSES}")), ["8 withdraw red", "8 red"]);
}

#[test]
fn a_piece_lost_in_melee_brings_no_panic_test() {
    let mut table = duel(8).begin();
    table.overrule("Maine", "hits", 9).rush("Maine", "Texas", "3; 1");
    table.will("accept", &format!("1x2 6x6; 1 6x7; 1 1 1; 1 1 1; {PASSES}"));
    assert_eq!(both(&table), ["7 red", "8+2 withdraw red"]);
}

#[test]
fn the_map_gives_the_chargers_number() {
    let hits = |setup: Setup, ground: &str| {
        let dice = format!("{ground}; 2 3 4 5 6 7 8 9; 10x8; 1 1 1; {PASSES}");
        declared(setup, 1).will("accept", &dice).tracks("Texas", "Toward the next piece")[0]
    };
    assert_eq!(hits(duel(8), ""), 4);
    assert_eq!(hits(duel(8).belt("hill", 30, 42), "1"), 5);
    // On one slope, Maine is the nearer to the next contour. Far below it, neither is the higher.
    let slope =
        |y: u8| duel(8).belt("hill", 10, 70).terrain("hill", &format!("at = [60, {y}]\nsize = [40, 10]"));
    assert_eq!([33, 25].map(|y| hits(slope(y), "")), [5, 4]);
    assert_eq!(hits(duel(8).line("wall", 48.3), ""), 3);
    let turned = field().blue("Maine", 60, 40, "men = 400").grey("Texas", 60, 49, "men = 400, facing = 0");
    assert_eq!(hits(turned, ""), 6);
}

#[test]
fn r20_a_red_marker_does_not_weaken_a_defender() {
    let mut table = duel(8).begin();
    table.overrule("Texas", "red", true).rush("Maine", "Texas", "3; 1");
    assert_eq!(
        table.will("accept", &format!("6x8; 5x8; 1 1 1; {PASSES}")).state("Maine"),
        "8+8 withdraw red"
    );
}

#[test]
fn the_target_fires_at_three_inches_and_the_charger_may_press_on() {
    let mut table = declared(duel(10), 5);
    table.will("fire", "1; 8 9x7; 1 1 1; 5");
    assert_eq!((table.place("Maine")[1], &*table.state("Maine")), (47.0, "8+1"));
    assert_eq!(table.asks().unwrap(), "When a charging regiment is hit");
    // Its die says to fire, which a charger cannot.
    table.will("fire", &format!("1 6x7; 6x8; 1 1 1; {PASSES}"));
    assert_eq!((table.place("Maine")[1], table.state("Texas")), (50.0, "8+1 withdraw red".into()));
}

#[test]
fn a_charger_that_flinches_or_panics_goes_no_farther() {
    let mut table = declared(duel(10), 5);
    table.will("fire", "1; 1 10x7; 1 1 1; 9").will("accept", "");
    assert_eq!((table.place("Maine")[1], both(&table)), (47.0, ["8+1 prone red".into(), "8".into()]));
    let mut table = duel(10).begin();
    table
        .overrule("Maine", "hits", 9)
        .rush("Maine", "Texas", "3; 5")
        .will("fire", "1; 1 10x7; 1 1 1; 3; 1 1 1 2");
    assert_eq!((table.place("Maine")[1], &*table.state("Maine")), (44.0, "7 panic withdraw"));
}

#[test]
fn a_charge_that_stops_far_off_is_fired_on_there() {
    // It goes 10″ of 15″, so the number is 8 less the D2.
    let mut table = duel(15).begin();
    table.rush("Maine", "Texas", "1; 5").will("fire", "1; 7 8x7; 1 1 1; 1").will("accept", "");
    assert_eq!((table.place("Maine")[1], &*table.state("Maine")), (50.0, "8+1 red"));
}

#[test]
fn a_target_that_has_returned_fire_cannot_fire_at_a_charge() {
    let mut table = duel(14).blue("Ohio", 68, 42, "men = 50").begin();
    table.volley("Ohio", "Texas", "1; 1 1 1; 5").will("fire", "1; 10x8");
    assert_eq!(table.rush("Maine", "Texas", "1; 5").will("fire", "").state("Maine"), "8 red");
}

#[test]
fn a_target_that_runs_is_swept_away_if_it_is_caught() {
    assert_eq!(declared(duel(2), 12).will("accept", "").state("Texas"), "gone");
    assert_eq!(both(declared(duel(4), 12).will("accept", "")), ["8 red", "8 retreat"]);
}

#[test]
fn guns_meet_a_charge_with_canister_and_are_lost_if_beaten() {
    let setup = |keys| field().blue("Maine", 60, 40, "men = 400").battery(GREY, "Gun", 60, 50, keys);
    let mut table = setup("guns = 1").begin();
    table.rush("Maine", "Gun", "3; 1; 8 9x8; 1 1 1; 1; 1 1 1 2");
    assert_eq!((&*table.state("Maine"), table.tracks("Gun", "Canister")), ("8+1 panic prone", vec![3]));
    let mut table = setup("guns = 1, limbered = true").begin();
    table.rush("Maine", "Gun", "3; 1 6 6; 6 6; 1");
    assert_eq!((&*table.state("Gun"), table.view().standing.scores), ("gone", [2.0, 0.0]));
}
