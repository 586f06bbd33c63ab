//! Rules as cited data: each with its origin, a text and its numbers, which users may change.

use crate::entry::{Entry, misfit};
use crate::measure::TABLE_LIMIT;
use crate::{Problem, RuleId, Source};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fmt::Write;
use toml::{Table, Value};
use ts_rs::TS;

/// A whole number may be changed to so many times the largest in its rule.
const ROOM: u64 = 5;
const ALWAYS_ALLOWED: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// The author's document.
    Source,
    /// The game that the document amends, as public references describe it.
    Base,
    /// Linstock's own default, where neither says.
    House,
    /// Numbers changed by a scenario or a house-rule file.
    User,
}

#[derive(Clone, Debug)]
struct Rule {
    id: String,
    title: String,
    origin: Origin,
    section: Option<String>,
    /// With a `{key}` for each number.
    text: String,
    advice: bool,
    defaults: Table,
    values: Table,
}

/// A rule as people and programs read it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct RuleView {
    pub id: String,
    pub title: String,
    pub origin: Origin,
    /// Where the source document has it.
    pub section: Option<String>,
    pub text: String,
    /// There is nothing to enforce.
    pub advice: bool,
    /// Present for an option.
    pub on: Option<bool>,
    /// Its numbers and tables, as a house-rule file names them.
    #[ts(type = "Record<string, unknown>")]
    pub values: Table,
    /// Linstock's own, if any has been changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(type = "Record<string, unknown>", optional)]
    pub defaults: Option<Table>,
}

/// Whether a rule set can play by these values. The error is serde's or the rule set's own words.
pub type Check = fn(&Rulebook) -> Result<(), String>;

#[derive(Clone, Debug)]
pub struct Rulebook {
    ruleset: String,
    rules: Vec<Rule>,
    check: Check,
}

impl Rulebook {
    /// The `rulebook.toml` that is compiled into a rule set.
    ///
    /// # Panics
    /// If it is unsound, which the rule set's every test would show.
    pub fn built_in(text: &str, check: Check) -> Rulebook {
        Rulebook::parse(&Source::new("rulebook.toml", text), check)
            .unwrap_or_else(|problem| panic!("{problem}"))
    }

    pub fn parse(source: &Source, check: Check) -> Result<Rulebook, Problem> {
        let mut file = Entry::parse(source)?;
        let ruleset = file.need("ruleset")?;
        let mut rules = Vec::new();
        for id in file.keys() {
            let mut entry = file.table(&id)?;
            let (title, origin, text) = (entry.need("title")?, entry.need("origin")?, entry.need("text")?);
            let (section, advice) = (entry.get("section")?, entry.flag("advice")?);
            let values = entry.keys().into_iter().map(|key| entry.need(&key).map(|value| (key, value)));
            let values: Table = values.collect::<Result<_, _>>()?;
            rules.push(Rule { id, title, origin, section, text, advice, defaults: values.clone(), values });
        }
        let book = Rulebook { ruleset, rules, check };
        check(&book).map_err(|fault| file.place.problem(fault, "make the rulebook and its code agree"))?;
        Ok(book)
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().map(|rule| rule.id.as_str())
    }

    pub fn rules(&self) -> Vec<RuleView> {
        self.rules.iter().map(Rule::view).collect()
    }

    pub fn rule(&self, id: &str) -> Option<RuleView> {
        self.rules.iter().find(|rule| rule.id == id).map(Rule::view)
    }

    /// One rule's numbers, typed.
    pub fn values<T: DeserializeOwned>(&self, id: RuleId) -> Result<T, String> {
        let rule = self.rules.iter().find(|rule| rule.id == id.as_str());
        let rule = rule.ok_or_else(|| format!("the rulebook lacks {}", id.as_str()))?;
        rule.values.clone().try_into().map_err(|error: toml::de::Error| error.message().to_owned())
    }

