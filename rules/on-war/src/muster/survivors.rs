//! What is left of a unit, in a scenario's keys.

use crate::battle::Field;
use linstock_core::UnitId;
use linstock_core::form::{Answers, answers};
use serde_json::Value;

impl Field {
    pub fn muster_out(&self, pieces: &[UnitId]) -> Option<Answers> {
        let (unit, piece) = (pieces[0], &self.roster[pieces[0]]);
        if self.armies.is_commander(unit) {
            return (!piece.is_lost()).then(Answers::new);
        }
        let mut keys = answers([("stands", piece.stands.into())]);
        let gone = ["men", "guns", "size"].into_iter().chain(piece.detached.then_some("attached-to"));
        keys.extend(gone.map(|key| (key.to_owned(), Value::Null)));
        (!piece.is_lost()).then_some(keys)
    }
}
