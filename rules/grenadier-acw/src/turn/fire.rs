//! The Fire phase.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::cover::REDOUBTS;
use crate::guns::Ammo;
use crate::procedures::fire::{Lately, Lie, Manner, Toll, Volley};
use crate::procedures::works::{batter, bounce};
use crate::tasks::Task;
use crate::troops::{Arm, Formation, Troops};
use linstock_core::ground::{Aim, FireArc, Miss, Shot};
use linstock_core::log::{Event, EventKind};
use linstock_core::measure::{HAIR, Shape};
use linstock_core::text::counted;
use linstock_core::{Asked, Inches, Refusal, RuleId, Side, UnitId, refuse, say};

pub const FIRE_ALL: &str = "fire-all";

/// Targets whose ranges differ by less than this are equally near.
const EQUALLY_NEAR: Inches = 0.05;

impl Look<'_> {
    pub fn may_shoot(&self, unit: UnitId) -> Result<(), Refusal> {
        self.able(unit)?;
        let (troops, piece) = (self.bare(unit), &self.roster[unit]);
        troops.may_fire()?;
        let (rule, why) = match piece.now {
            _ if piece.memory.fired == self.roster.turn => {
                (rule::fire_targets, "{} has had its shot for this turn")
            }
            now if now.charged => (rule::fire_targets, "{} has charged, and cannot fire"),
            now if now.tactical => (rule::move_tactical_limits, "{} made a tactical march, and cannot fire"),
            now if now.hauled => (rule::gun_fire, "{} moved limbered, and cannot fire"),
            now if now.lay && troops.arm.is_guns() => {
                (rule::fire_from_prone, "The crew of {} has lain down this turn")
            }
            _ => return Ok(()),
        };
        refuse!(rule, why, unit)
    }

    /// Every unit that stops sight.
    pub fn blockers(&self) -> List {
        Side::BOTH.into_iter().flat_map(|side| self.units(side)).collect()
    }

    /// Those of them that may lie between a unit and any part of targets within its reach.
    pub fn blockers_within(&self, unit: UnitId, reach: Inches, targets: &[UnitId]) -> List {
        let sizes = targets.iter().map(|&target| self.shape(target).outline());
        let reach = reach + sizes.map(|size| size.width + size.depth).fold(0.0, f64::max);
        let near = Side::BOTH.into_iter().flat_map(|side| self.about(unit, reach, side));
        near.filter(|&it| self.armies.arm(it).is_unit()).collect()
    }

    pub fn aim<'b>(&'b self, range: Inches, arc: FireArc, blockers: &'b [UnitId]) -> Aim<'b> {
        Aim {
            clearance: self.book().ground_sight.clear,
            ..Aim::new(range, arc, &self.armies.sight, blockers)
        }
    }

    /// Its whole front is one stand, so that range is between nearest points.
    pub fn arc(&self, troops: &Troops) -> FireArc {
        let arcs = &self.book().fire_targets;
        let angle = if troops.is_skirmishing() { arcs.skirmishers } else { arcs.arc };
        if self.ground.measures() {
            FireArc::Stands(angle, Shape::single(troops.shape(self.book()).outline()))
        } else {
            FireArc::Corners(angle)
        }
    }

    /// The rule that a line of fire or of sight falls foul of.
    pub fn missed(&self, miss: Miss, target: UnitId, (reach, rule): (Inches, RuleId)) -> Refusal {
        let rule = match miss {
            Miss::Blocked(_) | Miss::Unseen(_) => rule::ground_sight,
            Miss::Range(_) => rule,
            Miss::Arc | Miss::NoLine => rule::fire_targets,
        };
        Refusal::new(rule, miss.why(target, reach))
    }

    /// Checks that a unit could fire on this piece, if it had a line to it.
    fn may_aim_at(&self, unit: UnitId, target: UnitId) -> Result<(), Refusal> {
        match self.armies.arm(target) {
            _ if self.armies.side(target) == self.armies.side(unit) || !self.roster[target].is_present() => {
                refuse!(rule::fire_targets, "{} is not an enemy in sight", target)
            }
            Arm::Wagon => refuse!(rule::fire_low_effect, "A wagon is taken by reaching it, and not by fire"),
            arm if arm.is_general() && self.armies.arm(unit) != Arm::Sniper => {
                refuse!(rule::sniper_general, "Only a sniper may aim at a general")
            }
            _ if self.in_melee(target) => refuse!(rule::fire_targets, "{} is in a melee", target),
            _ => Ok(()),
        }
    }

    /// The line to one piece, whatever else may be nearer.
    pub fn line(&self, unit: UnitId, target: UnitId) -> Asked<Shot> {
        self.may_shoot(unit)?;
        self.may_aim_at(unit, target)?;
        let (troops, book) = (self.bare(unit), self.book());
        let range = (
            troops.reach(book),
            if troops.arm.is_guns() { rule::gun_bands } else { troops.arms.range(book).1 },
        );
        let shot = self.ground.shot(unit, target, &self.aim(range.0, self.arc(&troops), &self.blockers()))?;
        Ok(shot.map_err(|miss| self.missed(miss, target, range))?)
    }

    /// The shots that it may take, nearest first.
    pub fn shots(&self, unit: UnitId) -> Asked<Vec<Shot>> {
        if self.may_shoot(unit).is_err() {
            return Ok(Vec::new());
        }
        let troops = self.bare(unit);
        let reach = troops.reach(self.book());
        let mut targets: List = self
            .about(unit, reach, troops.side.enemy())
            .into_iter()
            .filter(|&target| {
                (self.armies.arm(target).is_unit()
                    || self.armies.arm(target) == Arm::Sniper
                    || troops.arm == Arm::Sniper)
                    && self.may_aim_at(unit, target).is_ok()
            })
            .collect();
        if self.ground.measures() {
            targets = self.ground.near(unit, reach, &targets)?.into_iter().collect();
        }
        if targets.is_empty() {
            return Ok(Vec::new());
        }
        let blockers = self.blockers_within(unit, reach, &targets);
        let mut shots = self.ground.shots(unit, &targets, &self.aim(reach, self.arc(&troops), &blockers))?;
        let is_unit = |shot: &Shot| self.armies.arm(shot.target).is_unit();
        if let Some(nearest) = shots
            .iter()
            .find(|shot| is_unit(shot))
            .map(|shot| shot.range)
            .filter(|_| !troops.arm.is_guns() && troops.arm != Arm::Sniper)
        {
            shots.retain(|shot| !is_unit(shot) || shot.range <= nearest + EQUALLY_NEAR + HAIR);
        }
        Ok(shots)
    }

    /// The shot at one piece. At a real table the players have picked the nearest.
    pub fn shot(&self, unit: UnitId, target: UnitId) -> Asked<Shot> {
        let line = self.line(unit, target)?;
        if !self.ground.measures() {
            return Ok(line);
        }
        let shots = self.shots(unit)?;
        match shots.iter().find(|shot| self.armies.arm(shot.target).is_unit()) {
            Some(nearest) if shots.iter().all(|shot| shot.target != target) => {
                refuse!(rule::fire_targets, "{} must fire on {}, which is nearer", unit, nearest.target)
            }
            _ => Ok(line),
        }
    }

    pub fn lately(&self, unit: UnitId) -> Lately {
        let piece = &self.roster[unit];
        let hot = piece.memory.fired > 0 && piece.memory.fired + 1 == self.roster.turn;
        Lately {
            moved: piece.now.moved,
            hot,
            ambush: self.armies.profile(unit).bushwhacks
                && piece.memory.sprung == 0
                && piece.formation == Formation::Skirmish,
        }
    }

    pub fn volley(&self, unit: UnitId, shot: &Shot, manner: Manner) -> Asked<Volley> {
        let (firer, target, book) = (self.bare(unit), self.bare(shot.target), self.book());
        let in_line =
            matches!(target.formation, Formation::Line | Formation::ClosedUp(_)) && target.arm.is_unit();
        let enfiladed = in_line
            && !firer.is_skirmishing()
            && self.ground.enfilades(unit, shot.target, book.fire_hits.enfilade)?;
        let lie = Lie { range: shot.range, cover: self.cover(shot.target, shot.cover)?, enfiladed };
        Ok(Volley { firer, target, lie, manner, lately: self.lately(unit) }.checked(book)?)
    }

    /// Its shots at units, the most hurtful first, and then any at single men.
    pub fn best_shots(&self, unit: UnitId) -> Asked<Vec<Shot>> {
        let mut shots = self.shots(unit)?;
        let worth = |shot: &Shot| {
            self.volley(unit, shot, Manner::Plain).map_or(0.0, |volley| volley.expected(self.book()))
        };
        shots.sort_by_cached_key(|shot| {
            (!self.armies.arm(shot.target).is_unit(), -(worth(shot) * 1000.0) as i64)
        });
        Ok(shots)
    }
}

