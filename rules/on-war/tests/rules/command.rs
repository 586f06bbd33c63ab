//! Command zones, nations, and what befalls commanders.

use crate::rig::*;

const RED: Side = Side::FIRST;
const ASSAULT: &str = "1 Red Assault";
const OUT: &str = "out of command";

#[test]
fn case_01_larger_figures_double_the_command_zone() {
    // ow.scale.figures, ow.command.zone
    let state = |gap: f64| {
        let army = trial().setup("figures = 28").real_zones().red("Foot", 50, 50, LINE);
        army.adjutant(RED, [50.0, 48.0 - gap], "").begin().state("Foot")
    };
    assert_eq!([15.0, 16.0, 16.1].map(state), ["6", "6", "6 out of command"]);
}

#[test]
fn case_02_r21_conscripts_at_eight_inches_may_do_all_but_charge() {
    let mut army = trial().real_zones().chief(RED, [50.0, 50.0], "");
    let grades = [("conscript", 39.0, 50.0), ("trained", 50.0, 59.75), ("veteran", 61.0, 50.0)];
    for (skill, x, y) in grades {
        army = army.red(skill, x, y, &format!("{COMPANY}, skill = '{skill}'"));
        army = army.blue(&format!("{skill} foe"), x, y + 4.0, COMPANY);
    }
    let mut table = army.begin();
    assert_eq!(table.try_march("conscript", &[go(1)]), "legal");
    assert_eq!(table.done(&[]).try_fire("conscript", "conscript foe"), "legal");
    table.done(&[]);
    let charges = grades.map(|(skill, ..)| table.try_charge(skill, &format!("{skill} foe")));
    assert_eq!(charges, ["ow.command.no-charge", "legal", "legal"]);
}

#[test]
fn the_zone_is_six_eight_or_twelve_inches() {
    for (skill, reach) in [("conscript", 6.0), ("trained", 8.0), ("veteran", 12.0)] {
        let out = |gap: f64| {
            let army = trial().real_zones().red("Foot", 50, 50, &format!("{LINE}, skill = '{skill}'"));
            army.adjutant(RED, [50.0, 49.0 - gap], "").begin().state("Foot").contains(OUT)
        };
        assert_eq!([reach, reach + 0.1].map(out), [false, true], "{skill}");
    }
}

#[test]
fn r19_r21_a_colonel_gives_no_zone_and_command_is_checked_as_the_assault_is_made() {
    let army = facing("line-infantry, colonel = 'Smith'", LINE, 54).real_zones();
    let mut table = army.adjutant(RED, [50.0, 35.0], "").begin();
    assert!(table.state("Foot").contains(OUT));
    table.march("Red Adjutant", &[go(10)]);
    assert_eq!(table.until(ASSAULT).try_charge("Foot", "Foe"), "legal");
}

fn allies(chief: f64, adjutant: &str) -> Table {
    let army = trial().real_zones().side(RED, "nation = 'british'\nobeys = { portuguese = 'british' }");
    let army = army.chief(RED, [50.0, chief], "").adjutant(RED, [50.0, 44.0], adjutant);
    let army = army.red("Spanish", 47, 50, &format!("{COMPANY}, nation = 'spanish'"));
    let army = army.red("Portuguese", 53, 50, &format!("{COMPANY}, nation = 'portuguese'"));
    army.blue("Foe", 50, 54, "line-infantry, facing = 0").at(ASSAULT)
}

#[test]
fn case_03_portuguese_obey_a_british_adjutant_and_spaniards_do_not() {
    let mut table = allies(28.25, "");
    assert_eq!(table.try_charge("Spanish", "Foe"), "ow.command.nationality");
    assert!(table.assault("Portuguese", "Foe", &[6, 6, 1]).cited("ow.command.exceptions"));
    let table = allies(28.25, "nation = 'spanish'");
    assert_eq!(
        ["Spanish", "Portuguese"].map(|it| table.try_charge(it, "Foe")),
        ["legal", "ow.command.nationality"]
    );
}

#[test]
fn r20_every_nation_obeys_whoever_leads_the_army() {
    assert_eq!(allies(41.0, "").try_charge("Spanish", "Foe"), "legal");
}

#[test]
fn case_04_a_routing_commander_gives_no_command_and_guns_need_none() {
    let army =
        facing(COMPANY, LINE, 54).real_zones().chief(RED, [50.0, 46.25], "").red("Guns", 55, 46.25, GUNS);
    // A squadron under an Adjutant keeps the Assault step open.
    let army =
        army.adjutant(RED, [110.0, 7.0], "").red("Others", 110, 10, HORSE).blue("Mark", 110, 14, HORSE);
    let mut table = army.begin();
    table.overrule("Red chief", "routing", true).done(&[]);
    // ow.command.artillery
    assert_eq!((&*table.state("Guns"), table.volley("Guns", "Foe")), ("2", vec![(8, 5)]));
    assert_eq!(table.done(&[]).try_charge("Foot", "Foe"), "ow.command.rout");
}

#[test]
fn a_commander_rallies_on_his_own_grade_and_commands_again() {
    let mut table = trial()
        .real_zones()
        .red("Foot", 50, 50, LINE)
        .chief(RED, [50.0, 45.0], "motivation = 'fearless'")
        .begin();
    table.overrule("Red chief", "routing", true).until("1 Blue Movement");
    assert_eq!(table.clone().done(&[3]).state("Foot"), "6");
    table.done(&[2]);
    assert_eq!((&*table.state("Foot"), table.place("Red chief")), ("6 out of command", [50.0, 35.0]));
}

#[test]
fn only_the_armys_commander_gives_a_second_roll() {
    let pinned = |army: Trial| {
        army.red("Foot", 50, 50, LINE).begin().overrule("Foot", "pinned", true).done(&[]).clone()
    };
    let mut table = pinned(trial().chief(RED, [50.0, 48.25], ""));
    assert_eq!(table.done(&[3, 4]).state("Foot"), "6");
    assert!(table.cited("ow.command.re-roll"));
    assert_eq!(pinned(trial().adjutant(RED, [50.0, 49.0], "")).done(&[3]).state("Foot"), "6 pinned");
}

#[test]
fn a_commander_routs_with_his_unit_or_if_caught_alone() {
    // ow.command.stands
    let led = facing(HORSE, HORSE, 55).adjutant(Side::SECOND, [50.0, 56.75], "");
    assert_eq!(led.at(ASSAULT).assault("Foot", "Foe", &[4, 1, 1, 3]).state("Blue Adjutant"), "0 routing");

    let mut table = trial().red("Horse", 50, 50, HORSE).adjutant(Side::SECOND, [50.0, 55.0], "").begin();
    table.march("Horse", &[go(10)]);
    assert_eq!((&*table.state("Blue Adjutant"), table.place("Horse")), ("0 routing", [50.0, 60.0]));
}
