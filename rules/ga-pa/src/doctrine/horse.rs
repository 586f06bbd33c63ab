//! Sparing the cavalry. Their commands are small, so that one unit's flight may break a wing, and two wings the army.

use super::Staff;
use crate::kinds::Arm;
use crate::troops::Troops;
use linstock_core::{Inches, UnitId};

impl Staff<'_> {
    /// Horse get out from under steady muskets, if a step back will do it.
    pub(super) fn should_withdraw(&self, unit: UnitId, troops: &Troops, foe: UnitId, gap: Inches) -> bool {
        let (book, enemy) = (self.look.book(), self.look.troops(foe));
        let (range, back) =
            (self.inches(enemy.values.range), self.inches(troops.rate(book)) / book.cmd_orders.awkward);
        let before = self.map.rect(unit).local(self.at(foe)).y > 0.0
            && !self.map.rect(foe).has_behind_front(self.at(unit));
        let outgunned = enemy.state.is_ordered() && troops.arm() == Arm::Horse;
        enemy.arm() == Arm::Foot && outgunned && before && gap <= range && gap + back > range
    }

    /// Dragoons can hold cover, or a key feature against foot, only with their muskets.
    pub(super) fn should_dismount(&self, unit: UnitId, troops: &Troops, foe: UnitId, gap: Inches) -> bool {
        let (look, rates) = (self.look, &self.look.book().move_rates);
        let able =
            look.armies.profile(unit).afoot.is_some() && !troops.state.afoot && troops.state.is_ordered();
        let guards = || {
            let mut keys = look.armies.scenario.objectives.iter().zip(&look.roster.objectives);
            let near = |at| self.map.rect(unit).distance(at) <= self.inches(rates.foot);
            keys.any(|(key, holder)| *holder == Some(self.side) && near(key.at))
        };
        let has_time = (self.inches(rates.foot)..self.inches(rates.horse) * 2.0).contains(&gap);
        able && has_time
            && (self.is_well_posted(unit, troops, foe) || (look.troops(foe).arm() == Arm::Foot && guards()))
    }

    /// While he is winning, horse in disorder back out of reach of a charge.
    pub(super) fn draws_off(&self, unit: UnitId, troops: &Troops, foe: UnitId, gap: Inches) -> bool {
        let shaken = troops.arm() == Arm::Horse && troops.state.is_disordered();
        let before = self.map.rect(unit).local(self.at(foe)).y > 0.0;
        self.leading && shaken && before && gap < self.inches(self.look.book().move_rates.light_horse)
    }

    /// Horse that go ahead alone draw the fire of every gun. Unless the enemy comes to them, they wait until the
    /// foot are engaged or the day is half gone; and after that too, if he is winning without them.
    pub(super) fn is_in_reserve(&self, troops: &Troops, gap: Inches) -> bool {
        let (look, book) = (self.look, self.look.book());
        let strike = |rate| self.inches(rate) + self.inches(book.close_check.reach);
        let foot_to_come = || {
            let foot = look
                .standing(self.side)
                .filter(|&it| look.troops(it).arm() == Arm::Foot && !look.is_broken(it));
            let far = |(_, gap): (UnitId, Inches)| gap > strike(book.move_rates.foot);
            let mut foes = foot.filter_map(|it| self.nearest_foe(it));
            *self.foot_to_come.get_or_init(|| foes.next().is_some_and(far) && foes.all(far))
        };
        let early = look.roster.turn <= look.armies.scenario.turns / 2;
        troops.arm() == Arm::Horse
            && gap > strike(book.move_rates.horse)
            && (self.leading || (early && foot_to_come()))
    }
}
