//! A scenario's keys as a tree, and the way to each table in it.

use crate::wire::Doc;
use linstock_core::entry::Entry;
use linstock_core::form::Answers;
use linstock_core::margin::Step;
use linstock_core::measure::Size;
use linstock_core::{Point, Problem, Side, Source};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub type Path = Vec<Step>;

/// What a table of the file stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Setup,
    Side,
    Command,
    Leader,
    Unit,
}

pub fn role(path: &[Step]) -> Option<Role> {
    let words: Vec<&str> =
        path.iter().map(|step| if let Step::Key(key) = step { key } else { "#" }).collect();
    Some(match words[..] {
        ["setup"] => Role::Setup,
        ["sides", "#"] => Role::Side,
        ["sides", "#", "commands", "#"] => Role::Command,
        ["sides", "#", "commands", "#", "leader"] => Role::Leader,
        ["sides", "#", "commands", "#", "units", "#"] => Role::Unit,
        _ => return None,
    })
}

pub fn side_of(path: &[Step]) -> Option<Side> {
    match path {
        [Step::Key(key), Step::Nth(nth), ..] if key == "sides" => Side::BOTH.get(*nth).copied(),
        _ => None,
    }
}

pub fn to_key(path: &[Step], key: &str) -> Path {
    [path, &[Step::Key(key.to_owned())]].concat()
}

pub fn to_item(path: &[Step], key: &str, nth: usize) -> Path {
    [path, &[Step::Key(key.to_owned()), Step::Nth(nth)]].concat()
}

pub fn to_side(side: Side) -> Path {
    to_item(&[], "sides", side.index())
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn keys(value: &Value) -> Answers {
    value.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value.clone())).collect()
}

pub fn read<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}

/// To a twentieth of an inch, which keeps the file readable.
pub fn neat(point: Point) -> Value {
    json!([(point.x * 20.0).round() / 20.0, (point.y * 20.0).round() / 20.0])
}

/// What JSON has no form for becomes text, which the scenario's reader then takes or refuses.
fn from_toml(value: toml::Value) -> Value {
    match value {
        toml::Value::Table(table) => table.into_iter().map(|(key, value)| (key, from_toml(value))).collect(),
        toml::Value::Array(list) => list.into_iter().map(from_toml).collect(),
        toml::Value::Datetime(date) => date.to_string().into(),
        toml::Value::Float(number) if !number.is_finite() => number.to_string().into(),
        other => json!(other),
    }
}

impl Doc {
    /// Any TOML within the limits, whether or not it is a sound scenario.
    pub fn read(source: &Source) -> Result<Doc, Problem> {
        Entry::parse(source)?;
        let table =
            source.text.parse().map_err(|error: toml::de::Error| Problem::new(error.message(), "mend it"))?;
        Ok(Doc(from_toml(toml::Value::Table(table))))
    }

    pub fn ruleset(&self) -> &str {
        self.0["ruleset"].as_str().unwrap_or_default()
    }

    pub(crate) fn table(&self) -> Option<Size> {
        read(&self.0["table"])
    }

    /// Null if there is nothing there.
    pub fn at(&self, path: &[Step]) -> &Value {
        path.iter().fold(&self.0, |value, step| match step {
            Step::Key(key) => &value[key],
            Step::Nth(nth) => &value[nth],
        })
    }

    pub(crate) fn at_mut(&mut self, path: &[Step]) -> Option<&mut Value> {
        path.iter().try_fold(&mut self.0, |value, step| match step {
            Step::Key(key) => value.get_mut(key),
            Step::Nth(nth) => value.get_mut(nth),
        })
    }

    /// Null removes the key. Nothing is done if there is no such table.
    pub(crate) fn set(&mut self, table: &[Step], key: &str, value: impl Into<Value>) {
        if let Some(table) = self.at_mut(table).and_then(Value::as_object_mut) {
            match value.into() {
                Value::Null => table.remove(key),
                value => table.insert(key.to_owned(), value),
            };
        }
    }

    /// Gives a table those of these keys that it lacks. False if it lacked none.
    pub(crate) fn fill(&mut self, table: &[Step], mut keys: Answers) -> bool {
        keys.retain(|key, _| self.at(table).as_object().is_some_and(|table| !table.contains_key(key)));
        let lacked = !keys.is_empty();
        keys.into_iter().for_each(|(key, value)| self.set(table, &key, value));
        lacked
    }

    /// Adds a table to a list, and gives the way to it.
    pub(crate) fn push(&mut self, table: &[Step], key: &str, item: Value) -> Path {
        let (path, count) = (to_key(table, key), list(&self.at(table)[key]).len());
        match self.at_mut(&path) {
            Some(Value::Array(items)) => items.push(item),
            _ => self.set(table, key, vec![item]),
        }
        to_item(table, key, count)
    }

    pub(crate) fn items(&self, table: &[Step], key: &str) -> Vec<Path> {
        let items = list(&self.at(table)[key]).iter().enumerate().filter(|(_, item)| item.is_object());
        items.map(|(nth, _)| to_item(table, key, nth)).collect()
    }

    pub(crate) fn commands(&self, side: Side) -> Vec<Path> {
        self.items(&to_side(side), "commands")
    }

    /// A command's leader, then its units.
    pub(crate) fn members(&self, command: &[Step]) -> Vec<Path> {
        let leader = Some(to_key(command, "leader")).filter(|leader| self.at(leader).is_object());
        leader.into_iter().chain(self.items(command, "units")).collect()
    }

    pub(crate) fn army(&self, side: Side) -> Vec<Path> {
        self.commands(side).iter().flat_map(|command| self.members(command)).collect()
    }

    /// A side's keys, without its commands.
    pub(crate) fn side_keys(&self, side: Side) -> Answers {
        let table = self.at(&to_side(side)).as_object().into_iter().flatten();
        table.filter(|(key, _)| *key != "commands").map(|(key, value)| (key.clone(), value.clone())).collect()
    }

    pub fn has_troops(&self, side: Side) -> bool {
        self.commands(side).iter().any(|command| !self.items(command, "units").is_empty())
    }

    pub fn name(&self, path: &[Step]) -> &str {
        self.at(path)["name"].as_str().unwrap_or_default()
    }
}
