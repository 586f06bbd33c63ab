//! The rally phase.

use super::{List, Referee};
use crate::book::rule;
use crate::procedures::{Who, rolls};
use crate::roster::{Choice, Task};
use crate::troops::{Disorder, Rank};
use linstock_core::log::{Event, EventKind};
use linstock_core::{Asked, UnitId, say};

impl Referee<'_, '_> {
    pub(super) fn rally_phase(&mut self) -> Asked<()> {
        let routers: List =
            self.look().stands(self.roster.attacker).filter(|&unit| self.roster[unit].routed).collect();
        self.roster.then(routers.into_iter().map(Task::Rally));
        Ok(())
    }

    pub(super) fn rally(&mut self, unit: UnitId) -> Asked<()> {
        let (look, side) = (self.look(), self.armies.side(unit));
        let able: List = look.commanders(side).filter(|&commander| look.can_rally(commander)).collect();
        let beside = look.ground.touching(unit, &able)?;
        let Some(commander) = beside.into_iter().max_by_key(|&commander| look.rank(commander)) else {
            return Ok(());
        };
        let needs_test = look.rank(commander) == Some(Rank::DC);
        if needs_test {
            let test = rolls::rally(
                self.book(),
                Who::Unit(unit),
                side,
                look.troops(unit).morale,
                look.inspiration(unit)?,
            );
            if !test.take(self.play)? {
                self.play.log.tell(rule::opt_dc_rally, || {
                    Event::new(EventKind::Test, say!("{} cannot rally {}", commander, unit))
                });
                return Ok(());
            }
        }
        let stand = &mut self.roster[unit];
        (stand.routed, stand.disorder) = (false, Disorder::Red);
        self.play.log.cite(rule::cmd_ranks);
        let rule = if needs_test { rule::opt_dc_rally } else { rule::rally_contact };
        self.play.log.tell(rule, || {
            Event::new(EventKind::Test, say!("{} rallies {}, which stays disordered", commander, unit))
        });
        self.roster.then([Task::Decide(Choice::Face(unit))]);
        Ok(())
    }
}

impl super::Look<'_> {
    pub fn can_rally(&self, commander: UnitId) -> bool {
        self.rank(commander) >= Some(if self.book().opt_dc_rally.on { Rank::DC } else { Rank::CC })
    }
}