    /// Applies a house-rule file.
    pub fn apply_file(&mut self, source: &Source) -> Result<(), Problem> {
        let mut file = Entry::parse(source)?;
        let ruleset: String = file.need("ruleset")?;
        if ruleset != self.ruleset {
            let fault = format!("these house rules are for `{ruleset}`");
            return Err(file.problem("ruleset", fault, format!("use a file for `{}`", self.ruleset)));
        }
        self.apply(file)
    }

    /// Applies a table of changes for each rule that `changes` names.
    pub fn apply(&mut self, changes: Entry) -> Result<(), Problem> {
        // Numbers that must agree may be changed together, so only an unsound whole is checked key by key.
        let mut changed = self.clone();
        if changed.change(changes.clone(), |_| Ok(())).is_ok() && (self.check)(&changed).is_ok() {
            *self = changed;
            return Ok(());
        }
        self.change(changes, self.check)
    }

    fn change(&mut self, mut changes: Entry, check: Check) -> Result<(), Problem> {
        for id in changes.keys() {
            let Some(index) = self.rules.iter().position(|rule| rule.id == id) else {
                let mut problem = Problem::unknown("rule", &id, self.ids());
                if self.ids().any(|known| known.split('.').next() == Some(&id)) {
                    problem.cure = format!("put the whole id in quotes, as in [\"{}\"]", self.rules[0].id);
                }
                return Err(problem.at(changes.place_of(&id)));
            };
            self.set(index, &[], changes.table(&id)?, check)?;
        }
        Ok(())
    }

    /// Changes the table that is at `path` within a rule. It keeps the entries that are not given.
    fn set(&mut self, index: usize, path: &[&str], mut changes: Entry, check: Check) -> Result<(), Problem> {
        for key in changes.keys() {
            let (rule, place) = (&mut self.rules[index], changes.place_of(&key).clone());
            let most = rule
                .defaults
                .values()
                .map(largest)
                .fold(0, u64::max)
                .saturating_mul(ROOM)
                .max(ALWAYS_ALLOWED);
            let table =
                path.iter().try_fold(&mut rule.values, |table, &key| table.get_mut(key)?.as_table_mut());
            let Some(table) = table.filter(|table| !table.is_empty()) else {
                let cure = format!("{} has no numbers or switch to change", rule.id);
                return Err(Problem { cure, ..Problem::unknown("key", &key, []).at(&place) });
            };
            let Some(value) = table.get_mut(&key) else {
                return Err(Problem::unknown("key", &key, table.keys().map(String::as_str)).at(&place));
            };
            let path = [path, &[&key]].concat();
            if value.is_table() {
                self.set(index, &path, changes.table(&key)?, check)?;
                continue;
            }
            let (name, before) = (path.join("."), value.clone());
            replace(&name, value, changes.need(&key)?).map_err(|problem| problem.at(&place))?;
            let size = largest(value);
            if *value != before {
                check(self).map_err(|complaint| misfit(&name, &complaint).at(&place))?;
            }
            if size > most {
                return Err(place.problem(
                    format!("`{name}` cannot be as large as {size}"),
                    format!("give {most} at most"),
                ));
            }
        }
        Ok(())
    }

    /// Every value in force, as a house-rule file.
    pub fn export(&self) -> String {
        self.file("Change what you like and delete the rest.", |rule| rule.values.clone())
    }

    /// The same, with only what differs from the defaults.
    pub fn export_changes(&self) -> String {
        self.file("Use them with --house, or on the set-up page.", |rule| {
            differences(&rule.values, &rule.defaults)
        })
    }

    fn file(&self, advice: &str, values: impl Fn(&Rule) -> Table) -> String {
        let mut file = format!("# House rules for Linstock. {advice}\nruleset = \"{}\"\n", self.ruleset);
        for (rule, values) in self.rules.iter().map(|rule| (rule, values(rule))).filter(|it| !it.1.is_empty())
        {
            let origin = format!("{:?}", rule.view().origin).to_lowercase();
            let _ = writeln!(file, "\n# {} ({origin})\n[\"{}\"]", rule.title, rule.id);
            for (key, value) in &values {
                let _ = writeln!(file, "{key} = {value}");
            }
        }
        file
    }
}

