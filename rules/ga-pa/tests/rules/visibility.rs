//! Smoke, weather, random events and the initiative.

use crate::rig::*;
use linstock_core::view::ZoneKind;

fn sight(table: &Table) -> String {
    table.view().conditions.remove(0).text
}

/// gp.vis.phase, gp.vis.levels, gp.vis.heavy, gp.vis.range, gp.seq.turn; R1.
#[test]
fn case_16_smoke_thickens_a_step_a_turn_while_a_fifth_of_the_units_fire() {
    let trial =
        (0..3).fold(facing("light-guns", WAGON, 56), |trial, nth| trial.red("Rest", 10 + 2 * nth, 10, WAGON));
    let mut table = trial.turns(6).begin();
    assert_eq!(sight(&table), "Quiet: one can see 48″");
    for level in
        ["Light action: one can see 24″", "Medium action: one can see 12″", "Heavy action: one can see 6″"]
    {
        assert_eq!(sight(table.end_orders(&[6, 6, 6, 1])), level);
    }
    assert!(table.view().zones.iter().any(|zone| zone.kind == ZoneKind::Smoke));
    table.overrule("Foot", "formation", "limbered");
    assert_eq!(sight(table.end_orders(&[6, 1])), "Medium action: one can see 12″");
}

#[test]
fn poor_weather_hides_what_guns_could_reach() {
    let mut table = facing("light-guns", WAGON, 64).with("[setup]\nweather = 'poor'").begin();
    assert_eq!(sight(&table), "Quiet, in poor weather: one can see 12″");
    assert!(!table.end_orders(&[]).cited("gp.fire.check"));
}

/// gp.event.phase, gp.event.table; R14.
#[test]
fn each_event_has_its_effect() {
    let event = |dice: &[u8]| {
        alone(LINE).red("Rear", 50, 30, LINE).with("[rules.'gp.event.phase']\non = true").begin_with(dice)
    };
    assert_eq!(
        [[1, 1], [1, 5], [3, 1]].map(|dice| sight(&event(&dice))),
        [
            "Quiet, in poor weather: one can see 12″",
            "Light action: one can see 24″",
            "Quiet: one can see 48″"
        ]
    );
    let executions = |dice: [u8; 3]| ["Chief", "Enemy"].map(|name| event(&dice).card(name).tracks[0].limit);
    assert_eq!([executions([2, 2, 3]), executions([2, 3, 4])], [[2, 4], [4, 6]]);
    let mut rash = event(&[2, 5, 1]);
    assert_eq!(rash.try_march("Foot", &[go(1)]), "gp.event.table");
    assert_eq!(rash.end_orders(&IDLE).place("Foot"), [50.0, 53.0]);
    assert_eq!(event(&[2, 6, 1, 4, 4]).marks("Foot"), "D");
}

/// gp.seq.initiative.
#[test]
fn the_chiefs_initiative_is_added_to_the_die() {
    let trial = trial()
        .red("Foot", 10, 10, WAGON)
        .leader(1, "Enemy", [90.0, 92.0], "initiative = 4")
        .blue("Foe", 90, 90, WAGON)
        .turns(2);
    assert_eq!(
        [[5, 2], [3, 2]].map(|dice| trial.begin().end_orders(&dice).when()),
        ["2 Red Orders", "2 Blue Orders"]
    );
}
