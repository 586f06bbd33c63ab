//! Light companies, grenadiers and guns that belong to a battalion.

use crate::rig::*;

const ASSAULT: &str = "1 Red Assault";

fn lights(of: &str) -> String {
    format!("{SKIRMISHERS}, size = 'company', attached-to = '{of}'")
}

fn grenadiers(of: &str) -> String {
    format!("heavy-infantry, size = 'company', attached-to = '{of}'")
}

fn gun(of: &str) -> String {
    format!("light-guns, size = 'half-battery', attached-to = '{of}'")
}

fn battalion() -> Trial {
    trial().red("Foot", 50, 50, LINE)
}

#[test]
fn only_lights_grenadiers_and_guns_are_attached_and_only_to_line_infantry() {
    for (parent, kind) in
        [(LINE, LINE), (LINE, HORSE), ("light-infantry", GUNS), ("heavy-infantry", SKIRMISHERS)]
    {
        let army = trial().red("Foot", 50, 50, parent).red(
            "Part",
            50,
            48.25,
            &format!("{kind}, attached-to = 'Foot'"),
        );
        assert!(army.fault().contains("ow.attach.who"), "{kind} to {parent}");
    }
}

#[test]
fn case_22_r11_skirmishers_keep_within_two_inches_of_their_own_battalion_and_guns_start_in_touch() {
    let table = battalion().red("Lights", 50, 51, &lights("Foot")).red("Other", 50, 56, LINE).begin();
    assert_eq!([2, 3].map(|far| table.try_march("Lights", &[go(far)])), ["legal", "ow.attach.light-leash"]);
    assert_eq!(table.verdict_on(&table.bid("stay", "Lights")), "ow.attach.light-leash");

    assert!(battalion().red("Gun", 58, 50, &gun("Foot")).fault().contains("ow.attach.gun-start"));
    let table = scouting().red("Foot", 30, 4, LINE).red("Gun", 37, 4, &gun("Foot")).begin();
    let placed = [23, 38].map(|x| table.verdict_on(&table.placing("Gun", x, 4)));
    assert_eq!(placed, ["legal", "ow.attach.gun-start"]);
}

#[test]
fn attached_skirmishers_cannot_charge_beyond_their_leash() {
    let charge = |y: f64| {
        let army = battalion().red("Lights", 50, 51, &lights("Foot")).blue("Foe", 50, y, LINE);
        army.at(ASSAULT).try_charge("Lights", "Foe")
    };
    assert_eq!([54.0, 55.0].map(charge), ["legal", "ow.attach.light-leash"]);
}

#[test]
fn attachments_follow_their_parent_unless_told_to_stay() {
    let mut table = battalion().red("Grenadiers", 58, 50, &grenadiers("Foot")).begin();
    assert_eq!(table.clone().march("Foot", &[go(6)]).place("Grenadiers"), [58.0, 56.0]);
    assert!(table.tell("stay", "Grenadiers").cited("ow.attach.separate"));
    table.march("Foot", &[go(6)]).march("Grenadiers", &[slant(6, 90)]);
    assert_eq!(table.place("Grenadiers"), [64.0, 50.0]);
}

#[test]
fn an_attachment_changes_its_place_for_nothing_and_shoots_at_its_own_target() {
    let army = facing(LINE, LINE, 54).red("Grenadiers", 58, 50, &grenadiers("Foot"));
    let mut table = army.blue("Other", 40, 54, COMPANY).begin();
    table.march("Grenadiers", &[change("left")]);
    assert_eq!(table.place("Grenadiers"), [42.0, 50.0]);
    assert_eq!(table.try_march("Grenadiers", &[change("rear")]), "ow.attach.place");
    table.done(&[]).fire("Foot", "Foe", &[1; 12]).fire("Grenadiers", "Other", &[1; 4]);
    assert!(table.cited("ow.attach.shoot"));
}

#[test]
fn r13_an_attachment_has_its_parents_grades_and_shares_its_pin() {
    let veterans = grenadiers("Foe") + ", skill = 'veteran', motivation = 'fearless'";
    let mut table = facing(LINE, LINE, 60).blue("Grenadiers", 50, 54, &veterans).at("1 Red Shooting");
    assert_eq!(table.fact("Grenadiers", "Motivation").unwrap(), "Confident (4+)");
    // Five hits on 4+, all saved, and then one failed test for the whole battalion.
    table.fire("Foot", "Grenadiers", &runs(&[(5, 4), (7, 1), (5, 3), (1, 3)]));
    assert_eq!([table.state("Foe"), table.state("Grenadiers")], ["6 pinned", "2 pinned"]);
}

#[test]
fn an_attachment_within_two_inches_adds_a_die_to_the_strike() {
    for (x, dice) in [(60.0, 5), (60.5, 4)] {
        let army =
            facing(LINE, "line-infantry, facing = 0", 54).red("Grenadiers", x, 50, &grenadiers("Foot"));
        let mut table = army.at(ASSAULT);
        table.assault("Foot", "Foe", &runs(&[(1, 6), (dice - 1, 1), (1, 1)]));
        assert_eq!(table.cited("ow.attach.join-fight"), dice == 5);
    }
}