/// The size of the largest whole number in a value.
fn largest(value: &Value) -> u64 {
    match value {
        Value::Integer(number) => number.unsigned_abs(),
        Value::Array(list) => list.iter().map(largest).fold(0, u64::max),
        Value::Table(table) => table.values().map(largest).fold(0, u64::max),
        _ => 0,
    }
}

fn differences(values: &Table, defaults: &Table) -> Table {
    let differing = values.iter().filter_map(|(key, value)| match (value, defaults.get(key)?) {
        (value, default) if value == default => None,
        (Value::Table(value), Value::Table(default)) => {
            Some((key.clone(), differences(value, default).into()))
        }
        _ => Some((key.clone(), value.clone())),
    });
    differing.collect()
}

/// Changes a value to one of the same kind. A default written with a decimal point is a measure, and cannot be
/// negative.
fn replace(key: &str, value: &mut Value, given: Value) -> Result<(), Problem> {
    match (value, given) {
        (value @ Value::Float(_), Value::Integer(whole)) => replace(key, value, Value::Float(whole as f64))?,
        (Value::Float(_), Value::Float(measure)) if !(0.0..=TABLE_LIMIT).contains(&measure) => {
            let cure = format!("give a number from 0 to {TABLE_LIMIT}");
            return Err(Problem::new(format!("`{key}` cannot be {measure}"), cure));
        }
        // A list of the same length keeps its kinds of number, so that `1` for `1.0` is no change.
        (Value::Array(list), Value::Array(given))
            if list.len() == given.len() && list.iter().all(Value::is_float) =>
        {
            list.iter_mut().zip(given).try_for_each(|(value, given)| replace(key, value, given))?
        }
        (value, given) if value.same_type(&given) => *value = given,
        (value, given) => {
            return Err(Problem::new(
                format!("`{key}` cannot be {given}"),
                format!("give a value like {value}"),
            ));
        }
    }
    Ok(())
}

/// A value within a sentence. A list of lists reads "14/9, 18/12".
fn quoted(value: &Value, between: &str) -> String {
    match value {
        Value::Float(number) => number.to_string(),
        Value::String(word) => word.clone(),
        Value::Array(list) if list.is_empty() => "none".to_owned(),
        Value::Array(list) => list.iter().map(|item| quoted(item, "/")).collect::<Vec<_>>().join(between),
        other => other.to_string(),
    }
}

impl Rule {
    fn view(&self) -> RuleView {
        // Switching an option does not make it the user's invention; changing its numbers does.
        let changed =
            self.values.iter().any(|(key, value)| key != "on" && self.defaults.get(key) != Some(value));
        RuleView {
            id: self.id.clone(),
            title: self.title.clone(),
            origin: if changed { Origin::User } else { self.origin },
            section: self.section.clone(),
            text: self.worded(),
            advice: self.advice,
            on: self.values.get("on").and_then(Value::as_bool),
            values: self.values.clone(),
            defaults: (self.values != self.defaults).then(|| self.defaults.clone()),
        }
    }

    /// The text with its numbers in place. `{a.b}` reaches into a table; `{+a}` shows the sign.
    fn worded(&self) -> String {
        let mut parts = self.text.split('{');
        let mut words = parts.next().unwrap_or_default().to_owned();
        for (slot, rest) in parts.filter_map(|part| part.split_once('}')) {
            let mut path = slot.trim_start_matches('+').split('.');
            let first = path.next().and_then(|key| self.values.get(key));
            let _ = match path.fold(first, |value, key| value?.get(key)) {
                Some(Value::Integer(number)) if slot.starts_with('+') => write!(words, "{number:+}"),
                Some(value) => write!(words, "{}", quoted(value, ", ")),
                None => write!(words, "{{{slot}}}"),
            };
            words.push_str(rest);
        }
        words
    }
}
