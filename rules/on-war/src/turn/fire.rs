//! The Shooting step.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::formation::Formation;
use crate::procedures::fire::{Haste, Lie, Volley};
use crate::roster::Task;
use crate::troops::Troops;
use linstock_core::ground::{Aim, FireArc, Miss, Shot};
use linstock_core::log::{Event, EventKind};
use linstock_core::measure::Shape;
use linstock_core::odds::Procedure;
use linstock_core::text::counted;
use linstock_core::{Asked, Degrees, Inches, Refusal, RuleId, UnitId, refuse, say};

pub const FIRE: &str = "fire";
/// At a hurried rate, so as to assault afterward.
pub const FIRE_LIGHT: &str = "fire-light";
pub const FIRE_ALL: &str = "fire-all";

impl Look<'_> {
    pub fn may_shoot(&self, unit: UnitId) -> Result<(), Refusal> {
        self.able(unit)?;
        self.troops(unit).armed(self.book())?;
        match self.roster[unit].now {
            now if now.fired => refuse!(rule::fire_weapons, "{} has shot already this turn", unit),
            now if now.doubled => {
                refuse!(rule::move_double, "{} moved at the double, and cannot shoot", unit)
            }
            _ => Ok(()),
        }
    }

    /// Lends the lines that troops have to the front. Infantry look through their own skirmishers.
    pub fn aiming<T>(&self, troops: &Troops, range: Inches, arc: Degrees, ask: impl FnOnce(&Aim) -> T) -> T {
        let screens_for = |&other: &UnitId| {
            troops.class.is_infantry()
                && self.roster[other].formation.is_loose()
                && self.troops(other).is_skirmishing()
        };
        let (screens, mut blockers): (List, List) = self.units(troops.side).partition(screens_for);
        blockers.extend(self.units(troops.side.enemy()));
        let shape = troops.shape(self.book());
        let arc = match troops.formation {
            Formation::Square => FireArc::AllRound,
            Formation::Wedge => FireArc::Corners(arc),
            _ => FireArc::Stands(arc, Shape { stands: troops.muskets(self.book()).into(), ..shape }),
        };
        ask(&Aim { screens: &screens, ..Aim::new(range, arc, &self.armies.sight, &blockers) })
    }

    /// The rule that a line of fire or of sight falls foul of.
    pub fn missed(&self, miss: Miss, target: UnitId, reach: Inches, otherwise: RuleId) -> Refusal {
        let rule = match miss {
            Miss::Blocked(other) if self.troops(other).is_skirmishing() => rule::loose_screen,
            Miss::Blocked(_) | Miss::Unseen(_) => rule::terrain_sight,
            _ => otherwise,
        };
        Refusal::new(rule, miss.why(target, reach))
    }

    /// The shots that it has, nearest first.
    pub fn shots(&self, unit: UnitId) -> Asked<Vec<Shot>> {
        let (troops, book) = (self.troops(unit), self.book());
        let (Ok(()), Ok(weapon)) = (self.may_shoot(unit), troops.armed(book)) else { return Ok(Vec::new()) };
        let mut targets = self.about(unit, weapon.range, troops.side.enemy());
        if self.ground.measures() {
            targets = self.ground.near(unit, weapon.range, &targets)?.into_iter().collect();
        }
        if targets.is_empty() {
            return Ok(Vec::new());
        }
        self.aiming(&troops, weapon.range, book.fire_weapons.arc, |aim| {
            self.ground.shots(unit, &targets, aim)
        })
    }

    pub fn shot(&self, unit: UnitId, target: UnitId) -> Asked<Shot> {
        self.may_shoot(unit)?;
        self.may_attack(unit, target, rule::fire_weapons)?;
        let (troops, book) = (self.troops(unit), self.book());
        let range = troops.armed(book)?.range;
        let shot =
            self.aiming(&troops, range, book.fire_weapons.arc, |aim| self.ground.shot(unit, target, aim))?;
        Ok(shot.map_err(|miss| self.missed(miss, target, range, rule::fire_weapons))?)
    }

    pub fn volley(&self, unit: UnitId, shot: &Shot, light: bool) -> Result<Volley, Refusal> {
        let lie = Lie {
            range: shot.range,
            stands: shot.stands as u8,
            cover: shot.cover,
            through: shot.through as u8,
        };
        let haste = match (self.roster[unit].now.moved, light) {
            (true, _) => Haste::Moved,
            (false, true) => Haste::WillAssault,
            (false, false) => Haste::None,
        };
        Volley::shot(self.book(), &self.troops(unit), &self.troops(shot.target), lie, haste)
    }

    /// Its shots, the most hurtful first.
    pub fn best_shots(&self, unit: UnitId) -> Asked<Vec<Shot>> {
        let mut shots = self.shots(unit)?;
        let worth = |shot: &Shot| self.volley(unit, shot, false).map_or(0.0, |volley| volley.expected().1);
        shots.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        Ok(shots)
    }
}

