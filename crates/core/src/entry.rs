//! Reads TOML one key at a time, so that the engine and a rule set can share a table and every
//! fault still has its line.

use crate::form::Answers;
use crate::margin::{Counsel, Jottings, KeyKind, Margin, Note};
use crate::problem::Place;
use crate::{Problem, RuleId, Source, probe};
use serde::de::DeserializeOwned;
use std::ops::RangeInclusive;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Value};

const FILE_LIMIT: usize = 10_000_000;
const DEPTH_LIMIT: usize = 64;

/// A TOML table whose keys are taken out as they are read. [`finish`](Entry::finish) refuses the rest.
#[derive(Clone, Debug)]
pub struct Entry {
    pub place: Place,
    items: Vec<Item>,
    known: Vec<String>,
    margin: Margin,
}

#[derive(Clone, Debug)]
struct Item {
    key: String,
    place: Place,
    node: Option<Node>,
}

#[derive(Clone, Debug)]
enum Node {
    Value(Value),
    Table(Entry),
    Tables(Vec<Entry>),
}

impl Entry {
    pub fn parse(source: &Source) -> Result<Entry, Problem> {
        Entry::parse_noting(source, &Margin::default())
    }

    pub fn parse_noting(source: &Source, margin: &Margin) -> Result<Entry, Problem> {
        let whole = Place { source: source.clone(), span: 0..0 };
        if source.text.len() > FILE_LIMIT {
            return Err(whole.problem("the file is over the limit of 10 MB", "make it smaller"));
        }
        let table = DeTable::parse(&source.text).map_err(|error| {
            let place = Place { span: error.span().unwrap_or(0..0), ..whole.clone() };
            if error.message().contains("recursion") {
                return place.problem("this is nested past the limit of 64 deep", "flatten it");
            }
            place.problem(format!("not valid TOML: {}", error.message()), syntax_cure(&place))
        })?;
        Entry::from_table(table.into_inner(), whole, 0, margin)
    }

    fn from_table(table: DeTable, place: Place, depth: usize, margin: &Margin) -> Result<Entry, Problem> {
        let mut items = Vec::with_capacity(table.len());
        for (key, value) in table {
            let here = Place { span: key.span(), ..place.clone() };
            let node = Some(Node::new(value, &here, depth + 1, margin)?);
            items.push(Item { key: key.into_inner().into_owned(), place: here, node });
        }
        Ok(Entry { place, items, known: Vec::new(), margin: margin.clone() })
    }

    /// The keys that nobody has taken yet, in the file's order.
    pub fn keys(&self) -> Vec<String> {
        self.items.iter().filter(|item| item.node.is_some()).map(|item| item.key.clone()).collect()
    }

    /// Where a key is, or else where the table is.
    pub fn place_of(&self, key: &str) -> &Place {
        self.items.iter().find(|item| item.key == key).map_or(&self.place, |item| &item.place)
    }

    pub fn problem(&self, key: &str, fault: impl Into<String>, cure: impl Into<String>) -> Problem {
        self.place_of(key).problem(fault, cure)
    }

    fn take(&mut self, key: &str) -> Option<Node> {
        self.known.push(key.to_owned());
        self.items.iter_mut().find(|item| item.key == key)?.node.take()
    }

    pub fn get<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>, Problem> {
        self.jot(|page| page.ask(key, probe::kind_of::<T>()));
        let Some(node) = self.take(key) else { return Ok(None) };
        node.into_value()
            .try_into()
            .map(Some)
            .map_err(|error: toml::de::Error| misfit(key, error.message()).at(self.place_of(key)))
    }

    pub fn need<T: DeserializeOwned>(&mut self, key: &str) -> Result<T, Problem> {
        self.get(key)?.ok_or_else(|| self.missing(key))
    }

    pub fn flag(&mut self, key: &str) -> Result<bool, Problem> {
        Ok(self.get(key)?.unwrap_or(false))
    }

