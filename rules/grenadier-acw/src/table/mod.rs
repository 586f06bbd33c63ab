//! The battle as a player meets it: what is shown, what is asked, and what a move would come to.

mod cards;
mod choices;
mod decision;
mod deploy;
mod drags;
pub mod drill;
mod forecast;
mod inspect;
mod mend;
mod preview;
mod view;

use crate::battle::Field;
use crate::roster::Whereabouts;
use linstock_core::view::{Remark, Tone};
use linstock_core::{Halt, RuleId, Text, UnitId};

impl Field {
    /// Every piece but the spares that are not in play.
    pub fn known(&self) -> impl Iterator<Item = UnitId> + '_ {
        UnitId::all(self.roster.pieces.len())
            .filter(|&unit| self.roster[unit].whereabouts != Whereabouts::Unused)
    }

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
