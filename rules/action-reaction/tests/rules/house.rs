//! A changed number changes play and odds alike.

use crate::rig::*;
use linstock_action_reaction::RULESET;
use linstock_conformance::house::assert_odds;

#[test]
fn a_shorter_rifle_stick() {
    let line = "'ar.fire.rifle-stick'.number = 5";
    // In the third band the number is 7, or 3.
    let left = |line: &str| {
        let mut table = duel(8).toml(&format!("[rules]\n{line}\n")).begin();
        table.volley("Maine", "Texas", "3 4 7 8x5; 1 1 1; 1").state("Texas")
    };
    assert_eq!(["", line].map(left), ["8+3", "8+1"]);
    assert_odds(&RULESET, line, "fire firer-pieces=2", "no hits", [0.3 * 0.3, 0.7 * 0.7]);
}
