//! What the umpire said last time, offered again.

use super::said::{Said, among};
use crate::game::Game;
use linstock_core::UnitId;
use linstock_core::action::Action;
use linstock_core::form::{Answers, Field, FieldKind, Form};
use serde_json::Value;

/// An earlier value, less any piece that the field no longer offers.
fn fitted(field: &Field, value: &Value) -> Option<Value> {
    let kept = match (&field.kind, value.as_array()) {
        (FieldKind::Units { .. } | FieldKind::Rows { .. }, Some(items)) => items
            .iter()
            .filter(|&item| field.accept(&Value::from(vec![item.clone()])).is_ok())
            .cloned()
            .collect(),
        _ => value.clone(),
    };
    field.accept(&kept).ok()
}

/// The same for a whole answer. `None` if it no longer answers the form.
pub fn refitted(form: &Form, values: &Answers) -> Option<Answers> {
    let given = form.fields.iter().filter_map(|field| Some((field, values.get(&field.name)?)));
    given.map(|(field, value)| Some((field.name.clone(), fitted(field, value)?))).collect()
}

/// The form, with these for its defaults.
pub fn showing(form: &Form, values: &Answers) -> Form {
    let mut form = form.clone();
    for field in &mut form.fields {
        if let Some(value) = values.get(&field.name).and_then(|value| fitted(field, value)) {
            field.default = value;
        }
    }
    form
}

impl Game {
    /// The last answers to a question, for those of its fields that are likely to be the same again.
    pub(super) fn last_answers(&self, form: &Form) -> Answers {
        let mut earlier = self.all_said().filter_map(|said| match said {
            Said::Answer { question, among, values, .. } if *question == form.title => Some((among, values)),
            _ => None,
        });
        let lasting = || form.fields.iter().filter(|field| field.lasting);
        let (mut open, Some(field)) = (among(form), lasting().next()) else { return Answers::new() };
        if open.is_empty() {
            let last = earlier.next().map(|(_, values)| values);
            return lasting()
                .filter_map(|field| Some((field.name.clone(), last?.get(&field.name)?.clone())))
                .collect();
        }
        // The same question is put about other pieces, so each piece has its own last answer.
        let units = |value: Option<&Value>| -> Vec<UnitId> {
            value.and_then(|value| serde_json::from_value(value.clone()).ok()).unwrap_or_default()
        };
        let mut picked = Vec::new();
        for (among, values) in earlier {
            picked.extend(units(values.get(&field.name)).into_iter().filter(|unit| open.contains(unit)));
            open.retain(|unit| !among.contains(unit));
        }
        picked.extend(units(Some(&field.default)).into_iter().filter(|unit| open.contains(unit)));
        Answers::from([(field.name.clone(), picked.iter().map(|unit| unit.0).collect())])
    }

    pub(super) fn last_target(&self, unit: UnitId) -> Option<UnitId> {
        self.all_said().find_map(|said| match said {
            Said::Order { action, .. } if action.actors().contains(&unit) => target_of(action),
            _ => None,
        })
    }
}

pub fn target_of(action: &Action) -> Option<UnitId> {
    action.names().get(action.actors().len()).copied()
}
