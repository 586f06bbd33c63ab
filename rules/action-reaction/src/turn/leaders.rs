//! Brigadiers and captains: joining a unit, keeping with it, and getting out of the enemy's way.

use super::{List, Referee};
use crate::book::rule;
use crate::troops::Arm;
use linstock_core::ground::Retirement;
use linstock_core::{Asked, UnitId, say};

impl Referee<'_, '_> {
    /// Ends the company of a leader and a unit, given either.
    pub fn part(&mut self, unit: UnitId) {
        if let Some(other) = self.roster[unit].with.take() {
            self.roster[other].with = None;
        }
    }

    pub(super) fn pair(&mut self, leader: UnitId, unit: UnitId) {
        self.part(leader);
        (self.roster[leader].with, self.roster[unit].with) = (Some(unit), Some(leader));
    }

    /// A leader joins whichever of his own units he touches.
    pub fn attach(&mut self, leader: UnitId) -> Asked<()> {
        let before = self.roster[leader].with;
        self.part(leader);
        let mut own = self.look().those(self.armies.side(leader), |troops| !troops.abandoned);
        own.retain(|&mut unit| {
            (self.armies.profile(unit).leader == Some(leader) || before == Some(unit))
                && self.roster[unit].with.is_none()
        });
        let touched = self.ground.touching(leader, &own)?;
        let Some(host) = before.filter(|host| touched.contains(host)).or(touched.first().copied()) else {
            return Ok(());
        };
        self.pair(leader, host);
        if before != Some(host) {
            self.play.log.effect(rule::command_brigadier, || say!("{} is with {}", leader, host));
        }
        Ok(())
    }

    /// After a piece has moved or shrunk: a leader looks for company, and a unit brings its own along.
    pub fn keep_company(&mut self, unit: UnitId) -> Asked<()> {
        if self.roster[unit].troops.arm == Arm::Leader {
            return self.attach(unit);
        }
        // On a map any of them may have been jostled aside by the move.
        for leader in self.look().all_those(|troops| troops.arm == Arm::Leader) {
            match self.roster[leader].with {
                Some(_) if !self.ground.measures() => {}
                Some(host) if self.ground.touching(leader, &[host])?.is_empty() => {
                    self.set_with(leader, host)
                }
                None if self.armies.profile(unit).leader == Some(leader) && !self.has_own_move(leader) => {
                    self.attach(leader)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn has_own_move(&self, leader: UnitId) -> bool {
        self.roster
            .tasks
            .iter()
            .any(|task| matches!(task, crate::roster::Task::March(one) if one.unit == leader))
    }

    pub(super) fn set_with(&mut self, leader: UnitId, host: UnitId) {
        let troops = self.roster[leader].troops;
        self.ground.set_beside(leader, troops.shape(self.book), host, troops.barred(self.book));
    }

    /// Enemy officers on their own, and single men, get away from troops that reach them.
    pub(super) fn scatter_loners(&mut self, unit: UnitId, passed: &[UnitId]) -> Asked<()> {
        let mover = self.roster[unit].troops;
        // It changes no roster, so at a real table the players see to it.
        if mover.is_one_man() || !self.ground.measures() {
            return Ok(());
        }
        let look = self.look();
        let mut loners: List = look.those(mover.side.enemy(), |man| {
            man.arm == Arm::Leader || (man.is_marksman() && mover.is_regiment())
        });
        loners.retain(|&mut man| look.roster[man].with.is_none());
        let near = self.ground.near(unit, self.book.move_terrain.berth, &loners)?;
        for man in loners.into_iter().filter(|man| near.contains(man) || passed.contains(man)) {
            let troops = self.roster[man].troops;
            let (inches, rule) = match troops.arm {
                Arm::Leader => (self.book.command_brigadier.gives_way, rule::command_brigadier),
                _ => (self.book.skirmish_detail.gives_way, rule::skirmish_detail),
            };
            // One who is ridden over makes for his own rear, not the mover's.
            let from = if passed.contains(&man) { &[] } else { std::slice::from_ref(&unit) };
            let away = Retirement {
                from,
                inches,
                barred: troops.barred(self.book),
                impassable: &[],
                fleeing: false,
            };
            let path = self.ground.retire(man, &away)?.path;
            self.tell_move(man, path, rule, || say!("{} gives way before {}", man, unit));
            if troops.arm == Arm::Leader {
                self.attach(man)?;
            }
        }
        Ok(())
    }
}
