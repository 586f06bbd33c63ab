//! A changed number changes play and odds alike.

use crate::rig::*;
use linstock_conformance::house::assert_odds;
use linstock_grenadier_acw::RULESET;

#[test]
fn fire_that_is_twice_as_deadly() {
    let line = "'bg.fire.hits'.per = 20";
    // A 7 from 16 figures is 64 over 40, or over 20.
    let left = |line: &str| {
        let trial = facing(FOOT, FOOT, 6).table(&format!("[rules]\n{line}\n"));
        trial.at("1 Blue Fire").fire("Foot", "Foe", &[3, 4]).state("Foe")
    };
    assert_eq!(["", line].map(left), ["16 D2", "16 D3"]);
    // A 3 does nothing, and a 4 rounds to nothing, or to one hit.
    assert_odds(&RULESET, line, "fire", "no hits", [5.0 / 36.0, 2.0 / 36.0]);
}
