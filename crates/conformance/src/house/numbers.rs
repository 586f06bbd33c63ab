//! Changes each number and word of a rulebook in turn. That the code then reads the typed book's every field is
//! for the `dead_code` lint to show; see [`linstock_core::rulebook!`].

use super::Setting;
use linstock_core::contract::Ruleset;
use linstock_core::rulebook::{Origin, Rulebook};
use rayon::prelude::*;
use std::fmt::Debug;
use toml::Value;

/// Checks that every change reaches the typed book and the rule's text, and that slips are refused. Rules whose ids
/// begin with one of `charts` have a table that is too large for their text.
///
/// # Panics
/// On any fault.
pub fn numbers<Book: Debug>(
    ruleset: &dyn Ruleset,
    ids: &[&str],
    read: fn(&Rulebook) -> Result<Book, String>,
    charts: &[&str],
) {
    let usual = ruleset.rulebook();
    let (ids, read) = ([ids, linstock_fog::Book::IDS].concat(), |rules: &_| {
        (read(rules), linstock_fog::Book::checked(rules))
    });
    assert_eq!(usual.ids().collect::<Vec<_>>(), ids, "the rulebook and the code list different rules");
    for rule in usual.rules() {
        assert!(!rule.text.contains('{'), "{} quotes a number that it lacks: {}", rule.id, rule.text);
    }
    let (settings, book) = (Setting::all(usual), format!("{:?}", read(usual)));
    let check = |setting: &Setting| {
        let kin = settings.iter().filter(|other| other.rule == setting.rule).chain(&settings);
        let words: Vec<&str> = kin.flat_map(|other| words(&other.value)).collect();
        let (text, mut faults) = (usual.rule(&setting.rule).unwrap().text, slips(ruleset, setting));
        for tries in changes(&setting.value, &words) {
            let mut accepted = tries
                .into_iter()
                .filter_map(|(value, new)| Some((setting.to(value).applied(ruleset).ok()?, new)));
            let Some((rules, new)) = accepted.find(|(rules, _)| format!("{:?}", read(rules)) != book) else {
                faults.push("no change reaches the typed book".to_owned());
                continue;
            };
            let rule = rules.rule(&setting.rule).unwrap();
            let shown = rule.text != text && rule.text.contains(&new);
            if setting.key != "on" && !shown && !charts.iter().any(|chart| rule.id.starts_with(chart)) {
                faults.push(format!("the text does not show a change to {new}"));
            }
            if (rule.origin == Origin::User) == (setting.key == "on") {
                faults.push(format!("changed, its origin is {:?}", rule.origin));
            }
        }
        faults.into_iter().map(|fault| format!("{setting}: {fault}")).collect::<Vec<_>>()
    };
    let faults: Vec<String> = settings.par_iter().flat_map(check).collect();
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

fn words(value: &Value) -> Vec<&str> {
    value
        .as_array()
        .map_or(value.as_str().into_iter().collect(), |list| list.iter().flat_map(words).collect())
}

/// For each number or word in a value, ways of changing that one alone: the whole value, and what is new in it.
fn changes(value: &Value, words: &[&str]) -> Vec<Vec<(Value, String)>> {
    let others: Vec<Value> = match *value {
        Value::Integer(number) => vec![(number + 1).into(), (number - 1).into()],
        Value::Float(number) => vec![(number + 0.25).into()],
        Value::Boolean(on) => vec![(!on).into()],
        Value::Array(ref list) => {
            let within = |nth: usize, (item, new): (Value, String)| {
                ([&list[..nth], &[item], &list[nth + 1..]].concat().into(), new)
            };
            let each = list
                .iter()
                .enumerate()
                .flat_map(|(nth, item)| changes(item, words).into_iter().map(move |tries| (nth, tries)));
            return each
                .map(|(nth, tries)| tries.into_iter().map(|one| within(nth, one)).collect())
                .collect();
        }
        _ => words.iter().filter(|&&word| Some(word) != value.as_str()).map(|&word| word.into()).collect(),
    };
    let worded = |other: Value| {
        let new = match &other {
            Value::String(word) => word.clone(),
            Value::Float(number) => number.to_string(),
            _ => other.to_string(),
        };
        (other, new)
    };
    vec![others.into_iter().map(worded).collect()]
}

/// What is wrong with the answers to a misspelt id or key, a value of the wrong type, and a hole in a list.
fn slips(ruleset: &dyn Ruleset, setting: &Setting) -> Vec<String> {
    let Setting { rule, key, value } = setting;
    let mut slips = vec![
        (Setting { rule: format!("{rule}q"), ..setting.clone() }, format!("`{rule}`")),
        (Setting { key: format!("{key}q"), ..setting.clone() }, key.rsplit('.').next().unwrap().to_owned()),
        (setting.to(if value.is_str() { Value::from(1) } else { "1".into() }), format!("like {value}")),
    ];
    if let Value::Array(list) = value {
        slips.push((setting.to([&list[1..], &["?".into()]].concat()), String::new()));
    }
    let answered = slips.into_iter().filter_map(|(slip, cure)| match slip.applied(ruleset) {
        Ok(_) => Some(format!("{slip} is accepted")),
        Err(problem) => (!problem.cure.contains(&cure)).then(|| format!("{slip} is told: {problem}")),
    });
    answered.collect()
}
