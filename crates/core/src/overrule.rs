//! Overrides, as every rule set reads and logs them.

use crate::form::{Answers, Field, Filled, Form};
use crate::log::{Event, EventKind, Log};
use crate::{Pose, Refusal, UnitId, say};
use serde_json::Value;

/// A piece's override form, filled in.
pub struct Overruling {
    pub given: Filled,
    what: String,
}

impl Overruling {
    /// The form's defaults must be the piece's present state.
    pub fn read(form: &Form, values: &Answers, to: Option<Pose>) -> Result<Overruling, Refusal> {
        let given = form.fill(values).map_err(|problem| Refusal::malformed(problem.to_string()))?;
        let change = |field: &Field| {
            let value = given.get::<Value>(&field.name).filter(|value| *value != field.default)?;
            Some(format!("{} {value}", field.name).replace('"', ""))
        };
        let moved = to.map(|_| "moved".to_owned());
        let changes: Vec<String> = moved.into_iter().chain(form.fields.iter().filter_map(change)).collect();
        if changes.is_empty() {
            return Err(Refusal::malformed("That override changes nothing"));
        }
        Ok(Overruling { given, what: changes.join(", ") })
    }

    pub fn tell(self, unit: UnitId, path: Vec<Pose>, log: &mut Log) {
        let text = say!("Override for {}: {}", unit, self.what);
        log.tell(None, || Event::new(EventKind::Override, text).along(unit, path));
    }
}
