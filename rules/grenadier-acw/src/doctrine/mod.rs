//! How a general fights under these rules.

mod combat;
mod command;
mod errands;
mod habits;
mod marches;
mod postures;
mod room;
mod worth;

use crate::battle::Field;
use crate::tasks::Choice;
use crate::turn::ambush::SLIP;
use crate::turn::{WILL, melee};
use linstock_core::Side;
use linstock_core::action::Action;
use linstock_core::contract::{General, Scope};
use linstock_core::form::answers;
use linstock_core::plans::{Intention, Outlook, Plans, School};
use linstock_general::{blind, zeal};
use marches::Marches;

pub const SCHOOL: School = School { foresight: 80, opening: None, wary: true };

pub fn advise(field: &Field, scope: &Scope, general: General, plans: &Plans) -> Vec<Action> {
    let Ok(choice) = field.owed(scope.side) else { return Vec::new() };
    if field.table.map.is_none() {
        return blind(field, scope);
    }
    let staff = Marches::new(field, scope, general, plans);
    let answer = |will: &str| Some(Action::Answer { values: answers([(WILL, will.into())]) });
    let action = match choice {
        Choice::Setup | Choice::Orders => staff.next_order(),
        Choice::Compose { giver, command, .. } => answer(&staff.compose(giver, command)),
        Choice::Slip(unit) => answer(if staff.is_beset(unit) { SLIP } else { "stay" }),
        Choice::Charges => staff.next_charge(),
        Choice::React(charge) => answer(staff.reaction(&charge).word()),
        Choice::Moves => staff.moves(),
        Choice::Fire => staff.next_shot(),
        Choice::Ground { .. } => answer(if general != General::Hold && zeal(&staff, scope.side) > 1.0 {
            melee::TAKE
        } else {
            melee::HOLD
        }),
    };
    vec![action.unwrap_or(Action::Done)]
}

pub fn intentions(field: &Field, scope: &Scope, plans: &Plans) -> Vec<Intention> {
    let doctrine = field.table.map.is_some().then(|| Marches::new(field, scope, General::Regular, plans));
    doctrine.map(|mut doctrine| linstock_general::intentions(&mut doctrine, scope.side)).unwrap_or_default()
}

pub fn outlook(field: &Field, side: Side) -> Outlook {
    let (scope, plans) = (Scope::whole(side), Plans::default());
    let doctrine = field.table.map.is_some().then(|| Marches::new(field, &scope, General::Regular, &plans));
    doctrine.map(|mut doctrine| linstock_general::outlook(&mut doctrine, side)).unwrap_or_default()
}
