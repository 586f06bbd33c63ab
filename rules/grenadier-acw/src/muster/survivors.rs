//! What is left of a unit, in a scenario's keys.

use crate::battle::Field;
use crate::roster::Whereabouts;
use linstock_core::UnitId;
use linstock_core::form::{Answers, answers};
use serde_json::{Value, json};

impl Field {
    pub fn muster_out(&self, pieces: &[UnitId]) -> Option<Answers> {
        let (unit, arm) = (pieces[0], self.armies.arm(pieces[0]));
        // A general's entry stands for the ADCs as well.
        let own = &pieces[..if arm.is_unit() { pieces.len() } else { 1 }];
        let left = own.iter().filter(|&&piece| self.roster[piece].whereabouts != Whereabouts::Unused);
        let figures: u32 = left.map(|&piece| u32::from(self.roster[piece].figures)).sum();
        let keys = if arm.is_guns() {
            let models: Vec<_> = self.armies.troops(unit, &self.roster[unit]).battery.guns().collect();
            answers([("models", json!(models)), ("gun", Value::Null), ("guns", Value::Null)])
        } else if arm.is_unit() {
            // The limits on size are for invented forces, and not for worn ones.
            answers([("figures", figures.into()), ("men", Value::Null), ("setup.historical", true.into())])
        } else {
            Answers::new()
        };
        (figures > 0).then_some(keys)
    }
}