impl Referee<'_, '_> {
    pub(super) fn shoot(&mut self, order: &str, units: &[UnitId], target: Option<UnitId>) -> Asked<()> {
        match (Manner::named(order), units, target) {
            (Some(manner), &[unit], Some(target)) => {
                let shot = self.look().shot(unit, target)?;
                self.fire(unit, &shot, manner)?;
            }
            (None, [_, ..], None) if order == FIRE_ALL => {
                let mut idle = self.ground.measures();
                for &unit in units {
                    let Some(&shot) = self.look().best_shots(unit)?.first() else { continue };
                    self.fire(unit, &shot, Manner::Plain)?;
                    idle = false;
                }
                if idle {
                    return refuse!(rule::fire_targets, "Not one of them has a shot");
                }
            }
            _ => {
                let orders =
                    "The orders now are fire, pour, shot, shell or canister, at a target, and fire-all";
                return Err(Refusal::malformed(orders).into());
            }
        }
        self.instead([Task::Offer]);
        Ok(())
    }

    pub(super) fn fire(&mut self, unit: UnitId, shot: &Shot, manner: Manner) -> Asked<()> {
        let (target, book, volley) = (shot.target, self.book(), self.look().volley(unit, shot, manner)?);
        let works = self
            .look()
            .works_at(target, shot.cover.and(REDOUBTS))?
            .filter(|_| volley.manner == Manner::With(Ammo::Shot));
        let second = self
            .look()
            .waves(target)
            .first()
            .copied()
            .filter(|_| volley.firer.arm.is_guns() && self.roster[target].behind.is_none());
        self.show_itself(unit);
        let toll = volley.roll(book, self.play)?;
        self.roster[unit].memory.fired = self.roster.turn;
        self.roster[unit].low |= toll.low;
        if volley.lately.ambush {
            self.roster[unit].memory.sprung = self.roster.turn;
            (self.roster[target].now.shaken, self.roster[target].now.ambushed) = (true, true);
        }
        let skirmishers = volley.firer.is_skirmishing();
        let verb = match volley.manner {
            Manner::Plain | Manner::With(Ammo::Bullets) => "{} fires on {} at {}: {}",
            Manner::Pour => "{} pours fire on {} at {}: {}",
            Manner::With(Ammo::Canister) => "{} fires canister at {} at {}: {}",
            Manner::With(Ammo::Shell) => "{} fires shell at {} at {}: {}",
            Manner::With(Ammo::Shot) => "{} fires shot at {} at {}: {}",
        };
        let lost = self.wound(target, toll.hits, toll.kills);
        let dps = self.roster[target].dps;
        self.play.log.cite(rule::ground_sight);
        if volley.firer.prone {
            self.play.log.cite(rule::fire_from_prone);
        }
        let seen = Toll { low: toll.low && !self.play.log.discreet, ..toll };
        self.play.log.tell(rule::fire_targets, || {
            Event::new(EventKind::Fire, say!(verb, unit, target, shot.range, told(&seen, dps, lost)))
        });
        match toll.risk {
            true if volley.target.arm.is_general() => self.risk(target, true)?,
            true => self.risk_near(target, skirmishers)?,
            false => {}
        }
        self.lose(target, lost);
        if let Some(wave) = second.filter(|_| toll.hits > 0) {
            let hits = bounce(book, toll.hits, volley.firer.side, self.play)?;
            let (lost, dps) = (self.wound(wave, hits, 0), self.roster[wave].dps);
            self.play.log.effect(rule::wave_bounce, || {
                say!(
                    "The fire carries on to {}: {}",
                    wave,
                    told(&Toll { hits, ..Toll::default() }, dps, lost)
                )
            });
            self.lose(wave, lost);
        }
        works.map_or(Ok(()), |nth| self.batter(nth, &volley.firer))?;
        if toll.burst {
            self.play.log.effect(rule::gun_burst, || say!("A gun of {} bursts", unit));
            self.reduce(unit, volley.firer.burst(book));
        }
        Ok(())
    }

