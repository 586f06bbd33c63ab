//! How a general fights under these rules.

mod answers;
mod orders;
mod wagers;
mod worth;

pub use wagers::Wagers;

use crate::battle::Field;
use crate::roster::Choice;
use linstock_core::action::Action;
use linstock_core::contract::{General, Scope};
use linstock_general::blind;
use orders::Orders;

pub fn advise(field: &Field, scope: &Scope, general: General) -> Vec<Action> {
    let Some(choice) = field.owed_by(scope.side) else { return Vec::new() };
    let Some(mut orders) = Orders::new(field, scope) else { return blind(field, scope) };
    match choice {
        Choice::Deploy(_) => vec![Action::Done],
        Choice::Move => {
            linstock_general::manoeuvre(&mut orders, scope.side, general);
            orders.trial.finish()
        }
        Choice::Combat => vec![orders.next_combat(general)],
        _ => vec![orders.answer(choice, general)],
    }
}
