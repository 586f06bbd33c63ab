//! What a house table decided must not be told under an author's rule.

use linstock_bout::fight;
use linstock_core::contract::{General, Shelf, Staging};
use linstock_core::log::Log;
use linstock_core::rulebook::{Origin, RuleView};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// Whether a modifier is one of these numbers, taken once or more.
fn gives(values: &Value, modifier: i64) -> bool {
    match values {
        Value::Object(table) => table.values().any(|value| gives(value, modifier)),
        value => value.as_i64().is_some_and(|each| each * modifier > 0 && modifier % each == 0),
    }
}

/// Fights these scenarios, and reads every event and line of working. `authors` are the only `source` and `base`
/// rules that may be cited: those that have been read and found to decide what is told under them.
///
/// # Panics
/// If another is cited; if one heads an event whose dice are a house rule's; or if one is given for a modifier that
/// is not among its own numbers.
pub fn origins(shelf: Shelf, scenarios: &[&str], authors: &[&str]) {
    let mut faults = BTreeSet::new();
    for (id, other) in scenarios.iter().flat_map(|id| [(id, General::Regular), (id, General::Random)]) {
        let mut battle = shelf.open(&shelf.scenario(id).unwrap(), &[], Staging::default()).unwrap();
        let mut log = Log::full();
        fight(battle.as_mut(), [General::Regular, other], 1, &mut log).unwrap();
        let rules = battle.rules().rules().into_iter();
        let theirs: BTreeMap<String, RuleView> = rules
            .filter(|rule| matches!(rule.origin, Origin::Source | Origin::Base))
            .map(|rule| (rule.id.clone(), rule))
            .collect();
        for event in &log.events {
            if let Some(rule) = event.rule.as_deref().filter(|&rule| theirs.contains_key(rule)) {
                let mut rolls = event.working.iter().filter(|line| !line.dice.is_empty());
                if !authors.contains(&rule) || rolls.any(|line| !theirs.contains_key(&*line.rule)) {
                    faults.insert(format!("{rule} heads \"{}\"", event.text.pattern));
                }
            }
            for line in &event.working {
                let Some(rule) = theirs.get(&*line.rule) else { continue };
                let its_own = |by: i32| gives(&serde_json::json!(rule.values), by.into());
                if !authors.contains(&&*rule.id) || !line.modifier.is_none_or(its_own) {
                    faults.insert(format!("{} is given for \"{}\"", rule.id, line.text.pattern));
                }
            }
        }
    }
    assert!(faults.is_empty(), "\n{}\n", Vec::from_iter(faults).join("\n"));
}