#[test]
fn an_attachment_may_fight_an_assault_of_its_own() {
    let army = battalion().red("Grenadiers", 80, 50, &grenadiers("Foot"));
    let mut table = army.blue("Foe", 80, 54, "line-infantry, facing = 0").at(ASSAULT);
    assert_eq!(table.assault("Grenadiers", "Foe", &[3, 2, 1]).state("Foe"), "5 routing");
    assert_eq!(table.place("Foot"), [50.0, 50.0]);
}

#[test]
fn case_23_r12_a_parent_cannot_help_its_skirmishers_but_reacts_to_the_breakthrough() {
    let army = trial().red("Horse", 50, 52.25, HORSE).blue("Foe", 50, 60, LINE);
    let mut table = army.blue("Lights", 50, 57, &lights("Foe")).at(ASSAULT);
    // The only fire is the skirmishers' own two dice, and nobody is asked about a square.
    table.assault("Horse", "Lights", &[1, 1, 4, 4, 1]);
    assert!(table.cited("ow.attach.no-reaction") && table.cited("ow.attach.breakthrough"));
    assert!(table.state("Lights") == "gone" && table.is_in("Foe", "line"));
    assert_eq!(table.defence("Horse", "Foe"), [(6, 4)]);
    assert!(table.charge("Horse", "Foe").decision().prompt.contains("form square"));
}

/// Blue's gun has moved so far from its parent, in the first turn.
fn parted(inches: f64) -> Table {
    let army =
        trial().red("Foot", 53, 49, COLUMN).blue("Foe", 50, 54, LINE).blue("Gun", 57, 54.75, &gun("Foe"));
    army.blue_first().begin().march("Gun", &[slant(inches, -90)]).done(&[]).clone()
}

#[test]
fn case_24_r15_idle_guns_within_four_inches_add_half_their_dice() {
    // ow.attach.gun-support
    let defence = |table: &mut Table, when| table.until(when).defence("Foot", "Foe");
    let mut table = parted(4.0);
    assert_eq!(defence(&mut table, ASSAULT), [(12, 3)]);
    assert_eq!(defence(&mut table.clone(), "2 Red Assault"), [(12, 3), (2, 4)]);
    let mut farther = table.clone();
    farther.until("2 Blue Movement").march("Gun", &[slant(0.5, -90)]);
    assert_eq!(defence(&mut farther, "3 Red Assault"), [(12, 3)]);
    table.until("2 Blue Shooting").fire("Gun", "Foot", &[1; 4]);
    assert_eq!(defence(&mut table, "2 Red Assault"), [(12, 3)]);
}

#[test]
fn r14_guns_that_end_a_move_out_of_touch_are_a_unit_for_good() {
    let mut table = parted(1.0);
    assert!(table.cited("ow.attach.gun-detach"));
    table.until("2 Blue Movement").march("Gun", &[slant(1, 90)]).until("2 Red Movement");
    assert_eq!(table.overrule("Foe", "pinned", true).state("Gun"), "1");
    assert_eq!(table.overrule("Gun", "stands", 0).view().standing.scores, [1.0, 0.0]);
    // While it is attached it is no unit.
    let mut table = facing(LINE, LINE, 70).blue("Gun", 57, 70, &gun("Foe")).begin();
    assert_eq!(table.overrule("Gun", "stands", 0).view().standing.scores, [0.0, 0.0]);
}

#[test]
fn case_25_skirmishers_behind_their_parent_fire_on_an_attacker_within_two_inches() {
    // ow.attach.skirmish-support
    let defence = |y: f64| {
        facing(LINE, LINE, 54).blue("Lights", 50, y, &lights("Foe")).at(ASSAULT).defence("Foot", "Foe")
    };
    assert_eq!((defence(55.5), defence(56.5)), (vec![(12, 4), (4, 5)], vec![(12, 4)]));
}

#[test]
fn a_company_fires_with_the_head_of_its_column_but_not_from_the_tail() {
    let defence = |x: f64, y: f64| {
        facing(COMPANY, COLUMN, 55)
            .blue("Grenadiers", x, y, &grenadiers("Foe"))
            .at(ASSAULT)
            .defence("Foot", "Foe")
    };
    assert_eq!((defence(54.0, 54.0), defence(50.0, 57.0)), (vec![(4, 5); 2], vec![(4, 5)]));
}

#[test]
fn case_26_parent_and_attachment_are_counted_and_removed_together() {
    let mut table =
        facing(LINE, LINE, 54).blue("Grenadiers", 58, 54, &grenadiers("Foe")).at("1 Red Shooting");
    table.fire("Foot", "Foe", &runs(&[(4, 6), (8, 1), (4, 1)]));
    assert_eq!([table.state("Foe"), table.state("Grenadiers")], ["2", "2"]);
    table.until("2 Red Shooting").fire("Foot", "Foe", &runs(&[(1, 6), (11, 1), (1, 1), (1, 3)]));
    assert_eq!([table.state("Foe"), table.state("Grenadiers")], ["gone"; 2]);
    assert!(table.cited("ow.attach.tests") && table.cited("ow.morale.unit"));
}
