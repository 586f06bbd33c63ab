//! Cases written as data: one procedure each, with its dice or its exact odds. `docs/tests.md` gives the keys.

use crate::rig::options;
use linstock_core::contract::Ruleset;
use linstock_core::dice::Typed;
use linstock_core::form::Filled;
use linstock_core::log::Log;
use linstock_core::odds::{Chances, Resolvable};
use linstock_core::rulebook::Rulebook;
use linstock_core::{Play, Problem};

use serde::Deserialize;
use std::path::Path;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    case: Vec<Case>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Case {
    name: String,
    /// The working of `dice`, or the refusal, must cite each of these.
    rules: Vec<String>,
    /// The rest are off.
    options: Vec<String>,
    procedure: String,
    /// As on the command line.
    keys: String,
    /// All that are rolled, in order.
    dice: Vec<u8>,
    outcome: Option<String>,
    /// Those of the working, in order.
    modifiers: Option<Vec<i32>>,
    /// The outcomes that `chance` and `percent` add up, by how they begin.
    of: Vec<String>,
    /// Exact, as a numerator and a denominator.
    chance: Option<[f64; 2]>,
    /// To the nearest whole number.
    percent: Option<f64>,
    refused: bool,
}

/// A procedure with these options on, and `keys` as on the command line.
pub fn procedure(
    ruleset: &dyn Ruleset,
    name: &str,
    keys: &str,
    on: &[impl AsRef<str>],
) -> Result<Box<dyn Resolvable>, Problem> {
    let mut rules = ruleset.rulebook().clone();
    rules.apply_file(&options(ruleset, on))?;
    ruleset.procedure(&rules, name, &situation(ruleset, name, keys))
}

fn situation(ruleset: &dyn Ruleset, name: &str, keys: &str) -> Filled {
    let pairs = keys.split_whitespace().map(|pair| pair.split_once('=').expect("KEY=VALUE"));
    let keys = pairs.map(|(key, value)| (key.to_owned(), value.into())).collect();
    ruleset.form_of(name).and_then(|form| form.fill(&keys)).unwrap_or_else(|problem| panic!("{problem}"))
}

/// Works out the exact odds of "PROCEDURE KEY=VALUE..." afresh, from the rulebook on, each time that it is called.
pub fn reckoner<'a>(
    ruleset: &'a dyn Ruleset,
    rules: &'a Rulebook,
    words: &'a str,
) -> impl Fn() -> Chances + 'a {
    let (name, keys) = words.split_once(' ').unwrap_or((words, ""));
    let situation = situation(ruleset, name, keys);
    move || {
        let chances = ruleset.procedure(rules, name, &situation).expect("it is within the rules").chances();
        assert!(chances.exact, "{words} is an estimate");
        chances
    }
}

impl Case {
    fn faults(&self, ruleset: &dyn Ruleset) -> Vec<String> {
        let procedure = match (procedure(ruleset, &self.procedure, &self.keys, &self.options), self.refused) {
            (Ok(procedure), false) => procedure,
            (Err(why), true) if self.rules.iter().all(|rule| why.fault.contains(rule)) => return Vec::new(),
            (Err(why), _) => return vec![format!("is refused: {why}")],
            (Ok(_), true) => return vec!["is not refused".to_owned()],
        };
        let odds = self.chance.is_some() || self.percent.is_some();
        assert!(odds || self.outcome.is_some(), "{} expects nothing", self.name);
        assert!(self.outcome.is_some() || self.rules.is_empty(), "{} cannot show its rules", self.name);
        let mut faults = self.outcome.as_ref().map_or(Vec::new(), |outcome| self.roll(&*procedure, outcome));
        if odds {
            let chances = procedure.chances();
            let wanted =
                chances.outcomes.iter().filter(|it| self.of.iter().any(|of| it.outcome.starts_with(of)));
            let p: f64 = wanted.map(|it| it.p).sum();
            let right = self.chance.is_none_or(|[part, whole]| (p - part / whole).abs() < 1e-9)
                && self.percent.is_none_or(|percent| (p * 100.0).round() == percent);
            faults.extend((!right || !chances.exact).then(|| format!("has a chance of {p}")));
        }
        faults
    }

    fn roll(&self, procedure: &dyn Resolvable, expected: &str) -> Vec<String> {
        let (mut dice, mut log) = (Typed::new(&*self.dice), Log::full());
        let outcome = procedure.resolve(&mut Play::new(&mut dice, &mut log));
        let modifiers: Vec<i32> = log.working.iter().filter_map(|line| line.modifier).collect();
        let uncited = self.rules.iter().filter(|rule| !log.rules_used.contains_key(rule.as_str()));
        let mut faults: Vec<String> = uncited.map(|rule| format!("does not cite {rule}")).collect();
        faults.extend((outcome.as_deref() != Ok(expected)).then(|| format!("comes to {outcome:?}")));
        faults.extend((!dice.surplus().is_empty()).then(|| format!("does not roll {:?}", dice.surplus())));
        let differ = self.modifiers.as_ref().is_some_and(|expected| *expected != modifiers);
        faults.extend(differ.then(|| format!("has the modifiers {modifiers:?}")));
        faults
    }
}

/// Runs every case in a folder.
pub fn run(ruleset: &dyn Ruleset, folder: &Path) {
    let (mut run, mut faults) = (0, Vec::new());
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let file: File = toml::from_str(&std::fs::read_to_string(&path).unwrap())
            .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        for case in file.case {
            faults.extend(case.faults(ruleset).into_iter().map(|fault| format!("{}: {fault}", case.name)));
            run += 1;
        }
    }
    assert!(run > 0, "there are no cases");
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}
