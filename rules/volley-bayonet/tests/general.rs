//! The general's test.

use linstock_conformance::generals;
use linstock_core::contract::Shelf;
use linstock_volley_bayonet::RULESET;

static SHELF: Shelf = Shelf(&[&RULESET]);

#[test]
fn regular_beats_the_baselines() {
    generals::beats_the_baselines(SHELF, "volley-bayonet-equal");
}

#[test]
fn against_itself_games_are_decided_and_even() {
    generals::is_decisive_and_even(SHELF, "volley-bayonet-equal");
}

#[test]
fn no_historical_battle_ends_without_a_fight() {
    for id in ["waxhaws", "cowpens", "guilford", "brandywine"] {
        generals::always_fights(SHELF, id);
    }
}

#[test]
fn veteran_plans_from_what_he_knows_and_tells_only_his_side() {
    linstock_conformance::veteran(SHELF, "waxhaws");
}
