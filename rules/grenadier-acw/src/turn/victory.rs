//! The score and the verdict.

use super::{List, Look, Referee};
use crate::army::Terms;
use crate::book::rule;
use crate::tasks::Task;
use crate::troops::Flight;
use linstock_core::contract::Verdict;
use linstock_core::log::{Event, EventKind};
use linstock_core::terms::points;
use linstock_core::{Asked, Side, Text, UnitId, say};

impl Look<'_> {
    /// How many of a side's brigades are broken or destroyed, and how many it had.
    pub fn brigades_gone(&self, side: Side) -> (u16, u16) {
        let stands = |&unit: &UnitId| self.armies.arm(unit).is_unit() && self.roster[unit].figures > 0;
        let gone = |brigade| !self.armies.command(brigade).pieces.iter().any(stands);
        self.armies
            .brigades(side)
            .fold((0, 0), |(lost, all), brigade| (lost + u16::from(gone(brigade)), all + 1))
    }

    pub fn figures(&self, side: Side) -> u32 {
        self.armies
            .of(side)
            .filter(|&unit| self.armies.arm(unit).is_unit())
            .map(|unit| u32::from(self.roster[unit].figures))
            .sum()
    }

    pub fn scores(&self) -> [f64; 2] {
        let terms = &self.book().victory_end;
        let beaten = |&unit: &UnitId| {
            self.armies.arm(unit).is_unit()
                && (self.roster[unit].is_lost() || self.roster[unit].flight == Some(Flight::Rout))
        };
        let ground = self.armies.scenario.ground_points(&self.roster.objectives, terms.objective);
        Side::BOTH.map(|side| {
            ground[side.index()] + terms.unit * self.armies.of(side.enemy()).filter(beaten).count() as f64
        })
    }

    /// Who would win if time were up, and why.
    pub fn standing(&self) -> (Option<Side>, Text) {
        let (scenario, scores) = (&self.armies.scenario, self.scores());
        for side in Side::BOTH {
            let held = scenario
                .objectives
                .iter()
                .zip(&self.roster.objectives)
                .find(|(_, holder)| **holder == Some(side));
            match (self.armies.host(side).terms, held) {
                (Terms::Points, _) | (Terms::AnyObjective, None) => {}
                (_, Some((objective, _))) => {
                    return (Some(side), say!("victory for {}, holding {}", side, objective.name.clone()));
                }
                (Terms::ObjectiveOnly, None) => {
                    return (
                        Some(side.enemy()),
                        say!("victory for {}, as the enemy holds no objective", side.enemy()),
                    );
                }
            }
        }
        let leads = |side: &Side| {
            scores[side.index()] - scores[side.enemy().index()]
                >= self.book().victory_end.lead.max(1e-6) - 1e-9
        };
        let winner = Side::BOTH
            .into_iter()
            .find(leads)
            .or(Side::BOTH.into_iter().find(|side| scenario.sides[side.index()].wins_ties));
        let score = |side: Side| points(scores[side.index()]);
        match winner {
            Some(side) => {
                (winner, say!("victory for {} on points, {} to {}", side, score(side), score(side.enemy())))
            }
            None => (None, say!("a draw, at {} to {}", score(Side::FIRST), score(Side::SECOND))),
        }
    }
}

impl Referee<'_, '_> {
    /// `stopped` if the players have no more time.
    pub fn end_turn(&mut self, stopped: bool) -> Asked<()> {
        let (look, scenario) = (self.look(), &self.armies.scenario);
        let holders: List =
            look.blockers().into_iter().filter(|&unit| look.roster[unit].flight.is_none()).collect();
        let reach = self.book().victory_end.reach;
        scenario.contest_objectives(
            &mut self.roster.objectives,
            (&holders, reach),
            self.ground,
            rule::victory_end,
            self.play,
        )?;
        let look = self.look();
        let (winner, reason) =
            match Side::BOTH.map(|side| look.brigades_gone(side)).map(|(gone, all)| 2 * gone > all) {
                [true, true] => (None, "Both armies have broken: a draw".to_owned()),
                [false, false] if self.roster.turn < scenario.turns && !stopped => {
                    self.roster.then([Task::Begin]);
                    return Ok(());
                }
                [false, false] => {
                    let (winner, why) = look.standing();
                    (winner, format!("Time is up: {}", why.words(Some(scenario))))
                }
                [beaten, _] => {
                    let side = Side::BOTH[usize::from(beaten)];
                    (
                        Some(side),
                        say!("Victory for {}: most of the enemy's brigades are broken", side)
                            .words(Some(scenario)),
                    )
                }
            };
        let full = |unit: UnitId| {
            Some(look.armies.profile(unit))
                .filter(|it| it.troops.arm.is_unit() && !it.spare)
                .map_or(0, |it| u32::from(it.troops.figures))
        };
        let losses = Side::BOTH.map(|side| {
            1.0 - f64::from(look.figures(side)) / f64::from(look.armies.of(side).map(full).sum::<u32>())
        });
        self.play.log.tell(rule::victory_end, || Event::new(EventKind::Verdict, say!("{}", reason.clone())));
        self.roster.verdict = Some(Verdict {
            winner,
            turns: self.roster.turn,
            losses,
            reason,
            rule: rule::victory_end.as_str().to_owned(),
        });
        Ok(())
    }
}
