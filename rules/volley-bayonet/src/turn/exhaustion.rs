//! The exhaustion phase: commands wear out, and then collapse.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::procedures::rolls;
use crate::roster::Task;
use crate::troops::Disorder;
use linstock_core::log::{Event, EventKind};
use linstock_core::{Asked, say};

impl Look<'_> {
    /// The SP that a command has lost in the whole battle.
    pub fn worn(&self, brigade: usize) -> u16 {
        let brigade = &self.armies.brigades[brigade];
        brigade
            .strength
            .saturating_sub(brigade.stands.iter().map(|&unit| u16::from(self.roster[unit].strength)).sum())
    }
}

impl Referee<'_, '_> {
    pub(super) fn exhaustion_phase(&mut self) -> Asked<()> {
        for (nth, brigade) in self.armies.brigades.iter().enumerate() {
            let worn = self.look().worn(nth);
            if worn >= brigade.limit && !std::mem::replace(&mut self.roster.brigades[nth].exhausted, true) {
                brigade.stands.iter().for_each(|&unit| self.roster[unit].stationary = false);
                self.play.log.cite(rule::exhaust_phase);
                let (name, all) = (|| brigade.name.clone(), brigade.strength);
                self.play.log.tally(
                    rule::exhaust_level,
                    brigade.side,
                    || say!("{} is exhausted, having lost {} of {} SP", name(), worn, all),
                    || [say!("{} is exhausted", name()), say!("{} has lost {} of {} SP", name(), worn, all)],
                );
            }
        }
        let wear = &self.roster.brigades;
        let shaky: Vec<usize> =
            (0..wear.len()).filter(|&nth| wear[nth].exhausted && !wear[nth].collapsed).collect();
        self.roster.then(shaky.into_iter().map(Task::Collapse));
        Ok(())
    }

    pub(super) fn collapse(&mut self, nth: usize) -> Asked<()> {
        let (brigade, lost) = (&self.armies.brigades[nth], self.roster.brigades[nth].lost);
        let stands: List =
            brigade.stands.iter().copied().filter(|&unit| self.roster[unit].is_present()).collect();
        let marched = self.armies.forced_march[brigade.side.index()];
        if stands.is_empty() || rolls::holds_on(self.book(), lost, marched) >= 6 {
            return Ok(());
        }
        let collapses = rolls::collapses(self.book(), &brigade.name, brigade.side, lost, marched, self.play)?;
        let text =
            || say!(if collapses { "{} collapses" } else { "{} holds together" }, brigade.name.clone());
        self.play.log.tell(rule::exhaust_collapse, || Event::new(EventKind::Test, text()));
        self.roster.brigades[nth].collapsed = collapses;
        for unit in stands.into_iter().filter(|_| collapses) {
            if self.roster[unit].routed {
                self.eliminate(unit, rule::exhaust_collapse, || {
                    say!("{} melts away, and is eliminated", unit)
                });
            } else if self.roster[unit].disorder != Disorder::None {
                let nearest = self.ground.nearest(unit, &self.look().enemies(unit))?;
                self.rout(unit, nearest.as_slice(), rule::exhaust_collapse)?;
            } else {
                self.roster[unit].disorder = Disorder::Red;
                self.play.log.effect(rule::exhaust_collapse, || say!("{} is disordered for good", unit));
            }
        }
        Ok(())
    }
}
