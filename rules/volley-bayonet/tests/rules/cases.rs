//! Runs the cases in `tests/cases/`: one procedure each, with its dice or its exact odds.

use linstock_conformance::cases;
use linstock_volley_bayonet::RULESET;
use std::path::Path;

#[test]
fn every_case_comes_out_as_written() {
    cases::run(&RULESET, Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")));
}

/// The turns until one of two 3 SP stands is destroyed, with an exchange of fire in each player turn.
fn firefight(keys: &str, options: &[&str]) -> f64 {
    let volley = cases::procedure(&RULESET, "fire", &format!("{keys} target-strength=9"), options);
    // No effect comes first, and then each loss in turn.
    let hits: Vec<f64> = volley.unwrap().chances().outcomes.iter().map(|loss| loss.p).collect();
    let (mut standing, mut exchanges) = ([1.0, 0.0, 0.0], 0.0);
    for _ in 0..500 {
        exchanges += standing.iter().sum::<f64>().powi(2);
        standing = [0, 1, 2].map(|lost| (0..=lost).map(|now| standing[lost - now] * hits[now]).sum());
    }
    exchanges / 2.0
}

#[test]
fn check_the_length_of_an_even_firefight() {
    for (keys, turns) in [("range=8", 3.3), ("range=8 firer-stationary=true", 1.8)] {
        assert!((firefight(keys, &[]) - turns).abs() < 0.05, "{keys}");
        let longer = firefight(keys, &["vb.opt.long-range-save"]) / turns;
        assert!((1.8..2.0).contains(&longer), "the long-range save should nearly double it, not by {longer}");
    }
}
