//! How a general fights under these rules.

mod fire;
mod orders;
mod worth;

use crate::battle::Field;
use crate::procedures::nerve::Will;
use crate::roster::{Choice, Provoked};
use crate::turn::reactions::WILL;
use linstock_core::action::Action;
use linstock_core::contract::{General, Scope};
use linstock_core::form::{Answers, answers};
use linstock_general::{blind, manoeuvre};
use orders::Orders;

/// One action at a time, since nearly every one has dice in it.
pub fn advise(field: &Field, scope: &Scope, general: General) -> Vec<Action> {
    let Ok(choice) = field.owed(scope.side) else { return Vec::new() };
    vec![match choice {
        Choice::Override(provoked) => {
            Action::Answer { values: answers([(WILL, will(field, &provoked, general).id().into())]) }
        }
        Choice::Estimate(_) => Action::Answer { values: Answers::new() },
        _ if field.table.map.is_none() => return blind(field, scope),
        Choice::Deploy(_) => Action::Done,
        Choice::Orders => on_the_card(Orders::new(field, scope), general),
    }]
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
