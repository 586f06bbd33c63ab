//! Battalions below half strength, routs and rallies.

use crate::rig::*;

/// Red's `Foot` is routing, and Blue is about to end its turn.
fn routed(trial: Trial) -> Table {
    trial.begin().overrule("Foot", "routing", true).until("1 Blue Movement").clone()
}

#[test]
fn a_battalion_below_half_tests_after_each_step_that_costs_it_a_stand() {
    // ow.morale.unit
    let mut table = facing(LINE, LINE, 54).at("1 Red Shooting");
    let takes = |stands: usize, test: &[u8]| {
        [&runs(&[(stands, 6), (12 - stands, 1), (stands, 1)])[..], test].concat()
    };
    assert_eq!(table.clone().fire("Foot", "Foe", &takes(3, &[])).state("Foe"), "3");
    assert_eq!(table.clone().fire("Foot", "Foe", &takes(4, &[3])).state("Foe"), "gone");
    assert_eq!(table.fire("Foot", "Foe", &takes(4, &[4])).state("Foe"), "2");
    assert_eq!(table.until("2 Red Shooting").fire("Foot", "Foe", &takes(0, &[])).state("Foe"), "2");
}

#[test]
fn an_attacker_shot_below_half_tests_before_it_strikes() {
    let mut table = facing(COLUMN, LINE, 55).at("1 Red Assault");
    table.assault("Foot", "Foe", &runs(&[(4, 6), (8, 1), (4, 1), (1, 3)]));
    assert_eq!([table.state("Foot"), table.state("Foe")], ["gone", "6"]);
}

#[test]
fn a_router_runs_for_its_own_edge_and_does_nothing_else() {
    let mut table = routed(trial().red("Foot", 30, 50, LINE));
    table.done(&[3]);
    assert_eq!((table.place("Foot"), table.try_march("Foot", &[go(1)])), ([30.0, 44.0], "ow.morale.rout"));
    assert_eq!(routed(trial().red("Foot", 30, 5, LINE)).done(&[3]).state("Foot"), "gone");
}

#[test]
fn it_rallies_in_line_and_faces_as_it_likes_for_nothing() {
    let mut table = routed(trial().red("Foot", 30, 50, COLUMN));
    table.done(&[4]).march("Foot", &[pivot(90)]);
    assert!(table.state("Foot") == "6" && table.is_in("Foot", "line"));
    assert_eq!(table.reach("Foot").0, 6.0);
}

#[test]
fn it_cannot_rally_within_eight_inches_of_the_enemy() {
    assert_eq!(routed(facing(LINE, HORSE, 59.75)).done(&[]).state("Foot"), "6 routing");
    assert_eq!(routed(facing(LINE, HORSE, 60)).done(&[4]).state("Foot"), "6");
}

#[test]
fn a_battalion_that_routs_takes_its_companies_and_leaves_its_guns() {
    let army = facing(LINE, "line-infantry, facing = 0", 54);
    let army = army.blue("Gun", 57, 54.75, "light-guns, stands = 1, facing = 0, attached-to = 'Foe'");
    let army = army.blue("Grenadiers", 42, 54, "heavy-infantry, stands = 2, facing = 0, attached-to = 'Foe'");
    let mut table = army.at("1 Red Assault");
    table.assault("Foot", "Foe", &[4, 1, 1, 1, 3]);
    assert_eq!(["Foe", "Grenadiers", "Gun"].map(|it| table.state(it)), ["5 routing", "2 routing", "gone"]);
}
