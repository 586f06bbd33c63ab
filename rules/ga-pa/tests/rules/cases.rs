//! The cases in `tests/cases/`, and the balance that the house numbers were chosen for.

use linstock_conformance::cases;
use linstock_ga_pa::RULESET;

#[test]
fn the_cases_as_data_come_out_as_written() {
    cases::run(&RULESET, concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases").as_ref());
}

/// The figures were found by sampling, apart from this program.
#[test]
fn only_shock_horse_have_an_even_chance_against_steady_foot() {
    let shock = "attacker=shock-horse attacker-quality=veteran";
    for (keys, wins) in
        [("", 0.20), (shock, 0.50), (&format!("{shock} defender=horse wish=countercharge"), 0.74)]
    {
        let odds = cases::procedure(&RULESET, "charge", keys, &[""; 0]).unwrap().chances();
        let p: f64 =
            odds.outcomes.iter().filter(|it| it.outcome.starts_with("the enemy")).map(|it| it.p).sum();
        assert!((p - wins).abs() < 0.03, "{keys}: {p}");
    }
}
