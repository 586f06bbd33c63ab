//! Army morale, the score and the verdict.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::procedures::test::Test;
use crate::roster::{Task, Whereabouts};
use linstock_core::contract::Verdict;
use linstock_core::log::{Event, EventKind};
use linstock_core::terms::points;
use linstock_core::text::Who;
use linstock_core::{Asked, RuleId, Side, Text, UnitId, say};

/// A side's units. An attachment is none, unless it is guns that have left their parent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Count {
    pub removed: u16,
    pub remaining: u16,
    /// Of those remaining.
    pub departed: u16,
}

impl Count {
    pub fn is_below_half(self) -> bool {
        self.removed > self.remaining
    }
}

impl Look<'_> {
    pub fn count(&self, side: Side) -> Count {
        let mut count = Count::default();
        for unit in self
            .armies
            .of(side)
            .filter(|&unit| !self.armies.is_commander(unit) && self.parent(unit).is_none())
        {
            let piece = &self.roster[unit];
            count.removed += u16::from(piece.is_lost());
            count.remaining += u16::from(!piece.is_lost());
            count.departed += u16::from(piece.whereabouts == Whereabouts::Departed);
        }
        count
    }

    fn sum(&self, side: Side, stands: impl Fn(UnitId) -> u8) -> u32 {
        self.armies
            .of(side)
            .filter(|&unit| !self.armies.is_commander(unit))
            .map(|unit| u32::from(stands(unit)))
            .sum()
    }

    pub fn stands(&self, side: Side) -> u32 {
        self.sum(side, |unit| self.roster[unit].stands)
    }

    pub fn scores(&self) -> [f64; 2] {
        let terms = &self.book().victory_points;
        let ground = self.armies.scenario.ground_points(&self.roster.objectives, terms.objective);
        Side::BOTH.map(|side| {
            let escaped = f64::from(self.count(side).departed) * self.armies.host(side).exit.unwrap_or(0.0);
            ground[side.index()] + escaped + terms.unit * f64::from(self.count(side.enemy()).removed)
        })
    }
}

impl Referee<'_, '_> {
    fn finish(&mut self, winner: Option<Side>, rule: RuleId, reason: &Text) {
        let look = self.look();
        let began = |side| look.sum(side, |unit| look.armies.profile(unit).troops.stands);
        let losses = Side::BOTH.map(|side| 1.0 - f64::from(look.stands(side)) / f64::from(began(side)));
        let reason = reason.words(Some(&self.armies.scenario));
        self.play.log.tell(rule, || Event::new(EventKind::Verdict, say!("{}", reason.clone())));
        let (turns, rule) = (self.roster.turn, rule.as_str().to_owned());
        self.roster.verdict = Some(Verdict { winner, turns, losses, reason, rule });
    }

    pub(super) fn test_army(&mut self, side: Side) -> Asked<()> {
        let (count, commander) = (self.look().count(side), self.armies.host(side).commander);
        if !count.is_below_half() {
            return Ok(());
        }
        self.play.log.note(rule::morale_army_count, || {
            say!("{} have lost {} of their {} units", side, count.removed, count.removed + count.remaining)
        });
        let (piece, motivation) = (self.roster[commander], self.armies.profile(commander).troops.motivation);
        if piece.is_lost() || piece.morale.routing {
            let reason = say!("{} win: the enemy's army breaks, with no commander to hold it", side.enemy());
            self.finish(Some(side.enemy()), rule::morale_army_count, &reason);
        } else if Test::on(self.book(), Who::Unit(commander), side, motivation).take(self.play)? {
            self.tell_test(rule::morale_army, || say!("{} holds his army together", commander));
        } else {
            self.finish(
                Some(side.enemy()),
                rule::morale_army,
                &say!("{} win: the enemy's army breaks", side.enemy()),
            );
        }
        Ok(())
    }

    /// Ends the battle at once if a side has nobody left to fight with.
    pub(crate) fn see_if_finished(&mut self) -> Asked<()> {
        let counts = Side::BOTH.map(|side| self.look().count(side));
        let Some(side) = Side::BOTH
            .into_iter()
            .find(|side| counts[side.index()].remaining == counts[side.index()].departed)
        else {
            return Ok(());
        };
        if counts[side.index()].remaining == 0 && self.roster.verdict.is_none() {
            self.finish(
                Some(side.enemy()),
                rule::morale_army_count,
                &say!("{} win: the enemy has no units left", side.enemy()),
            );
        }
        self.call_time("The last battalion is away")
    }

    fn take_stock(&mut self) -> Asked<()> {
        let look = self.look();
        let steady = Side::BOTH
            .into_iter()
            .flat_map(|side| look.units(side))
            .filter(|&unit| !look.troops(unit).routing);
        let (holders, reach) = (steady.collect::<List>(), self.book().victory_points.reach);
        let held = self.armies.scenario.occupiers((&holders, reach), self.ground)?;
        for (nth, objective) in self.armies.scenario.objectives.iter().enumerate() {
            let change = match (self.roster.objectives[nth], held[nth]) {
                (before, Some(side)) if before != Some(side) => ("{} hold {}", side),
                (Some(side), None) => ("{} no longer hold {}", side),
                _ => continue,
            };
            self.play.log.effect(rule::victory_points, || say!(change.0, change.1, objective.name.clone()));
        }
        self.roster.objectives = held;
        Ok(())
    }

    /// Gives the verdict on points, unless there is one already.
    pub fn call_time(&mut self, why: &'static str) -> Asked<()> {
        if self.roster.verdict.is_some() {
            return Ok(());
        }
        self.take_stock()?;
        let scores = self.look().scores();
        let winner = self.armies.scenario.leader(scores);
        let score = |side: Side| points(scores[side.index()]);
        let reason = match winner {
            Some(side) => say!("{}: {} win on points, {} to {}", why, side, score(side), score(side.enemy())),
            None => say!("{}: the battle is drawn, at {} all", why, score(Side::FIRST)),
        };
        self.finish(winner, rule::victory_points, &reason);
        Ok(())
    }

    /// Objectives count only at the end, so players at a real table are not asked about them before.
    pub(super) fn end_turn(&mut self) -> Asked<()> {
        self.roster.then([Task::Begin]);
        if self.ground.measures() { self.take_stock() } else { Ok(()) }
    }
}