    /// A number that must lie in a range. NaN lies in none.
    pub fn within<T>(&mut self, key: &str, range: RangeInclusive<T>) -> Result<Option<T>, Problem>
    where
        T: DeserializeOwned + PartialOrd + std::fmt::Display,
    {
        let cure = format!("give a number from {} to {}, the limit", range.start(), range.end());
        let given = self.get::<T>(key);
        self.jot(|page| {
            let [min, max] = [range.start(), range.end()].map(|end| end.to_string().parse().ok());
            let whole = matches!(probe::kind_of::<T>(), KeyKind::Number { whole: true, .. });
            page.ask(key, KeyKind::Number { min, max, whole });
        });
        match given {
            Ok(Some(number)) if !range.contains(&number) => {
                Err(self.problem(key, format!("`{key}` cannot be {number}"), cure))
            }
            other => other.map_err(|problem| Problem { cure, ..problem }),
        }
    }

    /// Text that the caller will look for among these words.
    pub fn word<'a>(
        &mut self,
        key: &str,
        options: impl IntoIterator<Item = &'a str>,
    ) -> Result<Option<String>, Problem> {
        let given = self.get(key);
        self.jot(|page| {
            page.ask(key, KeyKind::Word { options: options.into_iter().map(str::to_owned).collect() })
        });
        given
    }

    /// Blames a misspelling of the key if there is one, since that is the likelier slip.
    pub fn missing(&self, key: &str) -> Problem {
        match self.keys().iter().find(|other| strsim::damerau_levenshtein(other, key) <= (key.len() + 1) / 4)
        {
            Some(slip) => {
                self.problem(slip, format!("unknown key `{slip}`"), format!("did you mean `{key}`?"))
            }
            None => self.place.problem(format!("`{key}` is missing"), format!("add `{key} = ...` here")),
        }
    }

    /// A table within this one; an empty one if there is none.
    pub fn table(&mut self, key: &str) -> Result<Entry, Problem> {
        match self.take(key) {
            Some(Node::Table(entry)) => Ok(entry),
            None => Ok(Entry {
                place: self.place.clone(),
                items: Vec::new(),
                known: Vec::new(),
                margin: Margin::default(),
            }),
            Some(_) => Err(self.problem(
                key,
                format!("`{key}` must be a table"),
                format!("write `{key} = {{ ... }}`"),
            )),
        }
    }

    pub fn tables(&mut self, key: &str) -> Result<Vec<Entry>, Problem> {
        match self.take(key) {
            Some(Node::Tables(entries)) => Ok(entries),
            Some(Node::Value(Value::Array(values))) if values.is_empty() => Ok(Vec::new()),
            None => Ok(Vec::new()),
            Some(_) => Err(self.problem(
                key,
                format!("`{key}` must be a list of tables"),
                format!("head each one with double brackets, or write `{key} = [{{ ... }}]`"),
            )),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Refuses any key that nobody asked for.
    pub fn finish(&self) -> Result<(), Problem> {
        match self.items.iter().find(|item| item.node.is_some()) {
            Some(item) => {
                Err(Problem::unknown("key", &item.key, self.known.iter().map(String::as_str)).at(&item.place))
            }
            None => Ok(()),
        }
    }
}

/// What a rule set says of a table as it reads it, for whoever is writing the scenario.
impl Entry {
    pub(crate) fn jot(&self, write: impl FnOnce(&mut Jottings)) {
        self.margin.jot(self.place.span.start, write);
    }

    pub fn note(&self, rule: RuleId, text: impl FnOnce() -> String) {
        self.jot(|page| page.working.push(Note { text: text(), rule: rule.as_str().to_owned() }));
    }

    pub fn tally(&self, label: &'static str, amount: impl Into<f64>) {
        self.jot(|page| page.tallies.push((label, amount.into())));
    }

    pub fn counsel(&self, rule: RuleId, text: String, setup: Answers) {
        self.jot(|page| page.counsel.push(Counsel { text, rule: rule.as_str().to_owned(), setup }));
    }
}

impl Node {
    fn new(value: Spanned<DeValue>, key: &Place, depth: usize, margin: &Margin) -> Result<Node, Problem> {
        if depth + nesting(value.get_ref()) > DEPTH_LIMIT {
            return Err(key.problem("this is nested past the limit of 64 deep", "flatten it"));
        }
        let place = |span| Place { span, ..key.clone() };
        let span = value.span();
        match value.into_inner() {
            DeValue::Table(table) => Entry::from_table(table, place(span), depth, margin).map(Node::Table),
            DeValue::Array(list) if !list.is_empty() && list.iter().all(|item| item.get_ref().is_table()) => {
                let entries = list.into_iter().filter_map(|item| match (item.span(), item.into_inner()) {
                    (span, DeValue::Table(table)) => {
                        Some(Entry::from_table(table, place(span), depth + 1, margin))
                    }
                    _ => None,
                });
                entries.collect::<Result<_, _>>().map(Node::Tables)
            }
            other => serde::Deserialize::deserialize(ValueDeserializer::from(Spanned::new(span, other)))
                .map(Node::Value)
                .map_err(|error: toml::de::Error| {
                    key.problem(error.message(), "write a smaller or simpler value")
                }),
        }
    }

    fn into_value(self) -> Value {
        let table = |entry: Entry| {
            let pairs = entry.items.into_iter().filter_map(|item| Some((item.key, item.node?.into_value())));
            Value::Table(pairs.collect())
        };
        match self {
            Node::Value(value) => value,
            Node::Table(entry) => table(entry),
            Node::Tables(entries) => Value::Array(entries.into_iter().map(table).collect()),
        }
    }
}

fn nesting(value: &DeValue) -> usize {
    match value {
        DeValue::Array(list) => 1 + list.iter().map(|item| nesting(item.get_ref())).max().unwrap_or(0),
        _ => 0,
    }
}

fn syntax_cure(place: &Place) -> &'static str {
    let line = place.source.text.lines().nth(place.line() - 1).unwrap_or_default();
    if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes (\"), not curly ones"
    } else if line.contains(|letter: char| letter.is_whitespace() && !letter.is_ascii()) {
        "this line has a no-break space, as text from a web page may; type an ordinary one"
    } else if line.starts_with("```") {
        "remove the ``` lines that were copied with the text"
    } else {
        "check the quotes, commas and brackets on this line and the one before"
    }
}

