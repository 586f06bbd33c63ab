//! What the computer's generals need to know of this game.

use crate::battle::Field;
use linstock_core::action::Action;
use linstock_core::contract::{General, Scope};
use linstock_core::dice::Seeded;

pub fn advise(field: &Field, scope: &Scope, _: General, _: &mut Seeded) -> Vec<Action> {
    field.decide(scope).into_iter().flat_map(|decision| decision.suggestions).take(1).collect()
}
