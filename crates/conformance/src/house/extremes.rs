//! Plays, and works out odds, under the least and the greatest values that house rules are allowed.

use super::{Setting, changed, file};
use crate::referee::Referee;
use crate::{Checked, ensure, odds, setting};
use linstock_core::contract::{Ruleset, Shelf, Staging};
use linstock_core::dice::Seeded;
use linstock_core::log::Log;
use linstock_core::pre_battle::Sitting;
use linstock_core::rulebook::Rulebook;
use linstock_core::{Play, Source};
use rayon::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use toml::Value;

const QUICK_TRIALS: u64 = 4;
const TURNS: u16 = 5;
/// From each end inward, until one is accepted.
const MEASURES: [&[f64]; 2] = [
    &[f64::NAN, -1.0, 0.0, 0.01, 0.1, 0.5, 1.0, 5.0, 20.0],
    &[f64::INFINITY, 1200.0, 200.0, 90.0, 85.0, 20.0, 12.0, 9.0, 6.0, 4.0, 2.0, 1.0],
];

/// Trial 0 takes every value to its least and trial 1 to its greatest. The rest each take a random share of them to
/// one end or the other.
///
/// # Panics
/// On any fault, after leaving that trial's house-rule file in `folder`.
pub fn extremes(shelf: Shelf, folder: &Path) {
    let ruleset = shelf.0[0];
    let ends = |usual: &Setting| {
        [0, 1].map(|end| {
            let tries = ladder(&usual.value, end).into_iter().map(|value| usual.to(value));
            tries.into_iter().find(|setting| setting.applied(ruleset).is_ok())
        })
    };
    let ends: Vec<_> = Setting::all(ruleset.rulebook()).par_iter().map(ends).collect();
    let ids: Vec<&str> = shelf.scenario_ids().collect();
    let trial = |number: u64| {
        let mut whim = Seeded::new(number);
        let (one_in, id) = (2 << whim.below(4), ids[number as usize % ids.len()]);
        let wanted = ends.iter().filter_map(|ends| match number {
            0 | 1 => ends[number as usize].clone(),
            _ => ends.get(whim.below(2 * one_in))?.clone(),
        });
        let wanted: Vec<Setting> = wanted.collect();
        let (scenario, path) = (shelf.scenario(id).unwrap(), folder.join(format!("{id}-{number}.toml")));
        let opens = |house: Source| {
            std::fs::write(&path, &*house.text).unwrap();
            [false, true].into_iter().all(|free_deployment| {
                let staging = Staging { free_deployment, ..Staging::default() };
                shelf.open(&scenario, std::slice::from_ref(&house), staging).is_ok()
            })
        };
        let (mut sound, mut playable) = (Vec::new(), Vec::new());
        admit(&mut sound, &wanted, &|all| changed(ruleset, &file(ruleset, all)).is_ok());
        let rules = changed(ruleset, &file(ruleset, &sound)).unwrap();
        let mut play = || {
            admit(&mut playable, &sound, &|all| opens(file(ruleset, all)));
            let house = file(ruleset, &playable);
            std::fs::write(&path, &*house.text).unwrap();
            let referee = Referee::new(shelf, scenario.clone(), number, Some(house));
            referee.map_err(|problem| problem.to_string())?.play_until(TURNS)
        };
        let parts: [&mut dyn FnMut() -> Checked; 3] =
            [&mut play, &mut || procedures(ruleset, &rules, &mut whim), &mut || {
                prepare(shelf, &rules, number)
            }];
        let faults = parts.into_iter().filter_map(|part| {
            catch_unwind(AssertUnwindSafe(part)).unwrap_or_else(|_| Err("a panic, shown above".into())).err()
        });
        faults.map(|fault| format!("trial {number}, {}: {fault}", path.display())).collect::<Vec<_>>()
    };
    let first = setting("LINSTOCK_FIRST").unwrap_or(0);
    let trials = first..first + setting("LINSTOCK_GAMES").unwrap_or(QUICK_TRIALS);
    let faults: Vec<String> = trials.into_par_iter().flat_map(trial).collect();
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

/// Values like this one, from the low end or the high.
fn ladder(value: &Value, end: usize) -> Vec<Value> {
    match value {
        Value::Integer(_) if end == 0 => [i64::MIN, -20, 0, 1, 10, 20, 100].map(Value::from).into(),
        &Value::Integer(usual) => {
            let mut numbers =
                [i64::MAX, 12000, 2000, 500, 255, 200, 127, 100, 60, 40, 20, 12, 9, 4, 2, 5 * usual];
            numbers.sort_unstable_by_key(|&number| -number);
            numbers.map(Value::from).into()
        }
        Value::Float(_) => MEASURES[end].iter().map(|&number| number.into()).collect(),
        Value::Boolean(_) => vec![(end == 1).into()],
        Value::Array(list) => {
            let length = if end == 0 { 0 } else { 300 };
            let filled = ladder(&list[0], end).into_iter().map(|item| vec![item; list.len()].into());
            [vec![list[0].clone(); length].into()].into_iter().chain(filled).collect()
        }
        _ => vec![["", "X"][end].into()],
    }
}

/// Adds as many of the `wanted` as pass a test together.
fn admit(taken: &mut Vec<Setting>, wanted: &[Setting], passes: &dyn Fn(&[Setting]) -> bool) {
    let before = taken.len();
    taken.extend_from_slice(wanted);
    if !passes(taken) {
        taken.truncate(before);
        if wanted.len() > 1 {
            wanted.chunks(wanted.len().div_ceil(2)).for_each(|half| admit(taken, half, passes));
        }
    }
}

/// Each in its default situation, and in a random one.
fn procedures(ruleset: &dyn Ruleset, rules: &Rulebook, whim: &mut Seeded) -> Checked {
    for (name, form) in ruleset.procedures() {
        let random =
            form.fields.iter().filter_map(|field| Some((field.name.clone(), odds::value(field, whim)?)));
        for answers in [random.collect(), Default::default()] {
            let Ok(procedure) = ruleset.procedure(rules, name, &form.fill(&answers).unwrap()) else {
                continue;
            };
            let total: f64 = procedure.chances().outcomes.iter().map(|chance| chance.p).sum();
            ensure!((total - 1.0).abs() < 1e-9, "the odds of {name} {answers:?} add up to {total}");
            let rolled = procedure.resolve(&mut Play::new(whim, &mut Log::full()));
            ensure!(rolled.is_ok(), "{name} {answers:?} comes to {rolled:?}");
        }
    }
    Ok(())
}

/// A pre-battle sequence may refuse the rules, but must come to an end.
fn prepare(shelf: Shelf, rules: &Rulebook, seed: u64) -> Checked {
    let sitting = Sitting { seed, finish: true, ..Sitting::default() };
    let stage = shelf.0[0].pre_battle().and_then(|sequence| sequence(rules, &sitting).ok());
    ensure!(stage.is_none_or(|stage| stage.file.is_some()), "the pre-battle sequence writes no scenario");
    Ok(())
}
