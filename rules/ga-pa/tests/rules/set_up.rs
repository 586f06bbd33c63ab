//! What each kind of battle does from the set-up onward: gp.pre.set-up, gp.pre.scenarios.

use crate::rig::*;
use linstock_core::action::{Action, Placing};
use linstock_core::{Point, Pose};

/// Red attack, with two commands against one.
fn battle(kind: &str, keys: &str) -> Trial {
    let trial =
        trial().red("First", 50, 6, WAGON).leader(0, "General", [55.0, 3.0], "").red("Second", 55, 6, WAGON);
    trial.blue("Foe", 50, 94, WAGON).with(&format!("[setup]\ntype = '{kind}'\npoints = 100\n{keys}"))
}

fn place(table: &Table, unit: &str, x: f64, y: f64) -> Action {
    Action::Deploy { places: vec![Placing { unit: table.id(unit), to: Pose::new(Point::new(x, y), 0.0) }] }
}

#[test]
fn the_sides_place_a_command_at_a_time_each_in_its_zone() {
    for (kind, depth) in [("set-piece", 14.0), ("attack", 20.0), ("rearguard", 24.0)] {
        let mut table = battle(kind, "deploy = true").begin();
        assert!(table.when() == "0 Blue Set-up" && table.token("First").is_none());
        let tried =
            |table: &Table, unit, ys: [f64; 2]| ys.map(|y| table.verdict_on(&place(table, unit, 20.0, y)));
        assert_eq!(tried(&table, "Foe", [100.0 - depth, 99.9 - depth]), ["legal", "gp.pre.set-up"]);
        assert_eq!(tried(table.done(&[]), "First", [14.0, 14.1]), ["legal", "gp.pre.set-up"]);
        assert_eq!(tried(table.done(&[]), "First", [10.0; 2]), ["gp.pre.set-up"; 2]);
        assert_eq!(table.march("Second", &[change("line")]).done(&[]).when(), "1 Red Orders");
    }
    assert!(
        battle("set-piece", "")
            .red("Far", 50, 15, WAGON)
            .open()
            .err()
            .unwrap()
            .fault
            .contains("outside its side's zone")
    );
}

#[test]
fn the_defender_of_an_attack_a_camp_or_a_rearguard_begins_ahead() {
    let lead = |kind, keys| {
        battle(kind, keys).with("[[objectives]]\nname = 'Camp'\nat = [50, 99]").begin().view().standing.scores
            [1]
    };
    assert_eq!(
        [
            lead("set-piece", ""),
            lead("attack", ""),
            lead("siege-relief", "camp = 'Camp'"),
            lead("rearguard", "")
        ],
        [0.0, 10.0, 20.0, 25.0]
    );
}

#[test]
fn in_a_meeting_one_command_a_turn_comes_on_in_column() {
    let mut table = battle("meeting", "").red("Foot", 60, 6, LINE).turns(2).begin();
    assert!(table.token("First").is_some() && table.token("Foot").is_none());
    assert!(table.end_orders(&[6, 1]).card("Foot").summary.ends_with("in column"));
}

#[test]
fn a_landing_is_in_disorder_on_the_beach_and_guns_come_late() {
    let mut table = battle("amphibious", "").red("Foot", 60, 6, LINE).turns(4).begin();
    assert_eq!(table.end_orders(&[6, 1]).marks("Foot"), "D");
    assert!(table.end_orders(&[4, 5, 6, 1]).token("First").is_none());
    assert!(table.end_orders(&[4, 5, 6, 1]).token("First").is_some());
    assert!(battle("amphibious", "beach = 20").open().err().unwrap().fault.contains("outside"));
}

#[test]
fn the_garrison_sallies_on_a_five_or_six_from_the_fourth_turn() {
    let trial =
        battle("siege-relief", "").leader(0, "Governor", [3.0, 98.0], "").command_key(0, "sally = true");
    let mut table = trial.red("Garrison", 3, 96, WAGON).turns(5).begin();
    assert!(table.end_orders(&[6, 1]).end_orders(&[6, 1]).end_orders(&[6, 1, 4]).token("Garrison").is_none());
    assert!(table.end_orders(&[6, 1, 5]).token("Garrison").is_some());
}
