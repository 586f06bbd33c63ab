//! The figures in `docs/performance.md`.

use divan::Bencher;
use linstock_conformance::cases::reckoner;
use linstock_conformance::generals::campaign;
use linstock_core::contract::Shelf;

static SHELF: Shelf = Shelf(&[&linstock_ga_pa::RULESET]);

fn main() {
    divan::main();
}

#[divan::bench(args = SHELF.scenario_ids(), sample_count = 10, sample_size = 1)]
fn battle(bencher: Bencher, id: &str) {
    bencher.bench_local(campaign(SHELF, id));
}

/// The largest, reading the scenario and working out all odds afresh each time.
#[divan::bench(sample_count = 5, sample_size = 1)]
fn first_battle_of_blenheim() {
    divan::black_box(campaign(SHELF, "blenheim")());
}

#[divan::bench(args = [
    "fire firer-men=1000",
    "check",
    "combat attacker-men=1000 defender-men=1000",
    "charge attacker=shock-horse attacker-squadrons=8",
], sample_count = 200, sample_size = 1)]
fn odds(bencher: Bencher, situation: &str) {
    bencher.bench_local(reckoner(SHELF.0[0], SHELF.0[0].rulebook(), situation));
}
