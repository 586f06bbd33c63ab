//! The three terrain charts, roads, towns and marshes. R1 is the reading of their marks.

use crate::rig::*;
use linstock_core::action::Action;

const FAST: &str = "infantry 3";
const SLOW: &str = "infantry 3, speed = 'slow'";
const LIGHT: &str = "skirmishers 1";
const HORSE: &str = "cavalry 3";
const GUNS: &str = "artillery 3, pounds = 6, limbered = true";
const COLUMN: &str = "infantry 3, column = true";

/// Troops whose front is on y = 50.
fn start(setup: Setup, troops: &str) -> Table {
    let deep = troops == GUNS
        || troops == COLUMN
        || troops.starts_with("mounted")
        || troops.starts_with("artillery");
    setup.red("Unit", 50, if deep { 48.5 } else { 49.25 }, troops).begin()
}

/// How far they get, with " D" if that disorders them.
fn across(setup: &Setup, troops: &str) -> String {
    let mut table = start(setup.clone(), troops);
    let (most, _) = table.reach("Unit");
    table.march("Unit", &[go(most)]);
    format!("{most}{}", if table.state("Unit").contains("yellow") { " D" } else { "" })
}

fn row(setup: Setup) -> [String; 5] {
    [FAST, SLOW, LIGHT, HORSE, GUNS].map(|troops| across(&setup, troops))
}

#[test]
fn case_02_four_inches_of_clear_and_then_woods() {
    let woods = at("battalion").belt("woods", 54, 100);
    assert_eq!([FAST, SLOW, HORSE, GUNS].map(|troops| across(&woods, troops)), ["16", "8", "14 D", "8"]);
    let rules = [SLOW, HORSE, GUNS].map(|troops| start(woods.clone(), troops).reach("Unit").1);
    assert_eq!(rules, ["vb.terrain.infantry", "vb.terrain.cavalry", "vb.terrain.artillery"]);
}

#[test]
fn case_03_a_marshy_stream_takes_half_the_move_and_the_guns() {
    let mut table =
        start(at("battalion").line("marshy-stream", 52), "infantry 3, speed = 'slow', dedicated-guns = 1");
    assert_eq!(table.reach("Unit").0, 6.0);
    assert!(table.fact("Unit", "Dedicated guns").is_some());
    assert!(table.march("Unit", &[go(6)]).cited("vb.terrain.infantry"));
    assert_eq!((table.state("Unit"), table.fact("Unit", "Dedicated guns")), ("3 yellow".into(), None));
}

#[test]
fn case_04_contours() {
    let one = at("battalion").belt("hill", 51, 100);
    assert_eq!(across(&one, "artillery 2, pounds = 12, limbered = true"), "4");
    assert_eq!(across(&one, FAST), "16");
    assert_eq!(across(&one.area("hill", [10.0, 53.0, 90.0, 90.0]), FAST), "8");
}

#[test]
fn every_area_of_the_charts() {
    for (kind, expected) in [
        ("village", ["16", "12", "16", "24", "12"]),
        ("crops", ["16", "12", "16", "24", "12"]),
        ("town", ["16 D", "12 D", "16", "24 D", "12 D"]),
        ("orchard", ["16", "12", "16", "14 D", "12"]),
        ("woods", ["16", "8", "16", "14 D", "8"]),
        ("forest", ["10", "8 D", "16", "14 D", "8"]),
        ("broken", ["10", "8", "16", "14 D", "8"]),
        ("swamp", ["4", "4", "10", "4", "4"]),
    ] {
        assert_eq!(row(at("battalion").belt(kind, 54, 100)), expected, "{kind}");
    }
}

#[test]
fn every_line_of_the_charts() {
    let water = |kind| at("battalion").line(kind, 53);
    assert_eq!(row(water("tree-line")), ["16", "12", "16", "24", "12"]);
    assert_eq!(row(water("stream")), ["8", "6", "8", "12", "6"]);
    assert_eq!(row(water("marshy-stream")), ["8 D", "6 D", "8 D", "12 D", "3"]);
    assert_eq!(row(water("river")), ["3"; 5]);
    assert_eq!(row(water("river").crossing("ford", 50, 53)), ["8", "6", "8", "12", "6"]);
    assert_eq!(row(water("river").crossing("ford", 60, 53)), ["3"; 5]);
    assert_eq!(row(water("river").crossing("bridge", 50, 53)), ["8", "6", "8", "12", "12"]);
    // Up one side of a ridge and down the other.
    assert_eq!(row(at("battalion").belt("hill", 51, 53)), ["8", "6", "16", "12", "6"]);
    assert_eq!(row(at("battalion").belt("hill", 10, 53)), ["16", "12", "16", "24", "12"]);
}

#[test]
fn a_bridge_is_crossed_in_column_or_for_half_or_in_disorder() {
    let bridge = at("battalion").line("river", 53).crossing("bridge", 50, 53);
    assert_eq!(across(&bridge, COLUMN), "16");
    for (troops, state) in [(FAST, "3 yellow"), (LIGHT, "1 yellow")] {
        let mut table = start(bridge.clone(), troops);
        assert_eq!(table.march("Unit", &[change("hurry"), go(16)]).state("Unit"), state);
    }
    assert_eq!(start(at("battalion"), LIGHT).try_march("Unit", &[change("hurry")]), "vb.move.loose");
}

#[test]
fn commanders_and_mounted_troops_use_their_own_columns() {
    let forest = at("battalion").belt("forest", 54, 100);
    assert_eq!(forest.clone().red_leader("DC", 50, 49, "rank = 'DC'").begin().reach("DC").0, 24.0);
    // R25 and R15.
    assert_eq!(across(&forest, "mounted-infantry 2"), "14 D");
    assert_eq!(forest.red("Unit", 50, 48.5, "cavalry 1, sabot = true").begin().reach("Unit").0, 14.0);
}

