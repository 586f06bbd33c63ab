//! How a general fights under these rules.

mod answers;
mod orders;
mod wagers;
mod worth;

pub use wagers::Wagers;

use crate::battle::Field;
use crate::roster::Choice;
use linstock_core::Side;
use linstock_core::action::Action;
use linstock_core::contract::{General, Scope};
use linstock_core::plans::{Intention, Outlook, Plans, School};
use linstock_general::blind;
use orders::Orders;

pub const SCHOOL: School = School { foresight: 110, ..School::USUAL };

pub fn advise(field: &Field, scope: &Scope, general: General, plans: &Plans) -> Vec<Action> {
    let Some(choice) = field.owed_by(scope.side) else { return Vec::new() };
    let Some(mut orders) = Orders::new(field, scope, plans) else { return blind(field, scope) };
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

pub fn intentions(field: &Field, scope: &Scope, plans: &Plans) -> Vec<Intention> {
    let doctrine = Orders::new(field, scope, plans);
    doctrine.map(|mut doctrine| linstock_general::intentions(&mut doctrine, scope.side)).unwrap_or_default()
}

pub fn outlook(field: &Field, side: Side) -> Outlook {
    let (scope, plans) = (Scope::whole(side), Plans::default());
    let doctrine = Orders::new(field, &scope, &plans);
    doctrine.map(|mut doctrine| linstock_general::outlook(&mut doctrine, side)).unwrap_or_default()
}
