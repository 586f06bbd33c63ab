//! What is left of a unit, in a scenario's keys.

use crate::battle::Field;
use crate::recipe::ByStep;
use linstock_core::UnitId;
use linstock_core::form::{Answers, answers};
use serde_json::json;

impl Field {
    pub fn muster_out(&self, pieces: &[UnitId]) -> Option<Answers> {
        let (piece, values) = (&self.roster[pieces[0]], self.armies.profile(pieces[0]).troops.values);
        let left =
            |all: ByStep| all[usize::from(values.steps - piece.state.steps)..values.steps.into()].to_vec();
        match piece.state.steps {
            _ if piece.is_lost() || piece.replaced > 0 => None,
            steps if steps == values.steps => Some(Answers::new()),
            _ => Some(answers([("cc", json!(left(values.cc))), ("fp", json!(values.fp.map(left)))])),
        }
    }
}
