//! What is left of a unit, in a scenario's keys.

use crate::battle::Field;
use crate::roster::Whereabouts;
use crate::scale::Scale;
use linstock_core::UnitId;
use linstock_core::form::{Answers, answers};
use serde_json::Value;

impl Field {
    pub fn muster_out(&self, pieces: &[UnitId]) -> Option<Answers> {
        let (first, laws) = (pieces[0], &self.armies.laws);
        if self.armies.is_commander(first) {
            let piece = &self.roster[first];
            return (piece.whereabouts != Whereabouts::Lost && !piece.successor).then(Answers::new);
        }
        let is_gun = |unit: UnitId| self.armies.profile(unit).troops.is_gun();
        let left = || pieces.iter().copied().filter(|&unit| self.roster[unit].strength > 0);
        let own = left().filter(|&unit| is_gun(unit) == is_gun(first));
        let strength: f64 = own.map(|unit| f64::from(self.roster[unit].strength)).sum();
        let (heads, each) =
            if is_gun(first) { ("guns", laws.figures.guns) } else { ("men", laws.figures.men) };
        let mut keys =
            answers([("strength", Value::Null), (heads, ((strength * each).ceil() as u32).into())]);
        if !left().any(is_gun) {
            keys.insert("battalion-guns".to_owned(), Value::Null);
        }
        let dedicated = &laws.book.art_dedicated;
        let each = if laws.scale == Scale::Regiment { dedicated.regiment } else { dedicated.battalion };
        let served = left().filter(|&unit| self.roster[unit].dedicated_guns).count();
        keys.insert("dedicated-guns".to_owned(), (served > 0).then(|| served * usize::from(each)).into());
        (strength > 0.0).then_some(keys)
    }
}