impl Referee<'_, '_> {
    pub(super) fn shoot(&mut self, order: &str, units: &[UnitId], target: Option<UnitId>) -> Asked<()> {
        match (order, units, target) {
            (FIRE | FIRE_LIGHT, &[unit], Some(target)) => {
                let shot = self.look().shot(unit, target)?;
                self.fire(unit, &shot, order == FIRE_LIGHT)?;
            }
            (FIRE_ALL, [_, ..], None) => {
                let mut fired = false;
                for &unit in units {
                    if let Some(shot) = self.look().best_shots(unit)?.first() {
                        self.fire(unit, shot, false)?;
                        fired = true;
                    }
                }
                if !fired && self.ground.measures() {
                    return refuse!(rule::fire_weapons, "None of those units has a shot");
                }
            }
            _ => {
                let orders = "The orders now are fire or fire-light, for a unit and its target, and fire-all";
                return Err(Refusal::malformed(orders).into());
            }
        }
        self.instead([Task::Offer]);
        Ok(())
    }

    fn fire(&mut self, unit: UnitId, shot: &Shot, light: bool) -> Asked<()> {
        let (target, book) = (shot.target, self.book());
        let (volley, head) = (self.look().volley(unit, shot, light)?, self.look().head(target));
        if self.look().parent(unit).is_some() {
            self.play.log.cite(rule::attach_shoot);
        }
        if shot.cover.meets(book.terrain_sight.conceals) {
            self.play.log.cite(rule::terrain_sight);
        }
        let toll = volley.run(self.play)?;
        (self.roster[unit].now.fired, self.roster[unit].now.volleyed) = (true, volley.is_deliberate(book));
        self.play.log.tell(rule::fire_weapons, || {
            let text = say!("{} fires on {} at {}: {}", unit, target, shot.range, told(toll.hits, toll.lost));
            Event::new(EventKind::Fire, text)
        });
        let morale = &mut self.roster[head].morale;
        morale.hits = morale.hits.saturating_add(toll.hits);
        self.lose(target, toll.lost, rule::fire_losses)?;
        let morale = self.roster[head].morale;
        if self.roster[head].is_present()
            && morale.hits >= book.fire_pin.hits.into()
            && !morale.pinned
            && !morale.routing
        {
            self.roster[head].morale.pinned = true;
            self.play.log.effect(rule::fire_pin, || say!("{} is pinned by {} hits", head, morale.hits));
        }
        Ok(())
    }
}

/// What came of a volley, in words.
pub(super) fn told(hits: u16, lost: u8) -> String {
    match (hits, lost) {
        (0, _) => "no hits".to_owned(),
        (1, 0) => "1 hit, saved".to_owned(),
        (_, 0) => format!("{hits} hits, all saved"),
        _ => format!("{}, {} lost", counted(hits, "hit"), counted(lost, "stand")),
    }
}
