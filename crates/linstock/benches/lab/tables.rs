//! How the generals play.

use crate::{SHELF, built_in, run};
use linstock_core::Source;
use linstock_core::contract::General::{Regular, Veteran};
use linstock_lab::Trial;
use std::collections::BTreeSet;
use std::time::Instant;

/// No tuning has used it.
const FRESH_SEED: u64 = 1815;

pub fn duel() {
    let mut pooled = 0.0;
    for id in SHELF.scenario_ids().filter(|id| id.ends_with("-equal")) {
        let start = Instant::now();
        let [first, second] = [(0, [Veteran, Regular]), (100, [Regular, Veteran])]
            .map(|(first, generals)| run(&Trial { generals, first, seed: FRESH_SEED, ..built_in(id, 100) }));
        let threads = std::thread::available_parallelism().map_or(1, usize::from) as f64;
        let a_turn =
            start.elapsed().as_secs_f64() * threads / (100.0 * (first.turns.value + second.turns.value));
        let score =
            ((first.wins[0] + second.wins[1]) as f64 + (first.draws + second.draws) as f64 / 2.0) / 2.0;
        println!("{id}: veteran scores {score:.1}%, in {a_turn:.2} s a turn");
        pooled += score / SHELF.0.len() as f64;
    }
    println!("pooled: {pooled:.1}%");
}

pub fn history() {
    let percent = |share: f64| format!("{:.0}%", share * 100.0);
    for id in SHELF.scenario_ids().filter(|id| !id.ends_with("-equal")) {
        let found = run(&built_in(id, 200));
        let (real, [first, second]) = (found.history.unwrap(), &found.sides);
        let wins = [found.win_rates[0], found.draw_rate, found.win_rates[1]].map(|rate| percent(rate.value));
        println!(
            "| {} | {first}, {second} | {} | {} | {} | {} |",
            found.title,
            wins.join(" / "),
            real.winner.map_or("Neither", |side| &found.sides[side.index()]),
            found.losses.map(|lost| percent(lost.value)).join(" / "),
            real.losses.map(|lost| lost.map_or("?".to_owned(), percent)).join(" / "),
        );
    }
}

/// The rules that take effect in none of a rule set's scenarios: as written, with every option on, or with any one.
pub fn unused() {
    for ruleset in SHELF.0 {
        let (id, rules) = (ruleset.about().id, ruleset.rulebook().rules());
        let options = rules.iter().filter(|rule| rule.on.is_some());
        let switches: Vec<String> = options.map(|rule| format!("['{}']\non = true\n", rule.id)).collect();
        let houses = [(String::new(), 40), (switches.concat(), 40)];
        let houses = houses.into_iter().chain(switches.iter().map(|switch| (switch.clone(), 2)));
        let mut used = BTreeSet::new();
        for (switches, games) in houses {
            for (scenario, _) in ruleset.scenarios() {
                let mut trial = built_in(scenario, games);
                trial.baseline.house.push(Source::new("options", &format!("ruleset = '{id}'\n{switches}")));
                // Some options rule others out.
                if trial.open().is_ok() {
                    used.extend(run(&trial).rules_used.into_keys());
                }
            }
        }
        let unused = rules.iter().filter(|rule| !rule.advice && !used.contains(rule.id.as_str()));
        println!("{id}, of {} rules:", rules.len());
        unused.for_each(|rule| println!("  {}: {}", rule.id, rule.title));
    }
}
