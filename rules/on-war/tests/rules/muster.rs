//! From a scenario file to two armies, and the files that are refused.

use crate::rig::*;
use linstock_core::contract::Staging;
use linstock_core::{Source, UnitId};

fn stands(troops: &str) -> u16 {
    trial().red("Unit", 50, 50, troops).begin().card("Unit").strength
}

#[test]
fn head_counts_come_to_the_nearest_stand() {
    // ow.org.build, ow.org.stand
    let foot = [10, 649, 650, 849].map(|men| stands(&format!("line-infantry, men = {men}")));
    assert_eq!(foot, [1, 6, 7, 8]);
    assert_eq!([179, 180].map(|men| stands(&format!("heavy-cavalry, men = {men}"))), [1, 2]);
    assert_eq!([4, 5].map(|guns| stands(&format!("heavy-guns, guns = {guns}"))), [2, 3]);
}

#[test]
fn r03_units_come_in_named_sizes_and_a_stand_is_half_a_battery() {
    // ow.org.battalion, ow.org.units, ow.org.battery
    let sized = |kind: &str, size: &str| stands(&format!("{kind}, size = '{size}'"));
    assert_eq!(["company", "half-battalion", "battalion"].map(|size| sized(LINE, size)), [2, 3, 6]);
    assert_eq!(["half-battery", "battery", "grand-battery"].map(|size| sized(GUNS, size)), [1, 2, 4]);
    assert_eq!([sized("light-cavalry", "squadron"), stands(LINE), stands(GUNS)], [1, 6, 2]);
}

#[test]
fn r02_every_class_has_the_stand_of_the_basing_list() {
    // ow.base.sizes, ow.troop.infantry, ow.troop.cavalry, ow.troop.artillery
    for (arm, classes, depth) in [
        ("infantry", ["Light", "Line", "Heavy"], 1.0),
        ("cavalry", ["Light", "Medium", "Heavy"], 2.5),
        ("guns", ["Light", "Horse", "Heavy"], 2.5),
    ] {
        for class in classes {
            let table =
                trial().red("Unit", 50, 50, &format!("{}-{arm}, stands = 1", class.to_lowercase())).begin();
            assert_eq!(table.footprint("Unit"), [2.0, depth]);
            assert!(table.card("Unit").summary.starts_with(&format!("{class} {arm}")));
        }
    }
    let table = trial().adjutant(Side::FIRST, [30.0, 30.0], "").begin();
    assert_eq!([table.footprint("Red chief"), table.footprint("Red Adjutant")], [[2.0, 2.5], [2.0, 1.0]]);
}

#[test]
fn r22_grades_are_apart_and_reluctant_is_the_lowest() {
    // ow.troop.skill, ow.troop.motivation
    let zealots = "line-infantry, skill = 'conscript', motivation = 'fearless'";
    let weary = "line-infantry, skill = 'veteran', motivation = 'reluctant'";
    let armies =
        trial().red("Zealots", 20, 50, zealots).red("Weary", 40, 50, weary).red("Plain", 60, 50, LINE);
    let table = armies.terms("turns = 9\nfirst = 'Red'\ndate = '6 July 1685'").begin();
    let grades = |name| ["Skill", "Motivation"].map(|label| table.fact(name, label).unwrap());
    assert_eq!(grades("Zealots"), ["Conscript (5+)", "Fearless (3+)"]);
    assert_eq!(grades("Weary"), ["Veteran (3+)", "Reluctant (5+)"]);
    assert_eq!(grades("Plain"), ["Trained (4+)", "Confident (4+)"]);
}

#[test]
fn russians_are_a_division_of_whole_brigades() {
    // ow.troop.commanders, ow.org.russians
    let one = trial().side(Side::FIRST, "nation = 'Russian'\nadjutants = false").red("A", 20, 50, LINE);
    assert!(one.fault().contains("ow.org.russians"));
    let table = one.red("B", 40, 50, "line-infantry, colonel = 'Orlov'").begin();
    assert_eq!(table.card("Red chief").summary, "Divisional General");
    assert_eq!(table.card("Blue chief").summary, "Brigadier General");
    assert_eq!(table.fact("B", "Colonel").unwrap(), "Orlov");
}

