//! The battle as a player meets it: what is shown, what is asked, and what a move would come to.

mod cards;
mod choices;
mod covert;
mod decision;
pub mod drill;
mod forecast;
mod inspect;
mod mend;
mod preview;
mod view;

use crate::battle::Field;
use linstock_core::view::{Remark, Tone};
use linstock_core::{RuleId, Text};

impl Field {
    fn words(&self, text: Text) -> String {
        text.words(Some(&self.armies.scenario))
    }

    fn remark(&self, tone: Tone, rule: RuleId, text: Text) -> Remark {
        Remark::new(tone, rule, self.words(text))
    }
}
