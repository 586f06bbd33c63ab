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

/// Orders and bushwhackers must make no difference to what the other seat is shown or told.
#[test]
fn orders_and_ambushes_stay_secret() {
    let twins = linstock_conformance::secrets(SHELF, &SHELF.scenario("grenadier-acw-equal").unwrap(), 2);
    assert!(twins.made > 0, "{twins:?}");
}
