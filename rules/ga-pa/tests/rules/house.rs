//! A changed number changes play and odds alike.

use crate::rig::*;
use linstock_conformance::house::assert_odds;
use linstock_ga_pa::RULESET;

#[test]
fn trained_troops_that_succeed_decisively_on_five() {
    let line = "'gp.tq.table'.trained = [5, 7, 10]";
    // Both hold. Red's 5 is C1, or L; Blue pass their shock check, and miss.
    let left = |line: &str| {
        let mut table = facing(LINE, LINE, 52.5).with(&format!("[rules]\n{line}\n")).begin();
        table.end_orders(&totals(&[9, 9, 5, 2, 12])).steps("Foe")
    };
    assert_eq!(["", line].map(left), [2, 1]);
    assert_odds(&RULESET, line, "fire", "step lost", [6.0 / 36.0, 10.0 / 36.0]);
}
