//! What every rule set must show, over every built-in scenario.

use linstock_core::Source;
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

/// Sealed deployments and hidden units must make no difference to what the other seat is shown or told.
#[test]
fn secrets_hold_through_deployment_and_after_it() {
    let equal = SHELF.scenario("on-war-equal").unwrap();
    let [sealed, hidden] = ["patrols']\non = false", "patrols-first']\non = true"].map(|option| {
        let text =
            equal.text.replace("[rules.\"ow.opt.patrols\"]\non = true", &format!("[rules.'ow.opt.{option}"));
        assert_ne!(*text, *equal.text);
        linstock_conformance::secrets(SHELF, &Source::new("on-war-equal", &text), 1)
    });
    assert!(sealed.made > 0 && hidden.made > 0 && hidden.outlived > 0, "{sealed:?}, {hidden:?}");
}

#[test]
fn the_golden_game_is_unchanged() {
    insta::assert_snapshot!("maida", linstock_conformance::golden(SHELF, "maida", 1806));
}

#[test]
fn any_house_rule_is_refused_or_playable() {
    linstock_conformance::house::extremes(SHELF, env!("CARGO_TARGET_TMPDIR").as_ref());
}

#[test]
fn the_fog_hides_what_it_should() {
    linstock_conformance::fog(SHELF, "on-war-equal", None);
}
