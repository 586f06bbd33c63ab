//! The figures in `docs/performance.md`.

use divan::Bencher;
use linstock_conformance::cases::reckoner;
use linstock_conformance::generals::campaign;
use linstock_core::contract::Shelf;

static SHELF: Shelf = Shelf(&[&linstock_action_reaction::RULESET]);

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
    divan::black_box(campaign(SHELF, "little-round-top")());
}

#[divan::bench(args = [
    "fire firer-pieces=30 range=2 reaction=true uphill=true",
    "gun guns=2 round=canister smoke=true range=5",
    "gun guns=2 round=case smoke=true",
    "casualties hits=20 unit-pieces=20 unit-officers=4 artillery=true",
    "reaction unit-officers=4",
    "melee charger-pieces=20 target-pieces=20 charger-officers=4 target-officers=4",
], sample_count = 200, sample_size = 1)]
fn odds(bencher: Bencher, situation: &str) {
    bencher.bench_local(reckoner(SHELF.0[0], SHELF.0[0].rulebook(), situation));
}
