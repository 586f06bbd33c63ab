//! Plans that are handed down by `veteran`, and his own told back to him.

use super::Staff;
use super::schemes::{Intent, NEAR, UPON};
use crate::kinds::Arm;
use crate::troops::Troops;
use linstock_core::plans::{Intention, Plan};
use linstock_core::{CommandId, Inches, UnitId};

impl Staff<'_> {
    /// Its command's plan, if that has one. A veteran's horse attack unless they are told otherwise.
    pub(super) fn plan_for(&self, unit: UnitId, troops: &Troops) -> Option<Intention> {
        let (command, eager) =
            (self.look.armies.command(unit), self.plans.seasoned && troops.arm() == Arm::Horse);
        self.plans.of(command).or(eager.then_some(Intention {
            command,
            plan: Plan::Assault,
            objective: None,
        }))
    }

    /// What a unit with no charge to make does for its command's plan. `None` is to close with the nearest enemy.
    pub(super) fn bidden(
        &self,
        Intention { plan, objective, .. }: Intention,
        unit: UnitId,
        troops: &Troops,
        (foe, gap): (UnitId, Inches),
    ) -> Option<Intent> {
        let (rate, range) = (self.inches(troops.rate(self.look.book())), self.inches(troops.values.range));
        let (own, theirs) = (self.map.rect(unit), self.map.rect(foe));
        let prize = objective.and_then(|nth| self.look.armies.scenario.objectives.get(usize::from(nth)));
        let go = |to| Intent::Go { to, short: range, foe: false };
        match (plan, prize.map(|prize| prize.at)) {
            (Plan::Retire, _) if gap <= NEAR * rate && own.local(theirs.centre).y > 0.0 => {
                Some(Intent::Withdraw)
            }
            (Plan::Retire | Plan::Reserve, _) => Some(Intent::Hold),
            _ if gap <= UPON * rate => None,
            (Plan::Hold | Plan::Advance | Plan::Assault, Some(to)) if own.distance(to) > range / 2.0 => {
                Some(go(to))
            }
            (Plan::Hold, _) | (Plan::Advance, Some(_)) => Some(Intent::Hold),
            (Plan::Screen, _) if gap <= NEAR * rate => Some(Intent::Hold),
            (Plan::Flank, _) if !theirs.has_behind_front(own.centre) => {
                let aside = (theirs.half_width + rate) * theirs.local(own.centre).x.signum();
                Some(go(theirs.world(aside, 0.0)))
            }
            _ => None,
        }
    }

    pub(super) fn intentions(&self) -> Vec<Intention> {
        let intention = |&command: &CommandId| {
            let units = self.look.armies.commands[command.index()].units.iter().copied();
            let units = units.filter(|&unit| self.look.roster[unit].stands());
            let gaps = units.filter_map(|unit| Some((unit, self.nearest_foe(unit)?.1)));
            let (foremost, gap) = gaps.min_by(|a, b| a.1.total_cmp(&b.1))?;
            let troops = self.look.troops(foremost);
            let plan = match troops.arm() {
                _ if self.is_in_reserve(&troops, gap) => Plan::Reserve,
                _ if self.zeal <= 1.0 => Plan::Hold,
                Arm::Guns => Plan::Screen,
                _ => Plan::Assault,
            };
            self.plan_for(foremost, &troops).or(Some(Intention { command, plan, objective: None }))
        };
        self.look.armies.host(self.side).commands.iter().filter_map(intention).collect()
    }
}
