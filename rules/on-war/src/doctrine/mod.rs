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
use linstock_core::contract::{Counsel, General, Scope};
use linstock_core::form::answers;
use linstock_core::plans::{Intention, Outlook, Plans, School};
use linstock_general::{blind, manoeuvre};
use orders::Orders;

impl Counsel for Field {
    fn advise(&self, scope: &Scope, general: General, plans: &Plans) -> Vec<Action> {
        let Ok(choice) = self.owed(scope.side) else { return Vec::new() };
        if self.table.map.is_none() {
            return blind(self, scope);
        }
        let mut orders = Orders::new(self, scope, plans);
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
            Choice::Breakthrough(winner) => {
                orders.next_assault(orders.own().filter(|&it| it == winner), general)
            }
            Choice::Square(charge) => orders.receive(charge, general),
        }]
    }

    fn intentions(&self, scope: &Scope, plans: &Plans) -> Vec<Intention> {
        linstock_general::intentions(
            self.table.map.is_some().then(|| Orders::new(self, scope, plans)),
            scope.side,
        )
    }

    fn outlook(&self, side: Side) -> Outlook {
        let (scope, plans) = (Scope::whole(side), Plans::default());
        linstock_general::outlook(self.table.map.is_some().then(|| Orders::new(self, &scope, &plans)), side)
    }

    fn school(&self) -> School {
        School { foresight: 110, ..School::USUAL }
    }
}