#[test]
fn some_ground_allows_no_recovery_and_forest_no_unlimbering() {
    for (kind, troops, verdict) in [
        ("forest", SLOW, "vb.terrain.infantry"),
        ("forest", FAST, "legal"),
        ("forest", HORSE, "vb.terrain.cavalry"),
        ("broken", HORSE, "vb.terrain.cavalry"),
        ("woods", HORSE, "legal"),
    ] {
        let mut table = start(at("battalion").belt(kind, 40, 60), troops);
        assert_eq!(table.make("Unit", "yellow").try_march("Unit", &[change("recover")]), verdict);
        assert_eq!(table.pass().state("Unit"), if verdict == "legal" { "3" } else { "3 yellow" });
    }
    for (kind, verdict) in [("forest", "vb.terrain.artillery"), ("woods", "legal")] {
        let table = start(at("battalion").belt(kind, 40, 60), GUNS);
        assert_eq!(table.try_march("Unit", &[change("unlimber")]), verdict);
    }
}

#[test]
fn a_column_wholly_on_a_road_goes_twice_as_far_and_ignores_the_ground() {
    let road =
        at("battalion").road(50).belt("forest", 54, 100).belt("hill", 55, 57).line("marshy-stream", 60);
    assert_eq!([COLUMN, GUNS].map(|troops| across(&road, troops)), ["32", "24"]);
    assert!(start(road, COLUMN).march("Unit", &[go(32)]).cited("vb.move.column"));

    let table = start(at("battalion").road(50), COLUMN);
    assert_eq!(table.try_march("Unit", &[go(12), slant(4, 45)]), "legal");
    assert_eq!(table.try_march("Unit", &[go(13), slant(4, 45)]), "vb.inf.speed");
    assert_eq!(across(&at("battalion").road(50), FAST), "16");
    assert_eq!(across(&at("battalion").road(50).line("river", 53), COLUMN), "3");
}

#[test]
fn a_road_takes_troops_through_a_town_in_order() {
    assert_eq!(row(at("battalion").road(50).belt("town", 54, 100)), ["16", "12", "16", "24", "24"]);
}

#[test]
fn at_the_closer_scales_only_infantry_enters_a_block_and_only_from_the_street() {
    let blocks = at("wing").area("town", [47.0, 54.0, 53.0, 58.0]);
    for troops in [HORSE, "artillery 2, pounds = 6, limbered = true"] {
        assert_eq!(start(blocks.clone(), troops).reach("Unit"), (4.0, "vb.terrain.streets"));
    }
    let joined = blocks.clone().area("town", [47.0, 58.0, 53.0, 62.0]);
    assert_eq!(start(joined, FAST).reach("Unit"), (8.0, "vb.terrain.streets"));
    assert_eq!(across(&blocks.area("town", [47.0, 61.0, 53.0, 65.0]), FAST), "16 D");
}

#[test]
fn at_the_closer_scales_formed_infantry_is_disordered_by_leaving_a_block() {
    let after = |scale, troops, inches| {
        let mut table = start(at(scale).area("town", [47.0, 46.0, 53.0, 54.0]), troops);
        table.march("Unit", &[go(inches)]).state("Unit")
    };
    assert_eq!([after("wing", FAST, 8), after("division", FAST, 8)], ["3 yellow"; 2]);
    assert_eq!(
        [after("wing", FAST, 3), after("battalion", FAST, 8), after("wing", LIGHT, 8)],
        ["3", "3", "1"]
    );
}

#[test]
fn a_town_block_holds_two_linear_stands() {
    let block = at("battalion").area("town", [48.0, 54.0, 52.0, 60.0]).red("First", 50, 59, FAST);
    assert_eq!(start(block.clone(), FAST).try_march("Unit", &[go(6)]), "legal");
    let full = block.red("Second", 50, 57, FAST);
    assert_eq!(start(full.clone(), FAST).try_march("Unit", &[go(6)]), "vb.stand.sizes");
    assert_eq!(start(full, LIGHT).try_march("Unit", &[go(6)]), "legal");
}

#[test]
fn a_marsh_is_rolled_for_once_by_the_first_to_enter() {
    let setup = at("battalion").belt("marsh", 54, 100).red("Second", 60, 49.25, SLOW);
    for (die, state, reach) in [(3, "3", 8.0), (4, "3 yellow", 8.0), (6, "3", 4.0)] {
        let mut table = start(setup.clone(), SLOW);
        table.act(Action::march(table.id("Unit"), vec![go(8)]), &[die]);
        assert!(table.cited("vb.terrain.marsh"));
        assert_eq!(table.state("Unit"), state);
        assert_eq!(table.place("Unit")[1] > 54.0, die < 6, "a swamp stops it at the edge");
        assert_eq!(table.reach("Second"), (reach, "vb.terrain.marsh"));
        table.march("Second", &[go(reach)]);
    }
}

#[test]
fn a_marsh_found_to_be_swamp_traps_a_retreat() {
    let setup = at("battalion").belt("marsh", 60, 70).red("Scout", 20, 57, FAST).red("Foot", 50, 50, FAST);
    let mut table = setup.blue("Militia", 50, 56, "infantry 3, grade = 'militia'").begin();
    table.act(Action::march(table.id("Scout"), vec![go(4)]), &[6]);
    assert_eq!(table.charge("Foot", "Militia").done(&[1, 6]).state("Militia"), "gone");
}
