//! Every number of a rulebook matters, and none that a user can give breaks the game.

mod extremes;
mod numbers;

pub use extremes::extremes;
pub use numbers::numbers;

use linstock_core::contract::Ruleset;
use linstock_core::rulebook::Rulebook;
use linstock_core::{Problem, Source};
use std::fmt;
use toml::{Table, Value};

/// One key of a house-rule file, with a value that is not a table.
#[derive(Clone)]
struct Setting {
    rule: String,
    /// Dotted, if it is within a table.
    key: String,
    value: Value,
}

impl Setting {
    fn all(rules: &Rulebook) -> Vec<Setting> {
        fn within(rule: &str, path: &str, table: &Table) -> Vec<Setting> {
            let each = table.iter().flat_map(|(key, value)| match value {
                Value::Table(inner) => within(rule, &format!("{path}{key}."), inner),
                _ => {
                    vec![Setting { rule: rule.to_owned(), key: format!("{path}{key}"), value: value.clone() }]
                }
            });
            each.collect()
        }
        rules.rules().iter().flat_map(|rule| within(&rule.id, "", &rule.values)).collect()
    }

    fn to(&self, value: impl Into<Value>) -> Setting {
        Setting { value: value.into(), ..self.clone() }
    }

    /// The rules with this one change. A refusal must give its line.
    fn applied(&self, ruleset: &dyn Ruleset) -> Result<Rulebook, Problem> {
        changed(ruleset, &file(ruleset, std::slice::from_ref(self))).inspect_err(|problem| {
            let line = problem.place.as_ref().map(|place| place.line());
            assert!(line == Some(2) && !problem.cure.is_empty(), "{self}: {problem}");
        })
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "'{}'.{} = {}", self.rule, self.key, self.value)
    }
}

fn file(ruleset: &dyn Ruleset, settings: &[Setting]) -> Source {
    let lines: String = settings.iter().map(|setting| format!("{setting}\n")).collect();
    Source::new("house.toml", &format!("ruleset = '{}'\n{lines}", ruleset.about().id))
}

fn changed(ruleset: &dyn Ruleset, file: &Source) -> Result<Rulebook, Problem> {
    let mut rules = ruleset.rulebook().clone();
    rules.apply_file(file).map(|()| rules)
}

/// Checks the chance of the outcomes that begin with these words, before and after one line of a house-rule file.
#[track_caller]
pub fn assert_odds(ruleset: &dyn Ruleset, line: &str, situation: &str, outcome: &str, expected: [f64; 2]) {
    let house = Source::new("house.toml", &format!("ruleset = '{}'\n{line}", ruleset.about().id));
    for (rules, expected) in
        [ruleset.rulebook(), &changed(ruleset, &house).unwrap()].into_iter().zip(expected)
    {
        let chances = crate::cases::reckoner(ruleset, rules, situation)().outcomes;
        let p: f64 = chances.iter().filter(|it| it.outcome.starts_with(outcome)).map(|it| it.p).sum();
        assert!((p - expected).abs() < 1e-9, "{p}, not {expected}");
    }
}
