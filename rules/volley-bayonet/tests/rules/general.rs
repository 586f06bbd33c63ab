//! The `regular` general does what a soldier of the period would.

use crate::rig::{Playing, Setup, Table, at};
use linstock_core::Side;
use linstock_core::action::Action;
use linstock_core::contract::General;

const DC: &str = "rank = 'DC'";

/// A prize at (60, y), which Blue holds.
fn prize(setup: Setup, y: u8) -> Setup {
    setup.toml(&format!("[[objectives]]\nname = 'Prize'\nat = [60, {y}]\nheld-by = 'Blue'"))
}

/// Red is `regular` and Blue holds, until Red's movement phase in a later turn.
fn play_to(turn: u16, mut table: Table) -> Table {
    table.led_until(General::Hold, |table| table.battle.clock().turn == turn).clone()
}

fn charges(table: &Table) -> Vec<String> {
    let scenario = table.battle.scenario();
    let names =
        |action: Action| action.names().iter().map(|&unit| scenario.unit(unit).name.clone()).collect();
    table
        .advised()
        .into_iter()
        .map(names)
        .filter(|names: &Vec<_>| names.len() > 1)
        .map(|names| names.join(" > "))
        .collect()
}

#[test]
fn a_brigade_advances_in_line_at_the_pace_of_its_slowest_and_stays_in_command() {
    let setup = prize(at("battalion"), 100).real_radius().red_leader("Brigadier", 60, 18, DC);
    let setup = setup.red("A", 56, 20, "infantry 3").red("B", 60, 20, "infantry 3");
    let table = play_to(
        3,
        setup.red("C", 64, 20, "infantry 3, speed = 'slow'").blue("Far", 60, 115, "infantry 3").begin(),
    );
    let [a, b, c] = ["A", "B", "C"].map(|name| table.place(name));
    for [_, y] in [a, b, c] {
        assert!((y - 44.0).abs() < 1.0, "two moves of 12 inches from 20, but {y}");
    }
    assert!(b[0] - a[0] < 3.2 && c[0] - b[0] < 3.2, "the line has not closed up: {a:?} {b:?} {c:?}");
    assert_eq!(table.states(["A", "B", "C"]), ["3"; 3]);
    assert_eq!(["A", "B", "C"].map(|name| table.reach(name).0), [16.0, 16.0, 12.0], "one is out of command");
}

#[test]
fn it_finds_the_ford() {
    let setup = prize(at("regiment"), 60).line("river", 40).crossing("ford", 85, 40);
    let table =
        play_to(8, setup.red("Foot", 60, 25, "infantry 3").blue("Far", 10, 115, "infantry 3").begin());
    let [x, y] = table.place("Foot");
    assert!((x - 60.0).abs() < 4.0 && (y - 60.0).abs() < 4.0, "it got to {x}, {y}");
}

#[test]
fn guns_are_brought_up_and_unlimbered_with_a_field_of_fire() {
    let setup = prize(at("battalion"), 70).red("Guns", 60, 20, "artillery 2, pounds = 6, limbered = true");
    let setup =
        setup.red("Foot", 64, 21, "infantry 4").blue("Line", 60, 70, "infantry 4+4+4, stationary = true");
    let table = play_to(5, setup.begin());
    let lines = ["Line A", "Line B", "Line C"].into_iter().filter(|name| table.token(name).is_some());
    let range =
        lines.map(|name| (table.place(name)[1] - table.place("Guns")[1]).abs()).fold(f64::MAX, f64::min);
    assert_eq!(table.token("Guns").unwrap().symbol, linstock_core::view::Symbol::Guns);
    // From the muzzles to the front of a stand, 1.5 and 0.75 inches from their centres.
    assert!(range - 2.25 <= 20.0, "field guns reach 20 inches, and their centre is {range} off");
}

#[test]
fn it_charges_at_good_odds_and_not_at_bad() {
    let facing = |red, blue| {
        charges(&prize(at("battalion"), 70).red("Red", 60, 50, red).blue("Blue", 60, 58, blue).begin())
    };
    assert_eq!(facing("infantry 4, grade = 'guards'", "infantry 2, grade = 'militia'"), ["Red > Blue"]);
    assert_eq!(
        facing("infantry 2, grade = 'raw'", "infantry 4, grade = 'guards', stationary = true"),
        [""; 0]
    );
}

#[test]
fn it_charges_a_flank_where_it_would_not_charge_the_front() {
    let blue =
        at("battalion").side(Side::FIRST, "bonus = 20").blue("Blue", 60, 60, "infantry 4, stationary = true");
    assert_eq!(charges(&blue.clone().red("Horse", 60, 50, "cavalry 3").begin()), [""; 0]);
    assert_eq!(charges(&blue.red("Horse", 50, 61, "cavalry 3, facing = 90").begin()), ["Horse > Blue"]);
}

#[test]
fn horse_rides_for_the_flank_while_foot_attacks() {
    let setup = prize(at("battalion"), 62).blue("Blue", 60, 60, "infantry 4+4, stationary = true");
    let table =
        setup.red("Foot", 60, 40, "infantry 4+4").red("Horse", 72, 45, "cavalry 3").begin().led().clone();
    let [x, y] = table.place("Horse");
    assert!(x > 63.0 && y > 59.25, "the horse is at {x}, {y}, not behind the line of Blue's front");
}

#[test]
fn a_senior_commander_rides_to_rally_a_router() {
    let setup = at("battalion").red("Runaway", 12, 12, "infantry 3").red("Steady", 60, 20, "infantry 3");
    let mut table = setup.blue("Far", 60, 115, "infantry 3").begin();
    table.make("Runaway", "routed");
    assert_eq!(table.led().done(&[]).state("Runaway"), "3 red");
}

#[test]
fn it_attacks_or_defends_as_the_terms_demand() {
    let advance = |setup: Setup| {
        let setup = setup.red("Foot", 60, 30, "infantry 4+4").blue("Blue", 60, 90, "infantry 4+4");
        setup.begin().led().place("Foot A")[1] - 30.0
    };
    let ours = at("battalion").toml("[[objectives]]\nname = 'Home'\nat = [60, 30]\nheld-by = 'Red'");
    assert_eq!(advance(ours.clone()), 0.0);
    assert!(advance(ours.side(Side::SECOND, "bonus = 20")) > 10.0);
    assert!(advance(prize(at("battalion"), 90)) > 10.0);
}

#[test]
fn losing_and_with_nothing_to_gain_by_waiting_it_attacks_at_once() {
    let setup = prize(at("division"), 72).blue("Line", 60, 70, "infantry 4+4+4, morale = 4");
    assert!(!charges(&setup.red("Horse", 60, 50, "cavalry 2+2+2").begin()).is_empty());
}
