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
use linstock_core::contract::{Counsel, General, Scope};
use linstock_core::plans::{Intention, Outlook, Plans, School};
use linstock_general::blind;
use orders::Orders;

impl Counsel for Field {
    fn advise(&self, scope: &Scope, general: General, plans: &Plans) -> Vec<Action> {
        let Some(choice) = self.owed_by(scope.side) else { return Vec::new() };
        let Some(mut orders) = Orders::new(self, scope, plans) else { return blind(self, scope) };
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

    fn intentions(&self, scope: &Scope, plans: &Plans) -> Vec<Intention> {
        linstock_general::intentions(Orders::new(self, scope, plans), scope.side)
    }

    fn outlook(&self, side: Side) -> Outlook {
        let (scope, plans) = (Scope::whole(side), Plans::default());
        linstock_general::outlook(Orders::new(self, &scope, &plans), side)
    }

    fn school(&self) -> School {
        School { foresight: 110, ..School::USUAL }
    }
}
