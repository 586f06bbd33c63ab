//! What every rule set must show, over every built-in scenario.

use linstock_core::contract::Shelf;
use linstock_on_war::RULESET;
use std::path::Path;

static SHELF: Shelf = Shelf(&[&RULESET]);

#[test]
fn the_built_in_scenarios_conform() {
    linstock_conformance::games(SHELF, &Path::new(env!("CARGO_TARGET_TMPDIR")).join("conformance"));
}

#[test]
fn rolling_agrees_with_the_odds() {
    linstock_conformance::odds(&RULESET);
}