/// Puts serde's complaint about a value into a player's words.
pub fn misfit(key: &str, complaint: &str) -> Problem {
    let complaint = complaint.trim();
    if let Some(rest) = complaint.strip_prefix("unknown variant ") {
        let mut quoted = rest.split('`').skip(1).step_by(2);
        return Problem::unknown(key, quoted.next().unwrap_or_default(), quoted);
    }
    let Some((found, wanted)) = complaint.rsplit_once(", expected ") else {
        return Problem::new(format!("`{key}` is wrong: {complaint}"), "correct the value");
    };
    if let Some(length) = found.strip_prefix("invalid length ") {
        let cure = match wanted.strip_prefix("an array of length ") {
            Some(length) => format!("give a list of {length}"),
            None => format!("give {}", wanted.replace("elements in array", "entries")),
        };
        return Problem::new(format!("`{key}` cannot have a list of {length}"), cure);
    }
    let found = found.trim_start_matches("invalid type: ").trim_start_matches("invalid value: ");
    let wanted = match wanted {
        "u8" => "a whole number from 0 to 255",
        "a nonzero u8" => "a whole number from 1 to 255",
        "i8" => "a whole number from -128 to 127",
        "a nonzero u16" => "a whole number from 1 to 65535",
        "u16" => "a whole number from 0 to 65535, without quotes",
        "u32" | "u64" => "a whole number that is not negative, without quotes",
        "f64" => "a number, without quotes",
        "a boolean" => "true or false, without quotes",
        "a string" | "string or table" | "string or map" => "text in quotes",
        "a sequence" => "a list in square brackets",
        other => other,
    };
    Problem::new(format!("`{key}` cannot be {found}"), format!("give {wanted}"))
}