    /// Takes hits as DPs, and gives the figures that are to be lost.
    fn wound(&mut self, unit: UnitId, hits: u8, kills: u8) -> u8 {
        let mut troops = self.look().bare(unit);
        let lost = troops.wound(self.book(), hits, kills);
        if hits > 0 {
            self.play.log.cite(rule::dp_hits);
        }
        let piece = &mut self.roster[unit];
        (piece.dps, piece.now.hit, piece.now.shaken) =
            (troops.dps, piece.now.hit || hits > 0 || lost > 0, piece.now.shaken || lost > 0);
        lost
    }

    fn batter(&mut self, nth: usize, guns: &Troops) -> Asked<()> {
        let (Some(was), book) = (self.roster.works[nth], self.book()) else { return Ok(()) };
        let points = batter(book, guns.battery.class(book), guns.side, self.play)?;
        let (left, feature) =
            (was.less(book, points), &self.armies.scenario.terrain[usize::from(self.armies.works[nth].0)]);
        self.roster.works[nth] = left;
        match left {
            None => self.tell_test(rule::works_reduce, || say!("The shot levels {}", feature.title())),
            Some(left) if left.strength != was.strength => self.tell_test(rule::works_reduce, || {
                say!("The shot leaves {} only {}", feature.title(), left.strength.words())
            }),
            Some(left) => self.tell_test(rule::works_batter, || {
                say!(
                    "The shot takes {} from {}, leaving {}",
                    counted(points, "point"),
                    feature.title(),
                    left.points
                )
            }),
        }
        Ok(())
    }
}

/// What came of a volley, in words.
fn told(toll: &Toll, dps: u8, lost: u8) -> String {
    let harm = match (toll.hits, lost) {
        _ if toll.jammed => "it jams".to_owned(),
        (0, 0) => if toll.risk { "a general is at risk" } else { "no hits" }.to_owned(),
        (0, _) => format!("{} lost", counted(lost, "figure")),
        (hits, 0) => format!("{}, making {}", counted(hits, "hit"), counted(dps, "DP")),
        (hits, _) => format!("{}, {} lost", counted(hits, "hit"), counted(lost, "figure")),
    };
    if toll.low { harm + "; the firer is low on ammunition" } else { harm }
}
