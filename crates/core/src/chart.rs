//! The tables in a rule that are too large for its text to spell out.

use toml::Value;

/// Whether a value is words that the rule's text leaves to a chart. Texts quote every plain number.
pub fn is_chart(value: &Value, text: &str) -> bool {
    let Value::Table(table) = value else { return false };
    fn has_words(value: &Value) -> bool {
        match value {
            Value::String(_) => true,
            Value::Table(table) => table.values().any(has_words),
            Value::Array(list) => list.iter().any(has_words),
            _ => false,
        }
    }
    let quoted = |value: &Value| match value {
        Value::Table(inner) => inner.values().all(|value| text.contains(&cell(value))),
        Value::Array(_) => text.contains(&cell(value)),
        _ => false,
    };
    has_words(value) && !table.values().all(quoted)
}

pub fn cell(value: &Value) -> String {
    match value {
        Value::String(words) => words.clone(),
        Value::Boolean(yes) => if *yes { "yes" } else { "no" }.to_owned(),
        Value::Float(number) => number.to_string(),
        Value::Array(list) => list.iter().map(cell).collect::<Vec<_>>().join(", "),
        Value::Table(table) => {
            table.iter().map(|(key, value)| format!("{key} {}", cell(value))).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}
