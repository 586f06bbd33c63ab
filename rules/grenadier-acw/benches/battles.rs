//! The figures in `docs/performance.md`.

use divan::Bencher;
use linstock_conformance::generals::campaign;
use linstock_core::contract::Shelf;

static SHELF: Shelf = Shelf(&[&linstock_grenadier_acw::RULESET]);

fn main() {
    divan::main();
}

#[divan::bench(args = SHELF.scenario_ids(), sample_count = 100, sample_size = 1)]
fn battle(bencher: Bencher, id: &str) {
    bencher.bench_local(campaign(SHELF, id));
}

/// The same, reading the scenario each time.
#[divan::bench(sample_count = 50, sample_size = 1)]
fn first_battle() {
    divan::black_box(campaign(SHELF, "hoovers-gap")());
}
