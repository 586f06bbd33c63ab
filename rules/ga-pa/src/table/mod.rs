//! The battle as a player meets it: what is shown, what is asked, and what an order would come to.

mod cards;
pub mod choices;
mod decision;
pub mod drill;
mod forecast;
mod inspect;
mod mend;
mod preview;
mod view;

use crate::battle::Field;
use linstock_core::view::{Remark, Tone};
use linstock_core::{Halt, RuleId, Text};

impl Field {
    fn words(&self, text: Text) -> String {
        text.words(Some(&self.armies.scenario))
    }

    fn remark(&self, tone: Tone, rule: RuleId, text: Text) -> Remark {
        Remark::new(tone, rule, self.words(text))
    }

    fn objection(&self, halt: Halt) -> Option<Remark> {
        Remark::objection(halt, &self.armies.scenario)
    }
}
