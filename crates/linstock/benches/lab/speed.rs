//! Time and memory.

use crate::crowd::side_by_side;
use crate::{SHELF, built_in, run, trial};
use linstock_bout::Bout;
use linstock_core::contract::General;
use linstock_core::log::Log;
use linstock_lab::{Findings, Trial};
use std::time::Instant;

/// In seconds. Other work on the machine can only slow a run, so the fastest of three is taken.
fn timed(trial: &Trial, threads: usize) -> (f64, Findings) {
    let once = |_| {
        let start = Instant::now();
        let findings = run(&Trial { threads: Some(threads), ..trial.clone() });
        (start.elapsed().as_secs_f64(), findings)
    };
    (0..3).map(once).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

pub fn battles() {
    for id in SHELF.scenario_ids() {
        let games = match id {
            "cowpens" => 500,
            "blenheim" => 5,
            _ => 30,
        };
        println!("{id}: {:.1} ms a battle", 1000.0 * timed(&built_in(id, games), 1).0 / games as f64);
    }
}

pub fn threads() {
    let [one, two] = [1, 2].map(|threads| 1000.0 / timed(&built_in("cowpens", 1000), threads).0);
    println!(
        "cowpens: {one:.0} battles a second on one thread and {two:.0} on two, or {:.2} times",
        two / one
    );
}

pub fn memory() {
    run(&built_in("cowpens", 10_000));
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("10,000 of cowpens: at most {}", peak.unwrap_or("what only Linux tells").trim());
}

pub fn growth() {
    // An Action and Reaction army may have only ten brigades.
    for id in
        ["volley-bayonet-equal", "little-round-top", "grenadier-acw-equal", "on-war-equal", "ga-pa-equal"]
    {
        let [one, ten] = [(1, 60), (10, 6)].map(|(copies, games)| {
            let (seconds, findings) =
                timed(&trial(side_by_side(&SHELF.scenario(id).unwrap(), copies), games), 1);
            1000.0 * seconds / (games as f64 * findings.turns.value)
        });
        println!("{id}: {one:.2} ms a turn, and ten side by side {ten:.1} ms, or {:.1} times", ten / one);
    }
}

pub fn thinking() {
    for id in SHELF.scenario_ids() {
        let mut battle = built_in(id, 1).baseline.open(SHELF).unwrap();
        let (mut bout, mut longest) = (Bout::new([General::Veteran, General::Regular], 1), 0.0_f64);
        let start = Instant::now();
        let verdict = loop {
            let asked = Instant::now();
            match bout.advance(&mut *battle, &mut Log::silent()).unwrap() {
                Some(verdict) => break verdict,
                None => longest = longest.max(asked.elapsed().as_secs_f64()),
            }
        };
        let mean = start.elapsed().as_secs_f64() / f64::from(verdict.turns);
        println!("{id}: veteran takes {mean:.2} s a turn, and at most {longest:.2} s");
    }
}
