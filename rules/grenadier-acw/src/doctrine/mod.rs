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
use linstock_core::contract::{Counsel, General, Scope};
use linstock_core::form::answers;
use linstock_core::plans::{Intention, Outlook, Plans, School};
use linstock_general::{blind, zeal};
use marches::Marches;

impl Counsel for Field {
    fn advise(&self, scope: &Scope, general: General, plans: &Plans) -> Vec<Action> {
        let Ok(choice) = self.owed(scope.side) else { return Vec::new() };
        if self.table.map.is_none() {
            return blind(self, scope);
        }
        let staff = Marches::new(self, scope, general, plans);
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

    fn intentions(&self, scope: &Scope, plans: &Plans) -> Vec<Intention> {
        linstock_general::intentions(
            self.table.map.is_some().then(|| Marches::new(self, scope, General::Regular, plans)),
            scope.side,
        )
    }

    fn outlook(&self, side: Side) -> Outlook {
        let (scope, plans) = (Scope::whole(side), Plans::default());
        linstock_general::outlook(
            self.table.map.is_some().then(|| Marches::new(self, &scope, General::Regular, &plans)),
            side,
        )
    }

    fn school(&self) -> School {
        School { foresight: 80, opening: None, wary: true }
    }
}
