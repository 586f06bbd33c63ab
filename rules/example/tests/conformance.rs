//! What every rule set must show.

use linstock_conformance::whims::{offered, whims};
use linstock_core::contract::{Shelf, Staging};
use linstock_example::RULESET;
use std::path::Path;

static SHELF: Shelf = Shelf(&[&RULESET]);
const EQUAL: &str = "pickets-equal";

#[test]
fn the_worked_cases_hold() {
    linstock_conformance::cases::run(&RULESET, concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases").as_ref());
}

#[test]
fn the_built_in_scenarios_conform() {
    linstock_conformance::games(SHELF, &Path::new(env!("CARGO_TARGET_TMPDIR")).join("conformance"));
}

#[test]
fn rolling_agrees_with_the_odds() {
    linstock_conformance::odds(&RULESET);
}

#[test]
fn any_house_rule_is_refused_or_playable() {
    linstock_conformance::house::extremes(SHELF, env!("CARGO_TARGET_TMPDIR").as_ref());
}

#[test]
fn the_fog_hides_what_it_should() {
    linstock_conformance::fog(SHELF, EQUAL, Some("strength"));
}

#[test]
fn the_generals_come_to_blows() {
    linstock_conformance::generals::always_fights(SHELF, EQUAL);
}

#[test]
fn it_can_be_umpired() {
    let staging = Staging { no_map: true, ..Staging::default() };
    whims(&*SHELF.open(&SHELF.scenario(EQUAL).unwrap(), &[], staging).unwrap(), 4, offered);
    linstock_conformance::retell::retold(SHELF, EQUAL);
}
