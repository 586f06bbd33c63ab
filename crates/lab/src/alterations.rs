//! What a variant changes, so that nobody credits one change with another's effect.

use linstock_core::contract::Battle;
use linstock_core::rulebook::{Origin, RuleView};
use linstock_core::scenario::{Part, Scenario, Unit};
use linstock_core::{Side, UnitId};
use serde::Serialize;
use std::collections::BTreeMap;
use toml::Value;

/// More names than this are counted instead.
const NAMED: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Alteration {
    /// `None` for a change to the scenario.
    pub rule: Option<String>,
    /// "muskets-hit: 6 → 5".
    pub text: String,
    /// It puts Linstock's own number back where the baseline had another, as an unedited export does.
    pub resets: bool,
}

/// `edited` if the two scenario files differ at all.
pub fn between(baseline: &dyn Battle, variant: &dyn Battle, edited: bool) -> Vec<Alteration> {
    let rules = variant.rules().rules().into_iter();
    let mut all: Vec<Alteration> =
        rules.filter_map(|rule| Some(of_rule(&baseline.rules().rule(&rule.id)?, &rule))).flatten().collect();
    let mut texts =
        [of_terms(baseline.scenario(), variant.scenario()), of_armies(baseline, variant)].concat();
    if edited && texts.is_empty() && all.is_empty() {
        texts.push(
            "Something in the scenario other than its ground, positions, strengths and rules".to_owned(),
        );
    }
    all.splice(..0, texts.into_iter().map(|text| Alteration { rule: None, text, resets: false }));
    all
}

fn of_rule(was: &RuleView, rule: &RuleView) -> Vec<Alteration> {
    let alteration = |text, resets| Alteration { rule: Some(rule.id.clone()), text, resets };
    let switched = rule.on.filter(|_| was.on != rule.on);
    let switch = switched.map(|on| alteration(format!("switched {}", if on { "on" } else { "off" }), false));
    let values = rule.values.iter().filter(|(key, _)| *key != "on").filter_map(|(key, value)| {
        let old = was.values.get(key).filter(|old| *old != value)?;
        let resets =
            was.origin == Origin::User && was.defaults.as_ref().and_then(|it| it.get(key)) == Some(value);
        Some(alteration(changed(key, old, value).join(", "), resets))
    });
    switch.into_iter().chain(values).collect()
}

/// Of a table of numbers, only those that differ.
fn changed(key: &str, old: &Value, new: &Value) -> Vec<String> {
    match (old.as_table(), new.as_table()) {
        (Some(old), Some(new)) if old.len() == new.len() && old.keys().all(|it| new.contains_key(it)) => {
            let differing = old.iter().filter(|&(inner, was)| new[inner] != *was);
            differing.flat_map(|(inner, was)| changed(&format!("{key} {inner}"), was, &new[inner])).collect()
        }
        _ => vec![format!("{key}: {old} → {new}")],
    }
}

fn of_terms(was: &Scenario, is: &Scenario) -> Vec<String> {
    let bonuses = |it: &Scenario| it.sides.each_ref().map(|army| (army.bonus, army.wins_ties));
    let changes = [
        (was.ruleset != is.ruleset, format!("The rule set: {} → {}", was.ruleset, is.ruleset)),
        (was.turns != is.turns, format!("Turns: {} → {}", was.turns, is.turns)),
        (was.first != is.first, "Who moves first".to_owned()),
        (was.table != is.table || was.measure != is.measure, "The table or its scale".to_owned()),
        (was.terrain != is.terrain, "The ground".to_owned()),
        (
            was.objectives != is.objectives || bonuses(was) != bonuses(is),
            "The objectives or the terms".to_owned(),
        ),
    ];
    changes.into_iter().filter(|change| change.0).map(|change| change.1).collect()
}

fn of_armies(baseline: &dyn Battle, variant: &dyn Battle) -> Vec<String> {
    let [was, is] = [baseline, variant].map(pieces);
    let tell = |what: &str, among: &Pieces, test: &dyn Fn(&(Side, String)) -> bool| {
        let names: Vec<&str> = among.keys().filter(|key| test(key)).map(|key| key.1.as_str()).collect();
        let told = if names.len() > NAMED { format!("{} pieces", names.len()) } else { names.join(", ") };
        (!names.is_empty()).then(|| format!("{what}: {told}"))
    };
    let differs = |key: &(Side, String), by: fn(&(&Unit, u32), &(&Unit, u32)) -> bool| {
        was.get(key).zip(is.get(key)).is_some_and(|(was, is)| by(was, is))
    };
    let told = [
        tell("Added", &is, &|key| !was.contains_key(key)),
        tell("Taken away", &was, &|key| !is.contains_key(key)),
        tell("Stronger or weaker", &is, &|key| differs(key, |was, is| was.1 != is.1)),
        tell("Moved", &is, &|key| differs(key, |was, is| was.0.pose != is.0.pose)),
        tell("Arriving at another time", &is, &|key| differs(key, |was, is| was.0.arrives != is.0.arrives)),
    ];
    told.into_iter().flatten().collect()
}

/// By side and name, with their strengths.
type Pieces<'a> = BTreeMap<(Side, String), (&'a Unit, u32)>;

fn pieces(battle: &dyn Battle) -> Pieces<'_> {
    let units = &battle.scenario().units;
    let real = UnitId::all(units.len()).zip(units).filter(|(_, unit)| unit.part != Part::Spare);
    real.map(|(id, unit)| ((unit.side, unit.name.clone()), (unit, battle.strength_of(id)))).collect()
}

#[test]
fn of_a_table_only_the_numbers_that_differ_are_named() {
    let [old, new] = ["{ near = 8, most = 16 }", "{ near = 8, most = 20 }"].map(|it| it.parse().unwrap());
    assert_eq!(changed("rifle", &old, &new), ["rifle most: 16 → 20"]);
}
