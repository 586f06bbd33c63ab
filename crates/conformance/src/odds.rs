//! A procedure's odds must add up to 1 and agree with rolling it.

use crate::mangle::pick;
use crate::{Checked, ensure};
use linstock_core::contract::Ruleset;
use linstock_core::dice::{Seeded, Typed};
use linstock_core::form::{Answers, Field, FieldKind};
use linstock_core::log::Log;
use linstock_core::odds::Resolvable;
use linstock_core::{Play, Source};
use serde_json::Value;
use std::collections::BTreeMap;

const SITUATIONS: usize = 16;
const ROLLS: u32 = 3000;
/// In standard deviations. The rolls are seeded, but must survive any change to the rules.
const TOLERANCE: f64 = 5.5;

/// Checks every procedure in its default situation, and in random ones under random options.
///
/// # Panics
/// On any fault.
pub fn odds(ruleset: &dyn Ruleset) {
    let mut whim = Seeded::new(1781);
    let procedures = ruleset.procedures();
    assert!(!procedures.is_empty(), "the rule set has no procedures");
    for (name, form) in procedures {
        let mut checked = 0;
        for nth in 0..SITUATIONS * 20 {
            let (mut rules, mut answers) = (ruleset.rulebook().clone(), Answers::new());
            let mut house = format!("ruleset = \"{}\"\n", ruleset.about().id);
            if nth > 0 {
                answers.extend(
                    form.fields
                        .iter()
                        .filter_map(|field| Some((field.name.clone(), value(field, &mut whim)?))),
                );
                for option in rules.rules().iter().filter(|rule| rule.on.is_some() && whim.below(2) == 0) {
                    house += &format!("[\"{}\"]\non = true\n", option.id);
                }
            }
            rules
                .apply_file(&Source::new("random options", &house))
                .unwrap_or_else(|problem| panic!("{problem}"));
            let situation = form.fill(&answers).unwrap_or_else(|problem| panic!("{name}: {problem}"));
            match ruleset.procedure(&rules, name, &situation) {
                Ok(procedure) => {
                    check(&*procedure, &mut whim)
                        .unwrap_or_else(|fault| panic!("{name} {answers:?}: {fault}\n{house}"));
                    checked += 1;
                }
                // A random situation may be an impossible one.
                Err(problem) => assert!(nth > 0, "{name} refuses its own defaults: {problem}"),
            }
            if checked == SITUATIONS {
                break;
            }
        }
        assert_eq!(checked, SITUATIONS, "{name} refuses nearly every situation");
    }
}

/// `None` leaves the default.
pub fn value(field: &Field, whim: &mut Seeded) -> Option<Value> {
    match &field.kind {
        _ if whim.below(2) == 0 => None,
        FieldKind::Number { min, max, whole, .. } => {
            let number = min + (max - min) * (whim.below(21) as f64 / 20.0).powi(2);
            Some(if *whole { number.round() } else { number.clamp(*min, *max) }.into())
        }
        FieldKind::Flag => Some((whim.below(2) == 0).into()),
        FieldKind::Choice { options } => Some(pick(options, whim).value.as_str().into()),
        _ => None,
    }
}

fn check(procedure: &dyn Resolvable, dice: &mut Seeded) -> Checked {
    let chances = procedure.chances();
    let total: f64 = chances.outcomes.iter().map(|chance| chance.p).sum();
    ensure!((total - 1.0).abs() < 1e-9, "the odds add up to {total}");

    let mut seen: BTreeMap<String, u32> = BTreeMap::new();
    for _ in 0..ROLLS {
        let outcome = procedure.resolve(&mut Play::new(dice, &mut Log::silent()));
        *seen.entry(outcome.map_err(|halt| format!("{halt:?}"))?).or_default() += 1;
    }
    for (nth, chance) in chances.outcomes.iter().enumerate() {
        let outcome = &chance.outcome;
        ensure!(
            chances.outcomes[..nth].iter().all(|earlier| earlier.outcome != *outcome),
            "`{outcome}` is listed twice"
        );
        let (count, expected) = (f64::from(seen.remove(outcome).unwrap_or(0)), chance.p * f64::from(ROLLS));
        // The added rolls cover rare outcomes, where the normal curve is a poor guide.
        let allowed = TOLERANCE * (expected * (1.0 - chance.p)).max(0.0).sqrt() + 4.0;
        ensure!(
            (count - expected).abs() <= allowed,
            "`{outcome}` came {count} times, not about {expected:.1}"
        );
    }
    ensure!(seen.is_empty() || !chances.exact, "the odds leave out {seen:?}");

    let mut log = Log::full();
    let rolled = procedure.resolve(&mut Play::new(dice, &mut log));
    let lines = log.events.iter().flat_map(|event| &event.working).chain(&log.working);
    let mut typed = Typed::new(lines.flat_map(|line| line.dice.clone()).collect::<Vec<_>>());
    let again = procedure.resolve(&mut Play::new(&mut typed, &mut Log::silent()));
    ensure!(
        again == rolled && typed.surplus().is_empty(),
        "the working's dice, typed in, give {again:?}, not {rolled:?}"
    );
    Ok(())
}
