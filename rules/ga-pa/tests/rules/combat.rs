//! Closing, close combat and pursuit.

use crate::rig::*;

/// Red are told to hold, Blue hold by themselves, both miss, and Red may close.
fn poised(trial: Trial) -> Table {
    let mut table = trial.begin();
    table.hold(&["Foot"], &BEST).end_orders(&totals(&[9, 12, 12]));
    table
}

/// gp.close.phase, gp.close.check.
#[test]
fn only_troops_under_orders_and_within_fifty_paces_are_asked_to_close() {
    assert_eq!(poised(facing(LINE, LINE, 51.5)).when(), "1 Red Closing");
    assert!(poised(facing(LINE, LINE, 51.6)).verdict().is_some());
    assert!(facing(LINE, LINE, 51.5).begin().end_orders(&totals(&[9, 9, 12, 12])).verdict().is_some());
}

/// gp.cc.phase, gp.cc.outcome; R13.
#[test]
fn a_beaten_defender_falls_back_and_the_attacker_takes_his_ground() {
    let mut table = poised(facing(LINE, LINE, 51.5));
    table.order("close", "Foot", "Foe", &totals(&[6, 9]));
    assert_eq!([table.place("Foot"), table.place("Foe")], [[50.0, 51.5], [50.0, 53.5]]);
    assert_eq!([table.marks("Foot"), table.marks("Foe")], ["", "D"]);
}

#[test]
fn a_rout_costs_a_step_and_storming_works_disorders_only_the_winner() {
    let mut table = poised(facing(LINE, LINE, 51.5).across("works", &[51.1]));
    table.order("close", "Foot", "Foe", &totals(&[6, 10, 4, 2]));
    assert_eq!((table.steps("Foe"), table.marks("Foe"), table.place("Foe")), (1, "R".into(), [50.0, 56.5]));
    assert_eq!(table.marks("Foot"), "D");
}

/// gp.cc.odds, gp.cc.modifiers.
#[test]
fn all_who_are_in_contact_fight_one_combat_and_the_surrounded_are_lost() {
    let mut table = facing(LINE, WAGON, 70)
        .blue("Victim", 50, 51.5, LINE)
        .red("Horse", 56, 52.3, "horse, squadrons = 2, facing = 270")
        .begin();
    table.attack("Horse", "Victim", &totals(&[2, 7, 7])).hold(&["Foot"], &BEST).end_orders(&[]);
    table.order("close", "Foot", "Victim", &totals(&[2, 7, 2]));
    assert!(table.told("Victim is cut off"));
    let combat = table.events().find(|event| event.text == "Horse beats Victim").unwrap();
    assert_eq!(combat.working[0].text, "CC 10 attacks 6");
    assert_eq!(combat.working.iter().filter_map(|line| line.modifier).collect::<Vec<_>>(), [-1, -2]);
}

/// gp.cc.pursuit, gp.unc.engaged.
#[test]
fn horse_that_pursue_take_no_order_in_the_next_turn() {
    let trial =
        (0..3).fold(facing(SHOCK, LINE, 54), |trial, nth| trial.blue("Rest", 10 + 2 * nth, 90, WAGON));
    let mut table = trial.turns(2).begin();
    table.attack("Foot", "Foe", &totals(&[2, 7, 9])).end_orders(&[totals(&[12, 5]), vec![6, 1]].concat());
    assert!(table.place("Foot")[1] > 57.0 && table.marks("Foot") == "D!");
    assert_eq!(table.try_march("Foot", &[go(1)]), "gp.cc.pursuit");
}
