//! The figures in `docs/performance.md`.

use divan::Bencher;
use linstock_conformance::cases::reckoner;
use linstock_conformance::generals::campaign;
use linstock_core::contract::Shelf;

static SHELF: Shelf = Shelf(&[&linstock_on_war::RULESET]);

fn main() {
    divan::main();
}

#[divan::bench(args = SHELF.scenario_ids(), sample_count = 200, sample_size = 1)]
fn battle(bencher: Bencher, id: &str) {
    bencher.bench_local(campaign(SHELF, id));
}

/// The same, reading the scenario and working out all odds afresh each time.
#[divan::bench(sample_count = 50, sample_size = 1)]
fn first_battle() {
    divan::black_box(campaign(SHELF, "maida")());
}

#[divan::bench(args = [
    "fire firer-stands=12 target-stands=12 target-formation=column target-doubled=true cover=village",
    "defensive-fire defender-stands=12 attacker-stands=12 company=2 skirmishers=2 guns=heavy",
    "motivation commander=true",
    "melee attacker-stands=12 defender-stands=12 attacker-attached=2 defender-attached=2",
], sample_count = 200, sample_size = 1)]
fn odds(bencher: Bencher, situation: &str) {
    bencher.bench_local(reckoner(SHELF.0[0], SHELF.0[0].rulebook(), situation));
}
