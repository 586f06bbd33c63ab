//! A scenario as a person would write it: a heading for each command, and a line for each unit.

use crate::doc::{Path, to_item, to_key};
use crate::wire::Doc;
use linstock_core::margin::Step;
use serde_json::{Map, Value};

#[rustfmt::skip]
const FIRST: [&str; 23] = [
    "title", "date", "ruleset", "summary", "briefing", "history", "notes", "sources", "turns", "first", "table",
    "kind", "name", "text", "winner", "under", "type", "men", "gun", "guns", "width", "scale", "year",
];
#[rustfmt::skip]
const LAST: [&str; 14] = [
    "at", "size", "facing", "points", "leader", "units", "outcome", "setup", "rules", "terrain", "labels", "objectives",
    "sides", "commands",
];

/// The text, and where in it each table and key starts. Nulls are left out, and keep their places in lists.
#[derive(Default)]
pub struct Written {
    pub text: String,
    marks: Vec<(usize, Path)>,
}

impl Doc {
    pub fn file(&self) -> String {
        self.written().text
    }

    pub(crate) fn written(&self) -> Written {
        let mut written = Written::default();
        // So that no key starts where the file itself does.
        written.text.push_str("# A scenario for Linstock\n");
        written.section(&[], self.0.as_object().unwrap_or(&Map::new()));
        written
    }
}

fn ordered(path: &[Step], table: &Map<String, Value>) -> Vec<String> {
    let place = |key: &String| match FIRST.iter().position(|first| first == key) {
        _ if key == "briefing" && !path.is_empty() => FIRST.len(),
        Some(nth) => nth,
        None => FIRST.len() + LAST.iter().position(|last| last == key).map_or(0, |nth| nth + 1),
    };
    let mut keys: Vec<String> = table.iter().filter(|it| !it.1.is_null()).map(|it| it.0.clone()).collect();
    keys.sort_by_key(place);
    keys
}

fn spelt(key: &str) -> String {
    let bare = !key.is_empty() && key.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'-');
    if bare { key.to_owned() } else { Value::from(key).to_string().replace('\u{7f}', "\\u007F") }
}

fn tables(value: &Value) -> Option<impl Iterator<Item = (usize, &Map<String, Value>)>> {
    let items = value.as_array().filter(|items| items.iter().all(|it| it.is_object() || it.is_null()))?;
    let tables = items.iter().enumerate().filter_map(|(nth, item)| Some((nth, item.as_object()?)));
    items.iter().any(Value::is_object).then_some(tables)
}

/// Whether a key gets a heading of its own.
fn is_headed(path: &[Step], key: &str, value: &Value) -> bool {
    match (path, key) {
        ([], "setup") => value.is_object(),
        ([], "rules") => {
            value.as_object().is_some_and(|rules| !rules.is_empty() && rules.values().all(Value::is_object))
        }
        ([], "terrain" | "labels" | "objectives" | "sides") | ([_, Step::Nth(_)], "commands") => {
            tables(value).is_some()
        }
        _ => false,
    }
}

impl Written {
    /// The table or key that a byte of the text belongs to.
    pub fn path_at(&self, byte: usize) -> Path {
        self.marks[..self.marks.partition_point(|mark| mark.0 <= byte)]
            .last()
            .map(|mark| mark.1.clone())
            .unwrap_or_default()
    }

    pub fn line_of(&self, path: &[Step]) -> Option<usize> {
        let (start, _) = self.marks.iter().find(|mark| mark.1 == path)?;
        Some(self.text[..*start].matches('\n').count() + 1)
    }

    fn put(&mut self, path: &[Step], text: &str) {
        self.marks.push((self.text.len(), path.to_vec()));
        self.text += text;
    }

    fn section(&mut self, path: &[Step], table: &Map<String, Value>) {
        let (headed, plain): (Vec<_>, Vec<_>) =
            ordered(path, table).into_iter().partition(|key| is_headed(path, key, &table[key]));
        for key in plain {
            self.pair(path, &key, &table[&key]);
            self.text.push('\n');
        }
        for key in headed {
            let (value, own) = (&table[&key], to_key(path, &key));
            match value.as_object() {
                Some(rules) if key == "rules" => {
                    for (id, rule) in rules.iter().filter_map(|(id, rule)| Some((id, rule.as_object()?))) {
                        self.headed(&to_key(&own, id), &format!("rules.{}", spelt(id)), rule);
                    }
                }
                Some(table) => self.headed(&own, &key, table),
                None => {
                    let name = own
                        .iter()
                        .filter_map(|step| if let Step::Key(key) = step { Some(&**key) } else { None });
                    let heading = format!("{}]]\n", name.collect::<Vec<_>>().join("."));
                    for (nth, item) in tables(value).into_iter().flatten() {
                        self.text.push('\n');
                        self.put(&to_item(path, &key, nth), "[[");
                        self.put(&own, &heading);
                        self.section(&to_item(path, &key, nth), item);
                    }
                }
            }
        }
    }

    fn headed(&mut self, path: &[Step], name: &str, table: &Map<String, Value>) {
        self.text.push('\n');
        self.put(path, &format!("[{name}]\n"));
        self.section(path, table);
    }

    fn pair(&mut self, path: &[Step], key: &str, value: &Value) {
        let own = to_key(path, key);
        self.put(&own, &format!("{} = ", spelt(key)));
        let Some(rows) = tables(value) else { return self.value(&own, value) };
        self.text += "[\n";
        for (nth, _) in rows {
            self.text += "  ";
            self.value(&to_item(path, key, nth), &value[nth]);
            self.text += ",\n";
        }
        self.text += "]";
    }

    fn value(&mut self, path: &[Step], value: &Value) {
        match value {
            Value::Object(table) => {
                self.put(path, "{");
                for (nth, key) in ordered(path, table).iter().enumerate() {
                    self.text += if nth == 0 { " " } else { ", " };
                    self.pair(path, key, &table[key]);
                }
                self.text += " }";
            }
            Value::Array(items) => {
                self.text += "[";
                for (nth, item) in items.iter().filter(|item| !item.is_null()).enumerate() {
                    self.text += if nth == 0 { "" } else { ", " };
                    self.value(path, item);
                }
                self.text += "]";
            }
            Value::String(text) => self.text += &toml::Value::from(&**text).to_string(),
            Value::Number(number) => {
                self.text += &number
                    .as_f64()
                    .filter(|it| number.is_f64() && it.abs() < 1e15)
                    .map_or_else(|| number.to_string(), |it| it.to_string())
            }
            other => self.text += &other.to_string(),
        }
    }
}
