//! The cases in `tests/cases/`, the table of guns, and the balance that the house numbers were chosen for.

use linstock_conformance::cases;
use linstock_grenadier_acw::RULESET;

const NONE: [&str; 0] = [];

#[test]
fn every_case_comes_out_as_written() {
    cases::run(&RULESET, concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases").as_ref());
}

/// bg.gun.types, bg.gun.bands, bg.gun.burst
#[test]
fn each_of_the_thirteen_guns_has_its_own_reach_and_ammunition() {
    for (gun, canister, long, kinds, bursts) in [
        ("mountain-howitzer", 8, 30, "shell canister", false),
        ("12-pdr-howitzer", 8, 30, "shell canister", false),
        ("6-pdr", 9, 40, "shot shell canister", false),
        ("napoleon", 9, 40, "shot shell canister", false),
        ("14-pdr-james", 9, 40, "shot shell", false),
        ("24-pdr-howitzer", 9, 40, "shell canister", false),
        ("10-pdr-parrott", 11, 60, "shot shell canister", false),
        ("ordnance", 11, 60, "shot shell canister", false),
        ("whitworth", 11, 60, "shot", false),
        ("20-pdr-parrott", 11, 60, "shot shell canister", true),
        ("siege-rifle", 11, 60, "shell", true),
        ("30-pdr-parrott", 11, 60, "shot shell", true),
        ("48-pdr-james", 11, 60, "shot", true),
    ] {
        let fire = |keys: String| {
            cases::procedure(&RULESET, "fire", &format!("firer=foot-battery gun={gun} {keys}"), &NONE)
        };
        for (kind, reach) in [("shot", long), ("shell", long), ("canister", canister)] {
            let fires = [reach, reach + 1].map(|range| fire(format!("manner={kind} range={range}")).is_ok());
            assert_eq!(fires, [kinds.contains(kind), false], "{gun}, {kind}");
        }
        let hot = fire("fired-last-turn=true".to_owned()).unwrap().chances();
        assert_eq!(hot.outcomes.iter().any(|it| it.outcome.contains("bursts")), bursts, "{gun}");
    }
}

/// The figures were found by sampling, apart from this program.
#[test]
fn waves_and_fire_prepare_a_charge() {
    let [alone, prepared, in_waves] = ["", "defender-dps=3", "second-wave=16 third-wave=16"].map(|keys| {
        let odds = cases::procedure(&RULESET, "charge", keys, &NONE).unwrap().chances();
        odds.outcomes.iter().filter(|it| it.outcome.starts_with("charger wins")).map(|it| it.p).sum::<f64>()
    });
    assert!((alone - 0.34).abs() < 0.03 && (prepared - 0.69).abs() < 0.03, "{alone}, {prepared}");
    // The waves' morale alone would give 47%. The rest comes of the losses that their figures inflict.
    assert!((in_waves - 0.57).abs() < 0.01, "{in_waves}");
}
