//! A changed number changes play and odds alike.

use crate::rig::*;
use linstock_conformance::house::assert_odds;
use linstock_volley_bayonet::RULESET;

#[test]
fn muskets_that_hit_on_five() {
    let line = "'vb.fire.ranges'.muskets-hit = 5";
    let left = |line: &str| {
        let setup = at("wing").red("Foot", 50, 50, "infantry 3").blue("Foe", 50, 55, "infantry 4");
        let mut table = setup.toml(&format!("[rules]\n{line}\n")).begin();
        table.done(&[]).fire("Foot", "Foe", &[6, 5, 5, 4, 1, 1]).token("Foe").unwrap().strength
    };
    assert_eq!(["", line].map(left), [3, 1]);
    assert_odds(&RULESET, line, "fire firer-stationary=true", "no effect", [625.0 / 1296.0, 256.0 / 1296.0]);
}
