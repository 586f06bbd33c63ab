//! The tactical march: a whole brigade in column, a long way, with no dice for distance.

use super::march::{Gait, Limit};
use super::movement::with_dps;
use super::{List, Look, Referee};
use crate::book::rule;
use crate::order::Order;
use crate::procedures::pace::Stride;
use crate::troops::{Arm, Formation, Quality};
use linstock_core::action::Move;
use linstock_core::route::Route;
use linstock_core::{Asked, CommandId, Inches, Refusal, UnitId, refuse, say};

/// Tells a brigadier that his brigade's next move is a tactical march, or that it is not after all.
pub const TACTICAL: &str = "tactical-march";

impl Look<'_> {
    /// The brigade that a unit would make a tactical march with.
    pub fn marching_tactically(&self, piece: UnitId) -> Option<CommandId> {
        let brigade = self.armies.brigade(piece);
        (self.roster[brigade].sealed.tactical && self.armies.arm(piece).is_unit()).then_some(brigade)
    }

    pub fn tactical_rate(&self, piece: UnitId) -> Inches {
        let (arm, rates) = (self.armies.arm(piece), &self.book().move_tactical);
        if matches!(arm, Arm::Cavalry | Arm::HorseBattery) || arm.is_general() {
            rates.horse
        } else {
            rates.foot
        }
    }

    /// The units that must make the march. Unlimbered guns may be left.
    pub fn column(&self, brigade: CommandId) -> List {
        self.members(brigade)
            .filter(|&unit| !self.bare(unit).is_unlimbered() && self.roster[unit].private.kept.is_none())
            .collect()
    }

    pub fn may_march_tactically(&self, brigade: CommandId) -> Asked<()> {
        let (side, book, column) = (self.armies.owner(brigade), self.book(), self.column(brigade));
        let most = book.move_tactical.brigades.of(self.chief_quality(side).unwrap_or(Quality::Average));
        if !matches!(self.roster[brigade].sealed.order, Some(Order::Move(_))) || column.is_empty() {
            return refuse!(
                rule::move_tactical_limits,
                "{} needs a Move order, and troops on the road",
                brigade
            );
        }
        if self.armies.brigades(side).filter(|&other| self.roster[other].marched).count() >= most.into() {
            return refuse!(rule::move_tactical, "No more brigades can make a tactical march this turn");
        }
        for unit in column {
            self.may_march(unit)?;
            if self.roster[unit].formation != Formation::Column && self.armies.arm(unit) != Arm::Sharpshooters
            {
                return refuse!(rule::move_tactical, "{} is not in column", unit);
            }
            if self.roster[unit].now.moved {
                return refuse!(rule::move_tactical, "{} has begun its move already", unit);
            }
            if let Some(&enemy) =
                self.ground.near(unit, book.move_tactical_limits.berth, &self.enemies(unit))?.first()
            {
                return refuse!(
                    rule::move_tactical_limits,
                    "{} is within {} of {}",
                    unit,
                    book.move_tactical_limits.berth,
                    enemy
                );
            }
        }
        Ok(())
    }
}

impl Referee<'_, '_> {
    pub(super) fn call_tactical(&mut self, units: &[UnitId]) -> Asked<()> {
        let brigade = if let &[general] = units { self.look().post(general) } else { None };
        let brigade =
            brigade.ok_or_else(|| Refusal::malformed("A tactical march is called by one brigadier"))?;
        if !self.roster[brigade].sealed.tactical {
            self.look().may_march_tactically(brigade)?;
        }
        self.roster[brigade].sealed.tactical ^= true;
        Ok(())
    }

    /// All go as far as the one with least way to go. Its general, snipers and wagons may come too.
    pub(super) fn march_tactically(&mut self, brigade: CommandId, moves: &[Move]) -> Asked<()> {
        let (look, mut inches) = (self.look(), f64::INFINITY);
        look.may_march_tactically(brigade)?;
        let column = look.column(brigade);
        if let Some(&unit) = column.iter().find(|&&unit| moves.iter().all(|one| one.unit != unit)) {
            return refuse!(
                rule::move_tactical,
                "The whole brigade must march, and {} has no way to go",
                unit
            );
        }
        let mut routes: Vec<Route> = Vec::new();
        for Move { unit, legs } in moves {
            let follower = look.post(*unit) == Some(brigade)
                || (look.armies.brigade(*unit) == brigade && !look.armies.arm(*unit).is_unit());
            if !column.contains(unit) && !follower {
                return refuse!(rule::move_tactical, "{} is no part of this march", *unit);
            }
            let route = look.survey_march(*unit, legs)?;
            let march = look.price(*unit, &route, Gait::Tactical, Limit::of(look.tactical_rate(*unit)))?;
            if let Some(cut) = march.cut.or(look.disobeys(*unit, &route, march.inches)?) {
                return Err(cut.why.into());
            }
            inches = if follower { inches } else { inches.min(march.inches) };
            routes.push(route);
        }
        (self.roster[brigade].marched, self.roster[brigade].sealed.tactical) = (true, false);
        for (Move { unit, legs }, route) in moves.iter().zip(routes) {
            let (unit, troops) = (*unit, self.look().bare(*unit));
            // Those ahead have gone, and a general may have ridden with one of them.
            let route = match self.ground.measures() {
                true if self.ground.pose(unit) != route.start => continue,
                true => self.look().survey(unit, legs)?,
                false => route,
            };
            if troops.arm.is_unit() {
                let dps = troops.straggles(self.book(), self.play)?;
                self.disrupt(unit, dps);
                let taken = self.roster[unit].dps - troops.dps;
                let words = if dps > 0 { "{} straggles" } else { "{} keeps closed up" };
                self.tell_test(rule::move_tactical_limits, || with_dps(say!(words, unit), taken));
            }
            let now = &mut self.roster[unit].now;
            (now.halves, now.moved, now.marched, now.tactical) = (2, true, true, true);
            let limit = Limit {
                cost: self.look().tactical_rate(unit),
                inches: if troops.arm.is_unit() { inches } else { f64::INFINITY },
            };
            let told = |inches| say!("{} makes a tactical march of {}", unit, inches);
            self.travel(
                unit,
                &route,
                (Gait::Tactical, limit),
                &Stride::default(),
                rule::move_tactical,
                told,
            )?;
            if troops.arm.is_general() {
                self.attach(unit)?;
            }
        }
        Ok(())
    }
}
