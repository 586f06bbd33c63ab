//! The Army Morale phase: whether commands and armies hold, and who has the key features.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::kinds::Code;
use crate::procedures::nerve::Count;
use crate::roster::{Spirit, Task};
use linstock_core::log::EventKind;
use linstock_core::text::Who;
use linstock_core::{Asked, CommandId, Side, say};

impl Look<'_> {
    pub fn count(&self, command: CommandId) -> Count {
        let (terms, mut count) = (&self.book().army_command, Count::default());
        for &unit in &self.armies.commands[command.index()].units {
            let (troops, piece) = (&self.armies.profile(unit).troops, &self.roster[unit]);
            let worth = u32::from(if troops.codes.has(Code::Guards) { terms.guards } else { terms.unit });
            let counted = !troops.kind.only_skirmishes();
            count.worth += worth * u32::from(counted);
            count.loss += worth * u32::from(piece.is_lost() || (counted && piece.state.is_fleeing()));
        }
        count
    }

    pub fn army_count(&self, side: Side) -> Count {
        self.armies.host(side).commands.iter().fold(Count::default(), |army, &command| {
            let (Count { worth, loss }, broken) =
                (self.count(command), self.roster.commands[command.index()].broken);
            Count { worth: army.worth + worth, loss: army.loss + if broken { loss.max(worth) } else { loss } }
        })
    }
}

impl Referee<'_, '_> {
    fn test_command(&mut self, side: Side, command: CommandId) -> Asked<()> {
        let (Spirit { broken, bled, bereaved }, book) = (self.roster.commands[command.index()], self.book());
        let (count, corps) = (self.look().count(command), &self.armies.commands[command.index()]);
        let due = (bereaved && count.worth > 0) || (bled && count.reaches(book.army_command.shaken));
        let checks = due && !broken && corps.units.iter().any(|&unit| !self.roster[unit].is_lost());
        let breaks =
            checks && !count.holds(book, Who::Part("the command"), side, corps.quality, self.play)?;
        if checks {
            self.play.log.cite(rule::army_phase);
            self.tell(EventKind::Test, rule::army_command, || {
                say!(if breaks { "{} breaks" } else { "{} holds" }, command)
            });
        }
        self.roster.commands[command.index()] = Spirit { broken: broken || breaks, ..Spirit::default() };
        Ok(())
    }

    fn contest_keys(&mut self) -> Asked<()> {
        let (look, reach) = (self.look(), self.book().inches(self.book().post_score.reach));
        let troops: List = look.standing(Side::FIRST).chain(look.standing(Side::SECOND)).collect();
        for (nth, (objective, area)) in
            self.armies.scenario.objectives.iter().zip(&self.armies.keys).enumerate()
        {
            let near = match *area {
                Some(area) => self.ground.near_ground(area, reach, &troops)?,
                None => self.ground.near_objective(nth, reach, &troops)?,
            };
            let side = near.first().map(|&unit| self.armies.side(unit));
            if let Some(side) = side.filter(|&side| near.iter().all(|&unit| self.armies.side(unit) == side))
                && self.roster.objectives[nth].replace(side) != Some(side)
            {
                self.play.log.cite(rule::terrain_key);
                self.play.log.effect(rule::post_score, || say!("{} take {}", side, objective.name.clone()));
            }
        }
        Ok(())
    }

    /// For players who have no more time.
    pub fn call_time(&mut self) -> Asked<()> {
        self.contest_keys()?;
        self.give_verdict()
    }

    pub(super) fn morale_phase(&mut self) -> Asked<()> {
        for side in [self.roster.first, self.roster.first.enemy()] {
            self.armies
                .host(side)
                .commands
                .iter()
                .try_for_each(|&command| self.test_command(side, command))?;
            let (count, units) = (self.look().army_count(side), &self.armies.host(side).units);
            if count.reaches(self.book().army_break.share)
                || units.iter().all(|&unit| self.roster[unit].is_lost())
            {
                self.roster.staffs[side.index()].broken = true;
                let text =
                    || say!("{} break, with a loss of {} in {}", side, count.loss as i32, count.worth as i32);
                self.play.log.effect(rule::army_break, text);
            }
        }
        self.contest_keys()?;
        if self.roster.turn >= self.armies.scenario.turns
            || self.roster.staffs.iter().any(|staff| staff.broken)
        {
            return self.give_verdict();
        }
        self.roster.then([Task::Begin]);
        Ok(())
    }
}
