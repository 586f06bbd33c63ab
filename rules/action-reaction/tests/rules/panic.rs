//! Losses, panic, retreat and rally.

use crate::rig::*;

/// Texas is running in panic, with Grey's ace in play in turn 1.
fn routed(setup: Setup) -> Table {
    let mut table = setup.battery(BLUE, "Gun", 66, 40, "guns = 1").on("K♠");
    table.shoot("shell", "Gun", "Texas", "2 2 2 7 9; 1 1 1; 6; 2 5 7 8").next("");
    table
}

#[test]
fn case_15_a_lost_piece_brings_one_test_and_then_the_reaction() {
    // ar.loss.order
    let mut table = duel(8).begin();
    table.overrule("Texas", "hits", 7).volley("Maine", "Texas", "1x5 10x3; 1 1 1; 6; 5 5 5 1; 1");
    assert!(table.cited("ar.loss.infantry") && table.cited("ar.panic.piece-lost"));
    assert_eq!((&*table.state("Texas"), table.asks().is_some()), ("7+2", true));
}

#[test]
fn a_regiment_in_panic_rolls_no_reaction() {
    let mut table = duel(8).begin();
    table.overrule("Texas", "hits", 9).volley("Maine", "Texas", "1 10x7; 1 1 1; 3; 1 1 1 2");
    assert_eq!(
        (&*table.state("Texas"), table.place("Texas")[1], table.asks()),
        ("7 panic withdraw", 52.0, None)
    );
}

#[test]
fn a_regiment_goes_with_its_last_piece() {
    let mut table = duel(8).begin();
    table.overrule("Texas", "pieces", 1).overrule("Texas", "hits", 9);
    assert_eq!(table.volley("Maine", "Texas", "1 10x7").state("Texas"), "gone");
}

#[test]
fn case_18_r19_a_shell_brings_the_green_die_and_no_reaction() {
    // ar.panic.artillery ar.panic.test ar.result.retreat
    let table = routed(duel(20));
    assert_eq!((&*table.state("Texas"), table.facing("Texas")), ("8+3 panic retreat", 0.0));
    // It has run once in this turn, so its own card takes it no farther.
    assert_eq!((table.moment(), table.place("Texas")), ("1 A♥".into(), [60.0, 70.0]));
    assert_eq!(table.try_march("Texas", &[go(1)]), "ar.panic.helpless");
}

#[test]
fn case_20_a_retreat_goes_on_over_any_ground() {
    // ar.result.keeps-retreating ar.rally.roll
    let mut table = routed(duel(20).line("fence", 73).belt("hill", 75, 90));
    assert_eq!(table.next("3 4 6 9").place("Texas")[1], 70.0);
    assert_eq!(table.until("A♥").place("Texas")[1], 79.0);
}

#[test]
fn case_21_r07_r12_a_rally_halts_it_for_the_next_turn() {
    let mut table = routed(duel(10));
    table.next("1 2 6 6").until("A♥");
    // It faces the nearest enemy: the gun, 20″ to the south and 6″ to the east.
    assert_eq!((&*table.state("Texas"), table.facing("Texas").round()), ("8+3 red", 163.0));
    assert_eq!(
        [table.try_march("Texas", &[go(1)]), table.try_fire("Texas", "Maine")],
        ["ar.rally.halted"; 2]
    );
    assert_eq!(table.clone().march("Texas", &[pivot(70)]).facing("Texas").round(), 233.0);
    assert_eq!(table.again("A♥").state("Texas"), "8+3");
    assert_eq!(table.reach("Texas").0, 9.0);
}

#[test]
fn case_22_r06_a_rallied_regiment_returns_fire_weakly() {
    // ar.rally.weak-fire
    let mut table = duel(4).begin();
    table.overrule("Texas", "pieces", 7).overrule("Texas", "red", true).volley(
        "Maine",
        "Texas",
        "1 10x7; 1 1 1; 5",
    );
    assert_eq!(table.will("fire", "1; 2; 1 2 3 5 5 6 9; 1 1 1; 1").state("Maine"), "8+2");
}

#[test]
fn case_25_troops_in_panic_neither_fire_back_nor_fight() {
    // ar.panic.helpless ar.melee.fight
    let mut table = duel(8).begin();
    assert_eq!(table.shake("Texas", "prone").volley("Maine", "Texas", "1 10x7; 1 1 1").asks(), None);
    table.next("").next("1 1 1 2").rush("Maine", "Texas", "1");
    assert_eq!([table.state("Maine"), table.state("Texas")], ["8", "gone"]);
}

#[test]
fn a_second_panic_counts_only_if_it_is_worse() {
    // ar.panic.faces
    for (green, state, y) in
        [(1, "7 panic withdraw", 49.0), (3, "7 panic withdraw", 49.0), (5, "7 panic retreat", 58.0)]
    {
        let mut table = duel(8).begin();
        table.shake("Texas", "withdraw").overrule("Texas", "hits", 9);
        table.volley("Maine", "Texas", &format!("1 10x7; 1 1 1; {green}; 1 1 1 2"));
        assert_eq!((&*table.state("Texas"), table.place("Texas")[1]), (state, y));
    }
}

#[test]
fn a_retreat_makes_for_its_own_edge_round_what_is_in_the_way() {
    // ar.result.detail
    let flee = |setup: Setup| setup.begin().overrule("Texas", "marker", "retreat").next("").clone();
    let texas = |y: u8, keys| field().grey("Texas", 60, y, keys);
    assert_eq!(flee(texas(60, "men = 100, facing = 90")).place("Texas"), [60.0, 69.0]);
    let [x, y] = flee(texas(60, "men = 100").blue("Ohio", 60, 66, "men = 50")).place("Texas");
    assert!((x - 60.0).abs() > 1.5 && y > 66.0, "{x}, {y}");
    let off = flee(texas(115, "men = 100"));
    assert_eq!((&*off.state("Texas"), off.view().standing.scores), ("gone", [2.0, 0.0]));
}
