//! Units that get no order.

use crate::rig::*;

const PIKES: &str = "assault-infantry, quality = 'veteran'";

/// gp.unc.roll, gp.unc.table, gp.unc.actions; R10.
#[test]
fn case_18_one_roll_takes_a_mixed_group_apart() {
    let mut table = facing(PIKES, WAGON, 53.5).red("Raw", 53, 50, "line-infantry, quality = 'green'").begin();
    // The one roll; the Swedes' volley; their closing, which nobody is asked about.
    table.end_orders(&totals(&[7, 12, 12]));
    assert_eq!([table.place("Foot"), table.place("Raw")], [[50.0, 52.2], [53.0, 50.0]]);
    assert!(table.told("Foot will not close with Foe"));
}

#[test]
fn case_19_horse_that_were_fired_on_recoil_from_an_enemy_far_off() {
    let mut table = facing("horse, squadrons = 4, quality = 'green'", "light-guns", 67).turns(2).begin();
    table.end_orders(&[totals(&[9, 12]), vec![6, 1]].concat()).end_orders(&totals(&[9]));
    assert_eq!((table.place("Foot"), table.marks("Foot")), ([50.0, 47.0], "D".into()));
}

/// gp.unc.situation.
#[test]
fn near_is_farther_for_cavalry_and_only_enemies_in_sight_count() {
    let plight = |trial: Trial, dice: &[u8]| {
        let story = trial.begin().end_orders(dice).story();
        ["is clear", "at a distance", "enemy near", "is flanked"]
            .into_iter()
            .find(|it| story.lines().any(|line| line.contains("Foot") && line.contains(it)))
            .unwrap()
    };
    assert_eq!(
        [53.75, 53.8, 62.75, 62.8].map(|y| plight(facing(LINE, WAGON, y), &IDLE)),
        ["enemy near", "at a distance", "at a distance", "is clear"]
    );
    assert_eq!(plight(facing(LINE, HORSE, 56.75), &totals(&[9, 9])), "enemy near");
    assert_eq!(plight(trial().red("Foot", 50, 50, LINE).blue("Foe", 54, 49, WAGON), &IDLE), "is flanked");
    assert_eq!(plight(facing(LINE, WAGON, 53.75).across("woods", &[51.0, 52.5]), &IDLE), "is clear");
}

#[test]
fn an_advance_halts_at_musket_range_and_a_flanked_unit_turns() {
    assert_eq!(facing(LINE, WAGON, 53.75).begin().end_orders(&totals(&[7, 12])).place("Foot"), [50.0, 51.0]);
    let mut table = trial().red("Foot", 50, 50, LINE).blue("Foe", 54.5, 50, WAGON).begin();
    assert_eq!(table.end_orders(&totals(&[7])).facing("Foot"), 90.0);
}

#[test]
fn repeat_carries_on_only_what_was_begun_and_stops_at_a_friend() {
    let trial = alone(LINE).red("Friend", 50, 55.75, WAGON).turns(2);
    let next = |table: &mut Table, dice: &[u8]| {
        table.end_orders(&[dice, &[6, 1]].concat()).end_orders(&totals(&[7])).place("Foot")[1]
    };
    assert_eq!(next(trial.begin().advance(&["Foot"], &[go(3)], &BEST), &[]), 55.0);
    assert_eq!(next(&mut trial.begin(), &IDLE), 50.0);
}

/// gp.type.levy.
#[test]
fn a_free_unit_takes_any_order_but_march_and_levies_do_not_charge_so() {
    let mut table = alone(LINE).begin();
    assert_eq!(table.end_orders(&BEST).reach("Foot"), (3.0, "gp.move.rates"));
    assert!(table.march("Foot", &[go(3)]).verdict().is_some());
    let charge = |keys| facing(keys, WAGON, 54).begin().end_orders(&BEST).try_charge("Foot", "Foe");
    assert_eq!([charge(HORSE), charge("levy-cavalry, squadrons = 4")], ["legal", "gp.type.levy"]);
}

#[test]
fn bold_horse_charge_by_themselves_with_no_check() {
    // The roll; the guns' reaction; their defence.
    let mut table = facing(SHOCK, WAGON, 55).begin();
    assert!(table.end_orders(&totals(&[7, 7, 12])).token("Foe").is_none());
}
