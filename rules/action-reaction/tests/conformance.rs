//! What every rule set must show, over every built-in scenario.

use linstock_action_reaction::RULESET;
use linstock_core::contract::Shelf;
use std::path::Path;

static SHELF: Shelf = Shelf(&[&RULESET]);

#[test]
fn every_scenario_conforms() {
    linstock_conformance::games(SHELF, Path::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/conformance")));
}

#[test]
fn the_odds_agree_with_the_dice() {
    linstock_conformance::odds(&RULESET);
}

#[test]
fn the_golden_game_is_unchanged() {
    insta::assert_snapshot!(
        "little-round-top",
        linstock_conformance::golden(SHELF, "little-round-top", 1863)
    );
}

#[test]
fn any_house_rule_is_refused_or_playable() {
    linstock_conformance::house::extremes(SHELF, env!("CARGO_TARGET_TMPDIR").as_ref());
}

#[test]
fn the_fog_hides_what_it_should() {
    linstock_conformance::fog(SHELF, "action-reaction-equal", Some("hits"));
}
