//! What every rule set must show, over every built-in scenario.

use linstock_core::contract::Shelf;
use linstock_grenadier_acw::RULESET;

static SHELF: Shelf = Shelf(&[&RULESET]);

#[test]
fn all_four_scenarios_conform() {
    linstock_conformance::games(SHELF, concat!(env!("CARGO_TARGET_TMPDIR"), "/conformance").as_ref());
}

#[test]
fn each_procedure_rolls_as_its_odds_say() {
    linstock_conformance::odds(&RULESET);
}

#[test]
fn the_golden_game_is_as_it_was() {
    insta::assert_snapshot!("hoovers-gap", linstock_conformance::golden(SHELF, "hoovers-gap", 1863));
}

#[test]
fn any_house_rule_is_refused_or_playable() {
    linstock_conformance::house::extremes(SHELF, env!("CARGO_TARGET_TMPDIR").as_ref());
}

#[test]
fn the_fog_hides_what_it_should() {
    linstock_conformance::fog(SHELF, "grenadier-acw-equal", Some("figures"));
}
