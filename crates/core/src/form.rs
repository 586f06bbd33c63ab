//! Typed fields for a person to fill: a reaction, a procedure's situation, an umpire's question.

use crate::{Point, Problem, UnitId, Units};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::BTreeMap;
use ts_rs::TS;

/// Values by field name. A field that is left out takes its default.
pub type Answers = BTreeMap<String, Value>;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Form {
    pub title: String,
    pub rule: Option<String>,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Field {
    pub name: String,
    pub label: String,
    pub default: Value,
    pub kind: FieldKind,
    /// The last answer to it is a better guess than its default.
    #[serde(skip)]
    pub lasting: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum FieldKind {
    Number {
        min: f64,
        max: f64,
        whole: bool,
        inches: bool,
    },
    Flag,
    Choice {
        options: Vec<Pick>,
    },
    /// Any of them, or none.
    Several {
        options: Vec<Pick>,
    },
    Unit {
        among: Vec<UnitId>,
        /// It may be null.
        optional: bool,
    },
    Units {
        among: Vec<UnitId>,
    },
    Point,
    /// Any number of rows of the same fields.
    Rows {
        fields: Vec<Field>,
        budget: Option<Budget>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Pick {
    pub value: String,
    pub label: String,
}

/// The most that one number field may add up to over all rows.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Budget {
    pub field: String,
    pub total: f64,
}

impl Field {
    pub fn new(name: &str, label: impl Into<String>, default: impl Into<Value>, kind: FieldKind) -> Field {
        Field { name: name.to_owned(), label: label.into(), default: default.into(), kind, lasting: false }
    }

    pub fn whole(name: &str, label: impl Into<String>, default: i32, min: i32, max: i32) -> Field {
        let kind = FieldKind::Number { min: min.into(), max: max.into(), whole: true, inches: false };
        Field::new(name, label, default, kind)
    }

    pub fn inches(name: &str, label: impl Into<String>, default: f64, max: f64) -> Field {
        Field::new(name, label, default, FieldKind::Number { min: 0.0, max, whole: false, inches: true })
    }

    pub fn flag(name: &str, label: impl Into<String>, default: bool) -> Field {
        Field::new(name, label, default, FieldKind::Flag)
    }

    /// One of several `(value, label)` pairs; the first is the default.
    pub fn choice<V: Into<String>, L: Into<String>>(
        name: &str,
        label: impl Into<String>,
        options: impl IntoIterator<Item = (V, L)>,
    ) -> Field {
        let options = picks(options);
        let default = options.first().map(|pick| pick.value.clone());
        Field::new(name, label, default, FieldKind::Choice { options })
    }

    pub fn several<V: Into<String>, L: Into<String>>(
        name: &str,
        label: impl Into<String>,
        options: impl IntoIterator<Item = (V, L)>,
    ) -> Field {
        Field::new(name, label, Value::Array(Vec::new()), FieldKind::Several { options: picks(options) })
    }

    pub fn rows(name: &str, label: impl Into<String>, fields: Vec<Field>) -> Field {
        Field::new(name, label, Value::Array(Vec::new()), FieldKind::Rows { fields, budget: None })
    }

    /// One of several words that are their own labels.
    pub fn word(name: &str, label: impl Into<String>, words: &[&str]) -> Field {
        Field::choice(name, label, words.iter().map(|&word| (word, word.replace('-', " "))))
    }

    pub fn unit(name: &str, label: impl Into<String>, among: &[UnitId]) -> Field {
        Field::new(
            name,
            label,
            among.first().map(|unit| unit.0),
            FieldKind::Unit { among: among.to_vec(), optional: false },
        )
    }

    pub fn unit_or_none(name: &str, label: impl Into<String>, among: &[UnitId]) -> Field {
        Field::new(name, label, Value::Null, FieldKind::Unit { among: among.to_vec(), optional: true })
    }

    pub fn units(name: &str, label: impl Into<String>, among: &[UnitId]) -> Field {
        Field::new(name, label, Value::Array(Vec::new()), FieldKind::Units { among: among.to_vec() })
    }

    pub fn or(self, default: impl Into<Value>) -> Field {
        Field { default: default.into(), ..self }
    }

    pub fn lasting(self) -> Field {
        Field { lasting: true, ..self }
    }

    /// What may be given, in words.
    pub fn wanted(&self) -> String {
        let ids =
            |among: &[UnitId]| among.iter().map(|unit| unit.0.to_string()).collect::<Vec<_>>().join(", ");
        let words = |options: &[Pick]| options.iter().map(|pick| &*pick.value).collect::<Vec<_>>().join(", ");
        match &self.kind {
            FieldKind::Number { min, max, whole: true, .. } => format!("a whole number from {min} to {max}"),
            FieldKind::Number { min, max, .. } => format!("a number from {min} to {max}"),
            FieldKind::Flag => "true or false".to_owned(),
            FieldKind::Choice { options } => format!("one of: {}", words(options)),
            FieldKind::Several { options } => format!("a list from: {}", words(options)),
            FieldKind::Unit { among, .. } => format!("one of the units {}", ids(among)),
            FieldKind::Units { among } => format!("a list of units from {}", ids(among)),
            FieldKind::Point => "a point, [x, y]".to_owned(),
            FieldKind::Rows { budget: Some(Budget { field, total }), .. } => {
                format!("a list of rows whose `{field}` adds up to {total} at most")
            }
            FieldKind::Rows { .. } => "a list of rows".to_owned(),
        }
    }

    /// Checks a value. Numbers and flags may come as text, as they do from a command line.
    pub fn accept(&self, given: &Value) -> Result<Value, Problem> {
        let wrong =
            || Problem::new(format!("`{}` cannot be {given}", self.name), format!("give {}", self.wanted()));
        let listed = |value: &Value, among: &[UnitId]| among.iter().any(|unit| *value == unit.0);
        let accepted = match &self.kind {
            FieldKind::Number { min, max, whole, .. } => given
                .as_f64()
                .or_else(|| given.as_str()?.trim().parse().ok())
                .filter(|number| (min..=max).contains(&number) && (!whole || number.fract() == 0.0))
                .map(|number| if *whole { Value::from(number as i64) } else { Value::from(number) }),
            FieldKind::Flag => match given.as_str().map(str::to_lowercase).as_deref() {
                Some("true" | "yes" | "on") => Some(true.into()),
                Some("false" | "no" | "off") => Some(false.into()),
                _ => given.as_bool().map(Value::from),
            },
            FieldKind::Choice { options } => {
                options.iter().any(|pick| *given == *pick.value).then(|| given.clone())
            }
            FieldKind::Several { options } => given
                .as_array()
                .filter(|words| words.iter().all(|word| options.iter().any(|pick| *word == *pick.value)))
                .map(|_| given.clone()),
            FieldKind::Unit { optional: true, .. } if given.is_null() => Some(Value::Null),
            FieldKind::Unit { among, .. } => listed(given, among).then(|| given.clone()),
            FieldKind::Units { among } => given
                .as_array()
                .filter(|units| {
                    (0..units.len())
                        .all(|nth| listed(&units[nth], among) && !units[..nth].contains(&units[nth]))
                })
                .map(|_| given.clone()),
            FieldKind::Point => serde_json::from_value::<Point>(given.clone()).ok().map(|_| given.clone()),
            FieldKind::Rows { fields, budget } => {
                let rows: Vec<Answers> = serde_json::from_value(given.clone()).map_err(|_| wrong())?;
                let rows = rows.iter().map(|row| fill(fields, row)).collect::<Result<Vec<_>, _>>()?;
                let spent = |budget: &Budget| rows.iter().map(|row| row.number(&budget.field)).sum::<f64>();
                let afforded = budget.as_ref().is_none_or(|budget| spent(budget) <= budget.total);
                afforded.then(|| rows.into_iter().map(|row| Value::from_iter(row.0)).collect())
            }
        };
        accepted.ok_or_else(wrong)
    }
}

fn picks<V: Into<String>, L: Into<String>>(options: impl IntoIterator<Item = (V, L)>) -> Vec<Pick> {
    options.into_iter().map(|(value, label)| Pick { value: value.into(), label: label.into() }).collect()
}

impl Form {
    pub fn new(title: impl Into<String>, fields: Vec<Field>) -> Form {
        Form { title: title.into(), rule: None, fields }
    }

    pub fn fill(&self, answers: &Answers) -> Result<Filled, Problem> {
        fill(&self.fields, answers)
    }
}

fn fill(fields: &[Field], answers: &Answers) -> Result<Filled, Problem> {
    if let Some(stray) = answers.keys().find(|name| fields.iter().all(|field| field.name != **name)) {
        return Err(Problem::unknown("key", stray, fields.iter().map(|field| field.name.as_str())));
    }
    let values = fields.iter().map(|field| {
        let value = answers
            .get(&field.name)
            .map_or_else(|| Ok(field.default.clone()), |given| field.accept(given))?;
        Ok((field.name.clone(), value))
    });
    values.collect::<Result<_, _>>().map(Filled)
}

/// A form's answers, checked and with every default in place. A name that the form lacks reads as nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Filled(Answers);

impl Filled {
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.0.get(name)?).ok()
    }

    pub fn number(&self, name: &str) -> f64 {
        self.get(name).unwrap_or_default()
    }

    pub fn flag(&self, name: &str) -> bool {
        self.get(name).unwrap_or_default()
    }

    pub fn word(&self, name: &str) -> &str {
        self.0.get(name).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn units(&self, name: &str) -> Units {
        self.get(name).unwrap_or_default()
    }

    pub fn rows(&self, name: &str) -> Vec<Filled> {
        self.get::<Vec<Answers>>(name).unwrap_or_default().into_iter().map(Filled).collect()
    }
}

impl From<Filled> for Answers {
    fn from(filled: Filled) -> Answers {
        filled.0
    }
}

/// Answers from `(name, value)` pairs.
pub fn answers<const N: usize>(pairs: [(&str, Value); N]) -> Answers {
    pairs.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}
