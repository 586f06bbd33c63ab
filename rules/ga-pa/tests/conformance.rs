//! What every rule set must show, over every built-in scenario.

use linstock_core::Source;
use linstock_core::contract::Shelf;
use linstock_ga_pa::RULESET;
use std::path::Path;

static SHELF: Shelf = Shelf(&[&RULESET]);

/// A whole Blenheim takes minutes to check, so it stops at its first clashes unless `LINSTOCK_GAMES` is set.
#[test]
fn the_built_in_scenarios_conform() {
    let scenario = |id| {
        let whole = SHELF.scenario(id).unwrap();
        let cut = id == "blenheim" && std::env::var("LINSTOCK_GAMES").is_err();
        if cut { Source::new(id, &whole.text.replace("turns = 20", "turns = 3")) } else { whole }
    };
    let saves = Path::new(env!("CARGO_TARGET_TMPDIR")).join("conformance");
    linstock_conformance::games_of(SHELF, &SHELF.scenario_ids().map(scenario).collect::<Vec<_>>(), &saves);
}

#[test]
fn the_golden_game_is_unchanged() {
    insta::assert_snapshot!("ga-pa-equal", linstock_conformance::golden(SHELF, "ga-pa-equal", 1705));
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
    linstock_conformance::fog(SHELF, "ga-pa-equal", Some("steps"));
}
