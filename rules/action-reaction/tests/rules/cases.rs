//! Runs the cases in `tests/cases/`: one procedure each, with its dice or its exact odds.

use linstock_action_reaction::RULESET;
use linstock_conformance::cases;
use std::path::Path;

#[test]
fn every_case_comes_out_as_written() {
    cases::run(&RULESET, Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")));
}

#[test]
fn case_28_the_mean_hits_of_a_shell() {
    let shell = cases::procedure(&RULESET, "gun", "round=shell", &[""; 0]).unwrap().chances();
    let hits = |outcome: &str| outcome.split(' ').next().and_then(|count| count.parse().ok()).unwrap_or(0.0);
    let mean: f64 = shell.outcomes.iter().map(|it| it.p * hits(&it.outcome)).sum();
    assert!((mean - 3439.0 / 2000.0).abs() < 1e-9, "{mean}");
}
