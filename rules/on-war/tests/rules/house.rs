//! A changed number changes play and odds alike.

use crate::rig::*;
use linstock_conformance::house::assert_odds;
use linstock_on_war::RULESET;

#[test]
fn foot_that_save_on_four() {
    let line = "'ow.fire.saves'.infantry = 4";
    // Five hits, their saves, and a failure to rally.
    let dice = [runs(&[(7, 1), (5, 6)]), vec![1, 2, 3, 4, 6, 1]].concat();
    let left = |line| {
        facing(LINE, LINE, 54).house(line).at("1 Red Shooting").fire("Foot", "Foe", &dice).state("Foe")
    };
    assert_eq!(["", line].map(left), ["4 pinned", "3 pinned"]);
    // Each of a stand's two dice hits 1 time in 3.
    assert_odds(&RULESET, line, "fire firer-stands=1", "not pinned; no loss", [64.0 / 81.0, 25.0 / 36.0]);
}
