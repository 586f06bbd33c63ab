//! Who may fire, at whom, and to what effect.

use super::{List, Look};
use crate::book::rule;
use crate::procedures::fire::{Fire, Lie, Occasion};
use crate::roster::Shot;
use crate::troops::{Arm, Round};
use linstock_core::ground::{self, Aim, FireArc, Miss};
use linstock_core::{Asked, Inches, Refusal, RuleId, UnitId, refuse};
use std::cmp::Ordering;

impl From<ground::Shot> for Lie {
    fn from(shot: ground::Shot) -> Lie {
        Lie {
            range: shot.range,
            flank: shot.flank,
            cover: shot.cover,
            uphill: shot.rise == Ordering::Greater,
        }
    }
}

impl<'a> Look<'a> {
    /// What a piece might fire: each kind of round, or just its small arms.
    pub fn loads(self, unit: UnitId) -> &'static [Option<Round>] {
        match self.troops(unit).arm {
            Arm::Section => {
                &[Some(Round::Canister), Some(Round::Case), Some(Round::Shell), Some(Round::Shot)]
            }
            Arm::Leader | Arm::Crew => &[],
            _ => &[None],
        }
    }

    pub fn occasion(self, round: Option<Round>, reacting: bool) -> Occasion {
        Occasion { round, turn: self.roster.turn, reacting }
    }

    /// Whether it may fire this on the card in play, at anything.
    pub fn may_fire(self, unit: UnitId, round: Option<Round>) -> Result<(), Refusal> {
        self.may_act(unit)?;
        let now = &self.roster[unit].now;
        match () {
            _ if now.fired => refuse!(rule::turn_one_action, "{} has fired on this card", unit),
            _ if now.moved && !self.troops(unit).is_marksman() => {
                refuse!(rule::turn_one_action, "{} has moved, and cannot also fire", unit)
            }
            _ => self.party(unit).ready(self.book, self.occasion(round, false)),
        }
    }

    /// The regiments that are on their feet.
    pub fn blockers(self) -> List {
        self.all_those(|troops| troops.is_regiment() && !troops.prone)
    }

    pub fn aim(self, unit: UnitId, reach: Inches, blockers: &'a [UnitId]) -> Aim<'a> {
        let arc = if self.troops(unit).is_one_man() {
            FireArc::AllRound
        } else {
            FireArc::Middle(self.book.sight_line.arc)
        };
        Aim::new(reach, arc, &self.armies.sight, blockers)
    }

    /// The line to a target within a reach that `rule` gives.
    pub fn line(self, unit: UnitId, target: UnitId, (reach, rule): (Inches, RuleId)) -> Asked<ground::Shot> {
        let blockers = self.blockers();
        self.ground.shot(unit, target, &self.aim(unit, reach, &blockers))?.map_err(|miss| {
            Refusal::new(
                if matches!(miss, Miss::Range(_)) { rule } else { rule::sight_line },
                miss.why(target, reach),
            )
            .into()
        })
    }

    /// The shot that it has at a target, whoever's card it is.
    pub fn shot(self, firer: UnitId, target: UnitId, round: Option<Round>, reacting: bool) -> Asked<Shot> {
        self.hostile(firer, target, rule::sight_line)?;
        let party = self.party(firer);
        party.ready(self.book, self.occasion(round, reacting))?;
        party.may_aim_at(&self.party(target), round)?;
        let lie = self.line(firer, target, party.troops.reach(self.book, round))?.into();
        Ok(Shot { firer, target, round, lie, reacting })
    }

    pub fn fire_of(self, shot: Shot) -> Result<Fire<'a>, Refusal> {
        let when = self.occasion(shot.round, shot.reacting);
        Fire::new(self.book, &self.party(shot.firer), &self.party(shot.target), shot.lie, when)
    }

    /// Every shot that it may take on this card, with the hits to be expected, best first.
    pub fn shots(self, firer: UnitId) -> Asked<Vec<(Shot, f64)>> {
        let loads = || self.loads(firer).iter().copied().filter(|&round| self.may_fire(firer, round).is_ok());
        let Some(reach) = loads().map(|round| self.troops(firer).reach(self.book, round).0).reduce(f64::max)
        else {
            return Ok(Vec::new());
        };
        let (marksman, blockers) = (self.troops(firer).is_marksman(), self.blockers());
        let marks = self.those(self.armies.side(firer).enemy(), |it| {
            !it.abandoned && (marksman || it.arm != Arm::Leader)
        });
        let lines = self.ground.shots(firer, &marks, &self.aim(firer, reach, &blockers))?;
        let shots = loads().flat_map(|round| {
            lines.iter().map(move |&line| Shot {
                firer,
                target: line.target,
                round,
                lie: line.into(),
                reacting: false,
            })
        });
        let mut shots: Vec<(Shot, f64)> =
            shots.filter_map(|shot| Some((shot, self.fire_of(shot).ok()?.mean()))).collect();
        shots.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(shots)
    }

    /// The best that could hit anything, at troops rather than at single men if there is the choice.
    pub fn best_shot(self, unit: UnitId) -> Asked<Option<Shot>> {
        let useful = self.shots(unit)?.into_iter().filter(|&(_, hits)| hits > 0.0).map(|(shot, _)| shot);
        let marksman = self.troops(unit).is_marksman();
        Ok(useful.min_by_key(|shot| !marksman && self.troops(shot.target).is_one_man()))
    }

    /// At a real table, any unit that is ready may have one.
    pub fn has_shot(self, unit: UnitId) -> bool {
        match self.ground.measures() {
            true => self.best_shot(unit).is_ok_and(|shot| shot.is_some()),
            false => self.loads(unit).iter().any(|&round| self.may_fire(unit, round).is_ok()),
        }
    }
}
