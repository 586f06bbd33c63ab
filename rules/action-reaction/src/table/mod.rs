//! The battle as a player meets it: what is shown, what is asked, and what an order would come to.

mod cards;
mod choices;
mod decision;
pub mod drill;
pub mod forecast;
mod inspect;
mod mend;
mod preview;
mod tokens;
mod view;

use crate::battle::Field;
use linstock_core::view::{Remark, Tone};
use linstock_core::{Asked, RuleId, Text, UnitId};

impl Field {
    pub fn name(&self, unit: UnitId) -> &str {
        &self.armies.scenario.unit(unit).name
    }

    pub fn words(&self, text: &Text) -> String {
        text.words(Some(&self.armies.scenario))
    }

    fn remark(&self, tone: Tone, rule: RuleId, text: &Text) -> Remark {
        Remark::new(tone, rule, self.words(text))
    }

    /// Why the rules forbid something, if they do.
    fn objection<T>(&self, tried: Asked<T>) -> Option<Remark> {
        Remark::objection(tried.err()?, &self.armies.scenario)
    }
}
