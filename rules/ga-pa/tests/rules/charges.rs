//! Charges, and the ways of meeting one. The first roll of each is the order.

use crate::rig::*;

/// gp.charge.check.
#[test]
fn a_charge_needs_its_target_ahead_and_within_the_move() {
    let charge = |x: f64, y: f64| {
        trial().red("Foot", 50, 50, HORSE).blue("Foe", x, y, LINE).begin().try_charge("Foot", "Foe")
    };
    assert_eq!(
        [charge(50.0, 56.75), charge(50.0, 56.8), charge(55.0, 53.0), charge(57.0, 51.0)],
        ["legal", "gp.charge.check", "legal", "gp.move.formations"]
    );
    assert_eq!(
        facing(HORSE, LINE, 56).across("broken", &[52.0, 54.0]).begin().try_charge("Foot", "Foe"),
        "gp.move.rates"
    );
    assert_eq!(
        facing("horse, squadrons = 2, formation = 'column'", LINE, 54).begin().try_charge("Foot", "Foe"),
        "gp.charge.check"
    );
    let mut table = facing(HORSE, LINE, 55).begin();
    assert_eq!(
        (table.attack("Foot", "Foe", &totals(&[2, 11])).place("Foot"), table.marks("Foot")),
        ([50.0, 50.0], "D".into())
    );
}

/// gp.charge.stand-fire, gp.charge.reaction.
#[test]
fn a_volley_stops_a_charge_short_and_is_the_defenders_only_one() {
    let mut table = facing(HORSE, LINE, 55).begin();
    table.attack("Foot", "Foe", &totals(&[2, 7, 7, 7, 7]));
    assert_eq!((table.place("Foot"), table.marks("Foot")), ([50.0, 53.3], "D".into()));
    // The foot hold, the horse fire their pistols, and nobody may close.
    assert!(table.end_orders(&totals(&[9, 12])).verdict().is_some());
}

/// gp.unit.steps.
#[test]
fn case_03_a_unit_of_one_step_is_lost_with_it() {
    let mut table =
        facing("shock-horse, squadrons = 3, codes = ['lances']", LINE, 55).red("Rest", 10, 10, WAGON).begin();
    assert!(table.attack("Foot", "Foe", &totals(&[2, 7, 7, 4])).token("Foot").is_none());
    assert_eq!(table.view().standing.scores, [0.0, 17.0]);
}

#[test]
fn horse_may_meet_a_charge_halfway_and_then_take_no_order() {
    let mut table = facing(HORSE, HORSE, 55).begin();
    table.attack("Foot", "Foe", &totals(&[2, 7])).fill("wish", "countercharge", &totals(&[7]));
    assert_eq!([table.place("Foot"), table.place("Foe")], [[50.0, 52.0], [50.0, 53.0]]);
    assert_eq!(table.done(&[]).try_march("Foe", &[slant(1, 180)]), "gp.seq.activation");
}

#[test]
fn skirmishers_evade_and_are_caught_only_if_the_charge_still_reaches() {
    let evade = |y: f64| {
        let mut table = facing(HORSE, "skirmish-infantry", y).begin();
        table.attack("Foot", "Foe", &totals(&[2, 7, 7]));
        (table.told("Foot reaches Foe"), table.place("Foot")[1], table.place("Foe")[1])
    };
    assert_eq!([evade(52.25), evade(55.0)], [(true, 55.5, 56.3), (false, 56.0, 59.0)]);
}

/// gp.flee.move.
#[test]
fn fugitives_who_are_caught_lose_a_step_and_run_again() {
    let mut table = facing(HORSE, LINE, 54).begin();
    table.overrule("Foe", "status", "fleeing").attack("Foot", "Foe", &totals(&[2, 7]));
    assert_eq!((table.steps("Foe"), table.place("Foe")), (1, [50.0, 59.0]));
}
