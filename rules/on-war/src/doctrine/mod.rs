//! How a general fights under these rules.

mod combat;
mod errands;
mod orders;
mod worth;

pub use worth::Wagers;

use crate::battle::Field;
use crate::roster::Choice;
use crate::turn::deploy::STARTS;
use linstock_core::Side;
use linstock_core::action::Action;
use linstock_core::contract::{General, Scope};
use linstock_core::form::answers;
use linstock_core::plans::{Intention, Outlook, Plans, School};
use linstock_general::{blind, manoeuvre};
use orders::Orders;

pub const SCHOOL: School = School { foresight: 110, ..School::USUAL };

pub fn advise(field: &Field, scope: &Scope, general: General, plans: &Plans) -> Vec<Action> {
    let Ok(choice) = field.owed(scope.side) else { return Vec::new() };
    if field.table.map.is_none() {
        return blind(field, scope);
    }
    let mut orders = Orders::new(field, scope, plans);
    vec![match choice {
        Choice::Deploy(_) => Action::Done,
        Choice::Forward(_) => {
            orders.lay_ambush(general);
            return orders.trial.finish();
        }
        Choice::Move => {
            orders.run_errands(general);
            manoeuvre(&mut orders, scope.side, general);
            return orders.trial.finish();
        }
        // Whoever goes second has the last word at the objectives.
        Choice::FirstTurn(_) => Action::Answer { values: answers([(STARTS, "they".into())]) },
        Choice::Shoot => orders.next_shot(general),
        Choice::Assault => orders.next_assault(orders.own(), general),
        Choice::Breakthrough(winner) => orders.next_assault(orders.own().filter(|&it| it == winner), general),
        Choice::Square(charge) => orders.receive(charge, general),
    }]
}

pub fn intentions(field: &Field, scope: &Scope, plans: &Plans) -> Vec<Intention> {
    let doctrine = field.table.map.is_some().then(|| Orders::new(field, scope, plans));
    doctrine.map(|mut doctrine| linstock_general::intentions(&mut doctrine, scope.side)).unwrap_or_default()
}

pub fn outlook(field: &Field, side: Side) -> Outlook {
    let (scope, plans) = (Scope::whole(side), Plans::default());
    let doctrine = field.table.map.is_some().then(|| Orders::new(field, &scope, &plans));
    doctrine.map(|mut doctrine| linstock_general::outlook(&mut doctrine, side)).unwrap_or_default()
}