#[test]
fn an_army_that_names_no_adjutant_has_one_to_every_three_units() {
    // ow.command.stands
    let adjutants = |battalions: u8| {
        let army =
            (0..battalions).fold(trial(), |army, nth| army.red(&nth.to_string(), 20, 20 + 5 * nth, LINE));
        let cards = army.side(Side::FIRST, "").begin().view().units;
        cards.iter().filter(|card| card.summary.starts_with("Adjutant")).count()
    };
    // The guards are a unit too.
    assert_eq!([1, 2, 4, 5].map(adjutants), [0, 1, 1, 2]);
}

#[test]
fn a_faulty_unit_is_refused_with_its_line_and_the_reason() {
    for (troops, why) in [
        ("line-infantrie", "`line-infantry`"),
        ("line-infantry, men = 850", "at most 8 (ow.org.build)"),
        ("line-infantry, stands = 0", "stands"),
        ("line-infantry, men = 500, size = \"company\"", "given its strength already"),
        ("line-infantry, guns = 4", "guns"),
        ("light-cavalry", "stands"),
        ("light-cavalry, size = 'battalion'", "ow.org.units"),
        ("line-infantry, skill = 'elite'", "veteran"),
        ("line-infantry, arms = 'rifles'", "ow.fire.weapons"),
        ("heavy-cavalry, stands = 2, arms = 'muskets'", "ow.troop.cavalry"),
        ("line-infantry, formation = 'loose'", "ow.form.allowed"),
        ("line-infantry, formation = 'line:2'", "two ranks at most"),
        ("light-infantry, formation = 'loose:NaN'", "is not one of"),
        ("line-infantry, scouts = 'camels'", "camels are cavalry"),
        ("light-infantry, attached-to = 'Nobody'", "unknown unit"),
        ("line-infantry, moral = 3", "moral"),
        ("line-infantry, facing = 90, arrives = 99", "arrives"),
    ] {
        let fault = trial().red("Unit", 50, 50, troops).fault();
        assert!(fault.contains("trial.toml, line") && fault.contains(why), "{troops}: {fault}");
    }
}

#[test]
fn faulty_terms_are_refused() {
    let red = |keys| trial().side(Side::FIRST, keys);
    for (trial, why) in [
        (trial().setup("figures = 20"), "ow.scale.figures"),
        (trial().setup("dessert = true"), "`desert`"),
        (trial().belt("swamp", 50.0, 60.0), "swamp"),
        (red("facing = 45"), "0, 90, 180 or 270"),
        (red("exit = -1"), "exit"),
        (red("nation = 'british'\nobeys = { dutch = 'british' }"), "unknown nation"),
        (trial().adjutant(Side::FIRST, [30.0, 30.0], "leads = 'division'"), "ow.troop.commanders"),
        (facing(LINE, LINE, 50.5), "overlaps"),
        (scouting().side(Side::FIRST, "facing = 90"), "opposite edges"),
        (scouting().red("Foot", 30, 10, LINE), "ow.deploy.zone"),
        (trial().table("[rules.'ow.fire.pin']\nhits = 0"), "from 1 to 20"),
    ] {
        let fault = trial.fault();
        assert!(fault.contains("trial.toml") && fault.contains(why), "{why}: {fault}");
    }
}

#[test]
fn the_historical_armies_have_the_strengths_of_their_orders_of_battle() {
    for (id, stands) in [("garcia-hernandez", [14, 24]), ("maida", [53, 56]), ("barrosa", [63, 76])] {
        let battle = SHELF.open(&SHELF.scenario(id).unwrap(), &[], Staging::default()).unwrap();
        assert_eq!(battle.strength(), stands, "{id}");
    }
}

#[test]
fn the_equal_armies_are_mirrored_and_on_show_before_the_battle_begins() {
    let source: Source = SHELF.scenario("on-war-equal").unwrap();
    let battle = SHELF.open(&source, &[], Staging::default()).unwrap().seen_by(None);
    let (tokens, count) = (battle.tokens(), battle.scenario().units.len());
    assert!(tokens.iter().map(|token| token.unit).eq(UnitId::all(count)));
    for (red, blue) in tokens.iter().zip(&tokens[count / 2..]) {
        let sum = red.pose.at() + blue.pose.at();
        assert!((sum.x - 72.0).abs() + (sum.y - 48.0).abs() < 0.01, "{}", red.name);
        assert_eq!((&red.stands, red.symbol), (&blue.stands, blue.symbol));
    }
}
