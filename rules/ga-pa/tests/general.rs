//! The general's test.

use linstock_conformance::generals;
use linstock_core::contract::Shelf;

static SHELF: Shelf = Shelf(&[&linstock_ga_pa::RULESET]);

#[test]
fn regular_beats_the_baselines() {
    generals::beats_the_baselines(SHELF, "ga-pa-equal");
}

#[test]
fn against_itself_games_are_decided_and_even() {
    generals::is_decisive_and_even(SHELF, "ga-pa-equal");
}

#[test]
fn veteran_plans_from_what_he_knows_and_tells_only_his_side() {
    linstock_conformance::veteran(SHELF, "ga-pa-equal");
}
