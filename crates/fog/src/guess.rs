//! A general in the fog. He takes each unseen enemy to be where it was last seen, and so goes looking for it.

use crate::Fogbound;
use crate::battle::Fogged;
use crate::blunder::try_out;
use crate::watch::{Eyes, side_of};
use linstock_core::action::Action;
use linstock_core::contract::{Counsel, General, Scope};
use linstock_core::ground::Ground;
use linstock_core::plans::{Intention, Outlook, Plans, School};
use linstock_core::scenario::Part;
use linstock_core::terrain::Terrains;
use linstock_core::{Side, UnitId};
use linstock_field::Rect;

impl<B: Fogbound> Fogged<B> {
    /// A side's copy, with each unseen enemy where it was last seen, or failing that where the scenario puts
    /// it. One that would be in plain view in either place is left out.
    pub fn guessed(&self) -> B {
        let mut guess = self.battle.clone();
        let (Some(veil), Some(map), Some(watch)) = (&self.veil, &self.battle.table().map, &self.watch) else {
            return guess;
        };
        let eyes = Eyes::new(map, self.battle.sight(), &self.terms.book.unseen_units);
        let is_own = |&unit: &UnitId| map.has(unit) && Some(side_of(&self.battle, unit)) == veil.side;
        let own: Vec<UnitId> = watch.units().filter(is_own).collect();
        for &unit in &veil.unseen {
            let (listed, shape) = (self.battle.scenario().unit(unit), map.shape(unit));
            let Some(table) = &mut guess.table_mut().map else { break };
            let home = (listed.part != Part::Spare).then_some(listed.pose);
            let place = watch.of(unit).last_seen.into_iter().chain(home).find(|&pose| {
                let rect = Rect::new(pose, shape.outline());
                table.room(unit, pose, shape, Terrains::NONE).is_ok()
                    && !own.iter().any(|&watcher| eyes.meet(map.rect(watcher), &rect))
            });
            if let Some(pose) = place {
                table.put(unit, pose, shape);
                guess.suppose(unit);
            }
        }
        guess
    }
}

impl<B: Fogbound> Counsel for Fogged<B> {
    /// His orders against that guess, as far as they hold good without it.
    fn advise(&self, scope: &Scope, general: General, plans: &Plans) -> Vec<Action> {
        if self.veil.as_ref().is_some_and(|veil| !veil.unseen.is_empty()) {
            let (orders, mut trial) = (self.guessed().advise(scope, general, plans), self.battle.clone());
            let sound = |action: &Action| {
                self.check_sight(&action.names()).is_ok() && try_out(&mut trial, scope.side, action).is_ok()
            };
            let orders: Vec<Action> = orders.into_iter().take_while(sound).collect();
            if !orders.is_empty() {
                return orders;
            }
        }
        self.battle.advise(scope, general, plans)
    }

    fn intentions(&self, scope: &Scope, plans: &Plans) -> Vec<Intention> {
        self.guessed().intentions(scope, plans)
    }

    fn outlook(&self, side: Side) -> Outlook {
        self.battle.outlook(side)
    }

    fn school(&self) -> School {
        self.battle.school()
    }
}
