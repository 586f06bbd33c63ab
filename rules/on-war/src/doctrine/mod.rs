//! How a general fights under these rules.

use crate::battle::Field;
use linstock_core::action::Action;
use linstock_core::contract::{General, Scope};
use linstock_core::dice::Seeded;

pub fn advise(field: &Field, scope: &Scope, _: General, whim: &mut Seeded) -> Vec<Action> {
    let suggestions = field.decide(scope).map(|decision| decision.suggestions).unwrap_or_default();
    let pick = whim.below(suggestions.len().saturating_sub(1));
    suggestions.into_iter().skip(pick).take(1).collect()
}
