//! The habits of the `regular` general.

use crate::rig::*;
use linstock_bout::fight;
use linstock_core::contract::{General, Staging};
use linstock_core::log::{Event, Log};

const HILL: &str = "[[objectives]]\nname = 'the hill'\nat = [50, 60]\nheld-by = 'Grey'";

fn built_in(id: &str) -> Table {
    Table::begin(SHELF.open(&SHELF.scenario(id).unwrap(), &[], Staging::default()).unwrap(), &BLUE_FIRST)
}

#[test]
fn he_orders_an_assault_on_ground_that_he_lacks_and_leaves_a_defence_on_hold() {
    let army = |objective: &str| {
        facing(FOOT, FOOT, 20).table(objective).ordered(Side::FIRST, "order = 'hold'").rolling(&[])
    };
    assert_eq!(army(HILL).led().order_of("Blue chief"), "Assault the hill");
    let defence = facing(FOOT, FOOT, 20)
        .table(&HILL.replace("Grey", "Blue").replace("60", "50"))
        .ordered(Side::FIRST, "order = 'hold'");
    assert_eq!(defence.unguarded(Side::FIRST).rolling(&[]).advised(), [Action::Done]);
}

#[test]
fn he_rests_a_disrupted_regiment_and_holds_its_fire() {
    let rested = |dps: u8| {
        let mut table = facing(FOOT, FOOT, 14).table(HILL).rolling(&[]);
        table
            .to("1 Blue Moves")
            .overrule("Foot", "dps", dps)
            .led_until(General::Hold, |table| table.when() == "1 Grey Fire");
        (table.place("Foot") == [50.0, 50.0], !table.story().contains("Foot fires"))
    };
    assert_eq!(rested(3), (true, true));
    assert!(!rested(1).0);
}

#[test]
fn he_charges_the_disrupted_in_waves_but_not_the_fresh_alone() {
    let mut table = facing(FOOT, FOOT, 6).blue("Second", 50, 47, FOOT).assaulting().at("1 Blue Charges");
    table.overrule("Foe", "dps", 2);
    assert_eq!(table.advised(), [table.choice("Foot", "Charge in 2 waves")]);
    let mut table = facing(FOOT, FOOT, 11).assaulting().at("1 Blue Charges");
    assert_eq!(table.overrule("Foot", "dps", 2).advised(), [Action::Done]);
}

#[test]
fn he_pours_on_fire_and_lets_a_heavy_rifle_cool() {
    let table = facing(&format!("{FOOT}, arms = 'repeating-rifles'"), FOOT, 6).at("1 Blue Fire");
    assert_eq!(table.advised(), [table.choice("Foot", "Pour on fire")]);
    let mut table = facing("'foot-battery', gun = '20-pdr-parrott', guns = 4", FOOT, 45).at("1 Blue Fire");
    assert_eq!(table.fire("Foot", "Foe", &[1, 2, 6, 6, 1, 1]).to("2 Blue Fire").advised(), [Action::Done]);
}

#[test]
fn he_brings_infantry_up_by_a_tactical_march_and_keeps_a_garrison_in_its_fort() {
    let road = trial()
        .command("Ames", "at = [44, 20]", "order = 'move'\ngoal = [50, 60]")
        .blue("Foot", 50, 20, COLUMN)
        .blue("Rear", 50, 15, COLUMN);
    let mut table = road.grey("Foe", 50, 90, FOOT).table(HILL).rolling(&[]);
    assert_eq!(
        table.led_until(General::Hold, |table| table.when() == "1 Grey Moves").place("Rear"),
        [50.0, 33.0]
    );
    let mut table = built_in("fort-gregg");
    let post = table.place("12th and 16th Mississippi");
    assert_eq!(
        table
            .led_until(General::Hold, |table| table.when().starts_with('3'))
            .place("12th and 16th Mississippi"),
        post
    );
}

/// Fort Gregg is stormed by brigades in three lines. A long wheel may use up poor dice, but it leaves a trail.
#[test]
fn he_sends_no_rear_line_forward_without_room() {
    let (start, mut log) = (built_in("fort-gregg").battle, Log::full());
    for seed in 0..30 {
        fight(start.fork().as_mut(), [General::Regular; 2], seed, &mut log).unwrap();
    }
    let marches = log.events.iter().filter(|event| event.rule.as_deref() == Some("bg.move.dice"));
    let idle = |event: &&Event| event.trail.as_ref().is_none_or(|it| it.path.first() == it.path.last());
    let idle: Vec<String> =
        marches.clone().filter(idle).map(|it| it.text.words(Some(start.scenario()))).collect();
    let all = marches.count();
    assert!(idle.len() * 100 < all, "of {all} marches, these got nowhere: {idle:?}");
}

#[test]
fn he_keeps_a_garrison_behind_its_walls() {
    for seed in 1..=3 {
        let story = linstock_conformance::golden(SHELF, "fort-gregg", seed);
        assert!(story.contains("12th and 16th Mississippi fires"), "seed {seed}");
        assert!(!story.contains("12th and 16th Mississippi charges"), "seed {seed}");
    }
}

#[test]
fn he_lays_breechloaders_down_in_a_firefight_but_not_muzzle_loaders() {
    let lies_down = |foot: &str, gap: f64| {
        let mut table = facing(foot, FOOT, gap).rolling(&[]);
        table.led_until(General::Hold, |table| table.when() == "1 Grey Moves").cited("bg.form.prone")
    };
    let repeaters = format!("{FOOT}, arms = 'repeating-rifles'");
    assert_eq!(
        [lies_down(&repeaters, 7.5), lies_down(&repeaters, 5.0), lies_down(FOOT, 7.5)],
        [true, false, false]
    );
}

#[test]
fn he_closes_a_line_up_to_pass_between_batteries() {
    let closes_up = |apart: f64| {
        let trial = trial().blue("Foot", 50, 20, FOOT).grey("Foe", 50, 60, FOOT).assaulting();
        let trial = trial.blue("Left", 50.0 - apart, 23, GUNS).blue("Right", 50.0 + apart, 23, GUNS);
        trial
            .rolling(&[])
            .led_until(General::Hold, |table| table.when() == "1 Grey Moves")
            .cited("bg.form.close-up")
    };
    assert!(closes_up(4.0) && !closes_up(6.0));
}

#[test]
fn his_brigadiers_roll_the_happy_die_if_it_is_in_use() {
    let mut table = facing(FOOT, FOOT, 30).with("bg.cmd.happy").rolling(&[]);
    assert!(table.led_until(General::Hold, |table| table.when() == "1 Grey Moves").cited("bg.cmd.happy"));
}
