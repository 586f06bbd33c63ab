//! The figures in `docs/performance.md`.

use divan::Bencher;
use linstock_conformance::cases::reckoner;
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

#[divan::bench(args = [
    "fire firer-figures=32 firer-arms=repeating-rifles manner=pour",
    "fire firer-figures=32 firer-formation=skirmish firer-arms=repeating-rifles manner=pour cover=wall",
    "fire firer=foot-battery models=2 other-gun=ordnance",
    "morale unit-dps=2",
    "melee attacker-figures=32 defender-figures=32",
], sample_count = 200, sample_size = 1)]
fn odds(bencher: Bencher, situation: &str) {
    bencher.bench_local(reckoner(SHELF.0[0], SHELF.0[0].rulebook(), situation));
}
