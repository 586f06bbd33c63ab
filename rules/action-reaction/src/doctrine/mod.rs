//! How a general fights under these rules.

mod fire;
mod orders;
mod worth;

use crate::battle::Field;
use crate::procedures::nerve::Will;
use crate::roster::{Choice, Provoked};
use crate::turn::reactions::WILL;
use linstock_core::Side;
use linstock_core::action::Action;
use linstock_core::contract::{Counsel, General, Scope};
use linstock_core::form::{Answers, answers};
use linstock_core::plans::{Intention, Outlook, Plan, Plans, School};
use linstock_general::{blind, manoeuvre};
use orders::Orders;

impl Counsel for Field {
    /// One action at a time, since nearly every one has dice in it.
    fn advise(&self, scope: &Scope, general: General, plans: &Plans) -> Vec<Action> {
        let Ok(choice) = self.owed(scope.side) else { return Vec::new() };
        vec![match choice {
            Choice::Override(provoked) => {
                Action::Answer { values: answers([(WILL, will(self, &provoked, general).id().into())]) }
            }
            Choice::Estimate(_) => Action::Answer { values: Answers::new() },
            _ if self.table.map.is_none() => return blind(self, scope),
            Choice::Deploy(_) => Action::Done,
            Choice::Orders => on_the_card(Orders::new(self, scope, plans), general),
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
        School { foresight: 120, opening: Some((Plan::Flank, 0.5)), wary: true }
    }
}

/// Those who are to stand fire first, so that the rest can make use of what comes of it.
fn on_the_card(mut orders: Orders, general: General) -> Action {
    if let Some(action) = orders.serve_guns(general).or_else(|| orders.skirmish(general)) {
        return action;
    }
    let side = orders.side();
    orders.get_up(general);
    if orders.has_idle() {
        manoeuvre(&mut orders, side, general);
    }
    orders.volleys().or_else(|| orders.marches()).unwrap_or(Action::Done)
}

/// A regiment fires back, unless it is too weak to meet a charge.
fn will(field: &Field, provoked: &Provoked, general: General) -> Will {
    let [own, enemy] = [provoked.unit, provoked.by].map(|unit| field.roster[unit].troops.pieces);
    let outmatched = provoked.charged && !provoked.can_fire && own < enemy;
    if general == General::Regular && outmatched { Will::Withdraw } else { Will::Fire }
}
