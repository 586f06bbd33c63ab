//! The cases in `tests/cases/`, and the balance that the house numbers were chosen for.

use linstock_conformance::cases;
use linstock_on_war::RULESET;

#[test]
fn the_cases_as_data_come_out_as_written() {
    cases::run(&RULESET, concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases").as_ref());
}

/// The figures were found by sampling, apart from this program, and are good to a point or two.
#[test]
fn fire_must_prepare_a_column_and_a_square_usually_holds() {
    let wedge = "attacker=heavy-cavalry attacker-stands=4 attacker-formation=wedge square=false";
    for (keys, wins) in [
        ("attacker-formation=column", 0.01),
        ("attacker-formation=column defender-pinned=true", 0.43),
        ("attacker-formation=column defender-pinned=true defender-stands=4", 0.77),
        (wedge, 0.68),
        (&format!("{wedge} defender-formation=square"), 0.19),
    ] {
        let odds = cases::procedure(&RULESET, "assault", keys, &[""; 0]).unwrap().chances();
        let p: f64 =
            odds.outcomes.iter().filter(|it| it.outcome.contains("attacker wins")).map(|it| it.p).sum();
        assert!((p - wins).abs() < 0.02, "{keys}: {p}");
    }
}
