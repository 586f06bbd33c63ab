//! The figures in `docs/performance.md` and `docs/history.md` that take many whole battles.
//!
//! `cargo bench --bench lab -- NAME` prints one of them.

mod crowd;
mod speed;
mod tables;

use linstock::SHELF;
use linstock_core::Source;
use linstock_core::contract::General;
use linstock_lab::{Case, Findings, Trial};
use std::sync::atomic::AtomicBool;

const FIGURES: [(&str, fn()); 8] = [
    ("memory", speed::memory),
    ("battles", speed::battles),
    ("threads", speed::threads),
    ("growth", speed::growth),
    ("thinking", speed::thinking),
    ("history", tables::history),
    ("unused", tables::unused),
    ("duel", tables::duel),
];

fn main() {
    let asked: Vec<String> = std::env::args().collect();
    let wanted: Vec<_> = FIGURES.iter().filter(|(name, _)| asked.iter().any(|word| word == name)).collect();
    if wanted.is_empty() {
        println!("Name one or more of: {}", FIGURES.map(|(name, _)| name).join(", "));
    }
    wanted.iter().for_each(|(_, print)| print());
}

/// As `linstock simulate` would run it with `--seed 1`.
fn trial(scenario: Source, games: u64) -> Trial {
    let (baseline, generals) = (Case { scenario, house: Vec::new() }, [General::Regular; 2]);
    Trial { shelf: SHELF, baseline, variant: None, generals, seed: 1, first: 0, games, threads: None }
}

fn built_in(id: &str, games: u64) -> Trial {
    trial(SHELF.scenario(id).unwrap(), games)
}

fn run(trial: &Trial) -> Findings {
    trial.run(&AtomicBool::new(false), |_| ()).unwrap().findings()[0].clone()
}
