//! The end of a player turn: objectives, the score, and perhaps a verdict.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::roster::Task;
use linstock_core::contract::Verdict;
use linstock_core::log::{Event, EventKind};
use linstock_core::terms::points;
use linstock_core::{Asked, Side, UnitId, say};

impl Look<'_> {
    /// What one of a stand's SP counts for toward victory.
    pub fn weight(&self, unit: UnitId) -> f64 {
        if self.armies.profile(unit).militia { self.book().victory_end.militia } else { 1.0 }
    }

    fn began(&self, unit: UnitId) -> f64 {
        f64::from(self.armies.profile(unit).start.strength)
    }

    pub fn strength(&self, side: Side) -> u32 {
        self.armies.of(side).map(|unit| u32::from(self.roster[unit].strength)).sum()
    }

    pub fn scores(&self) -> [f64; 2] {
        let terms = &self.book().victory_end;
        let ground = self.armies.scenario.ground_points(&self.roster.objectives, terms.objective);
        let lost =
            |unit: UnitId| (self.began(unit) - f64::from(self.roster[unit].strength)) * self.weight(unit);
        Side::BOTH.map(|side| {
            ground[side.index()] + terms.strength * self.armies.of(side.enemy()).map(lost).sum::<f64>()
        })
    }

    /// The share of a side, by starting strength, that is in exhausted commands.
    pub fn exhausted_share(&self, side: Side) -> f64 {
        let weighed = |unit: UnitId| self.began(unit) * self.weight(unit);
        let exhausted =
            self.armies.of(side).filter(|&unit| self.is_exhausted(unit)).map(weighed).sum::<f64>();
        (exhausted / self.armies.of(side).map(weighed).sum::<f64>().max(1e-9)).max(0.0)
    }

    fn is_broken(&self, side: Side) -> bool {
        self.strength(side) == 0
            || self.exhausted_share(side) * 100.0 > f64::from(self.book().victory_end.breaks) + 1e-9
    }

    /// The verdict, if the battle is over now that a full turn is.
    fn verdict(&self, stopped: bool) -> Option<Verdict> {
        let (scenario, scores) = (&self.armies.scenario, self.scores());
        let (winner, reason) = match Side::BOTH.map(|side| self.is_broken(side)) {
            [true, true] => (None, say!("Both armies break: the battle is drawn")),
            [false, false] if self.roster.turn < scenario.turns && !stopped => return None,
            [false, false] => match scenario.leader(scores) {
                Some(side) => {
                    let [own, other] = [side, side.enemy()].map(|side| points(scores[side.index()]));
                    (Some(side), say!("Time is up: {} win on points, {} to {}", side, own, other))
                }
                None => {
                    (None, say!("Time is up with {} points each: the battle is drawn", points(scores[0])))
                }
            },
            [first, _] => {
                let side = if first { Side::SECOND } else { Side::FIRST };
                (Some(side), say!("{} win: the enemy's army breaks", side))
            }
        };
        let losses = Side::BOTH.map(|side| {
            1.0 - f64::from(self.strength(side))
                / self.armies.of(side).map(|unit| self.began(unit)).sum::<f64>()
        });
        let (reason, rule) = (reason.words(Some(scenario)), rule::victory_end.as_str().to_owned());
        Some(Verdict { winner, turns: self.roster.turn, losses, reason, rule })
    }
}

impl Referee<'_, '_> {
    /// `stopped` if the players have no more time.
    pub fn close_turn(&mut self, stopped: bool) -> Asked<()> {
        let holders: List = self.look().all_stands().filter(|&unit| !self.roster[unit].routed).collect();
        let near = (&holders[..], self.book().victory_end.reach);
        self.armies.scenario.contest_objectives(
            &mut self.roster.objectives,
            near,
            self.ground,
            rule::victory_end,
            self.play,
        )?;
        self.roster.verdict = (stopped || self.roster.attacker != self.roster.first)
            .then(|| self.look().verdict(stopped))
            .flatten();
        match &self.roster.verdict {
            Some(verdict) => self.play.log.tell(rule::victory_end, || {
                Event::new(EventKind::Verdict, say!("{}", verdict.reason.clone()))
            }),
            None => self.roster.then([Task::Begin]),
        }
        Ok(())
    }
}
