//! The Fire phase: who fires at whom, and then the volleys one by one.

use super::{Gaze, List, Look, Referee};
use crate::book::{Paces, rule};
use crate::kinds::{Arm, Code};
use crate::procedures::fire::{Lie, Toll, Volley};
use crate::roster::{Mark, Salvo, Task};
use linstock_core::action::Action;
use linstock_core::ground::{Aim, Miss, Shot, Sight};
use linstock_core::log::EventKind;
use linstock_core::measure::HAIR;
use linstock_core::terrain::Terrains;
use linstock_core::{Asked, Halt, Refusal, RuleId, UnitId, refuse, say};
use std::cmp::Ordering;

/// Lays a battery on a target.
pub const FIRE: &str = "fire";

/// `None` for what the rules refuse.
fn if_legal<T>(tried: Asked<T>) -> Asked<Option<T>> {
    match tried {
        Err(Halt::Refused(_)) => Ok(None),
        other => other.map(Some),
    }
}

impl Look<'_> {
    pub fn may_fire(&self, unit: UnitId) -> Result<(), Refusal> {
        self.armies.troops(unit, self.roster[unit].state).fp(false)?;
        match () {
            _ if self.has(unit, Mark::Fired) => refuse!(rule::fire_target, "{} has fired already", unit),
            _ if self.has(unit, Mark::Marched) => {
                refuse!(rule::move_march, "{} has marched in this turn", unit)
            }
            _ if self.roster.in_contact(unit) => refuse!(rule::fire_target, "{} is in a close combat", unit),
            _ => Ok(()),
        }
    }

    fn targets(&self, unit: UnitId) -> List {
        self.units(self.armies.side(unit).enemy()).filter(|&enemy| !self.roster.in_contact(enemy)).collect()
    }

    /// A mortar's shot at an enemy that it cannot see.
    fn lob(&self, unit: UnitId, target: UnitId) -> Asked<Shot> {
        let reach = self.book().inches(self.troops(unit).reach());
        let high = |aim: &Aim| self.ground.shot(unit, target, &Aim::new(reach, aim.arc, &Sight::CLEAR, &[]));
        let shot = match self.aiming(unit, Gaze::Ahead, 0, high)? {
            Ok(shot) => shot,
            // Only a hill can be in the way, and the shell goes over that.
            Err(Miss::Unseen(_)) => {
                let (flank, cover) = (self.flanks(unit, target)?, Terrains::NONE);
                Shot { target, range: reach, flank, cover, rise: Ordering::Equal, stands: 1, through: 0 }
            }
            Err(miss) => return Err(Refusal::new(rule::fire_target, miss.why(target, reach)).into()),
        };
        let spotters: List = self.commanders(self.armies.side(unit)).collect();
        match self.aiming(target, Gaze::Around, Paces::MAX, |aim| self.ground.sees(target, &spotters, aim))? {
            true => Ok(shot),
            false => refuse!(rule::code_mortar, "No commander can see {}", target),
        }
    }

    /// A unit's shot at an enemy, whether or not it has a nearer one.
    pub fn shot(&self, unit: UnitId, target: UnitId) -> Asked<Shot> {
        self.may_attack(unit, target, rule::fire_target)?;
        self.may_fire(unit)?;
        if self.roster.in_contact(target) {
            return refuse!(rule::fire_target, "{} is in a close combat", target);
        }
        let troops = self.troops(unit);
        match self.bears_on(unit, target, troops.reach(), troops.table()) {
            Err(Halt::Refused(_)) if troops.codes.has(Code::Mortars) => self.lob(unit, target),
            direct => direct,
        }
    }

    fn nearest_shot(&self, unit: UnitId, among: &[UnitId]) -> Asked<Option<Shot>> {
        let troops = self.troops(unit);
        if !troops.codes.has(Code::Mortars) {
            return self.sighted(unit, Gaze::Ahead, troops.reach(), among);
        }
        let near = self.ground.near(unit, self.book().inches(troops.reach()), among)?;
        near.into_iter().find_map(|target| if_legal(self.shot(unit, target)).transpose()).transpose()
    }

    /// The shot that it takes unless it is given another.
    pub fn usual_shot(&self, unit: UnitId) -> Asked<Option<Shot>> {
        if self.may_fire(unit).is_ok() { self.nearest_shot(unit, &self.targets(unit)) } else { Ok(None) }
    }

    /// The nearest few of its shots.
    pub fn shots(&self, unit: UnitId, most: usize) -> Asked<Vec<Shot>> {
        let (mut among, mut shots) = (self.targets(unit), Vec::new());
        while shots.len() < most
            && let Some(shot) = self.nearest_shot(unit, &among)?
        {
            // Whatever is nearer has been found not to be a target.
            let nearer = self.ground.near(unit, shot.range - 2.0 * HAIR, &among)?;
            among.retain(|other| {
                *other != shot.target
                    && (!nearer.contains(other) || self.troops(unit).codes.has(Code::Mortars))
            });
            shots.push(shot);
        }
        Ok(shots)
    }

    fn is_long(&self, unit: UnitId, shot: &Shot) -> bool {
        self.troops(unit).is_long(self.book(), shot.range)
    }

    pub fn may_choose_target(&self, unit: UnitId) -> Asked<bool> {
        if self.armies.profile(unit).troops.arm() != Arm::Guns || self.may_fire(unit).is_err() {
            return Ok(false);
        }
        Ok(matches!(self.shots(unit, 2)?[..], [nearest, _] if self.is_long(unit, &nearest)))
    }

    pub fn lie(&self, unit: UnitId, shot: &Shot) -> Asked<Lie> {
        let flank = shot.flank && self.flanks(unit, shot.target)?;
        Ok(Lie {
            long: self.is_long(unit, shot),
            flank,
            cover: self.troops(shot.target).cover(self.book(), shot.cover),
        })
    }

    pub fn volley(&self, unit: UnitId, shot: &Shot) -> Asked<Volley> {
        Ok(Volley::new(self.book(), &self.troops(unit), &self.troops(shot.target), self.lie(unit, shot)?)?)
    }
}

impl Referee<'_, '_> {
    pub(super) fn lay_guns(&mut self, action: &Action) -> Asked<()> {
        let look = self.look();
        let (&[unit], Action::Order { order, target: Some(target), .. }) = (&action.actors()[..], action)
        else {
            return refuse!(rule::fire_phase, "This is the Fire phase: pick a battery, and its target");
        };
        if order != FIRE || look.troops(unit).arm() != Arm::Guns {
            return refuse!(
                rule::fire_target,
                "Only guns choose a target. All others fire at the nearest enemy"
            );
        }
        look.shot(unit, *target)?;
        if let Some(near) =
            look.usual_shot(unit)?.filter(|it| it.target != *target && !look.is_long(unit, it))
        {
            return refuse!(
                rule::fire_target,
                "{} must fire at {}, which is at short range",
                unit,
                near.target
            );
        }
        self.roster[unit].with = Some(*target);
        self.play.log.effect(rule::fire_target, || say!("{} is laid on {}", unit, *target));
        Ok(())
    }

    pub(super) fn volleys(&mut self) -> Asked<()> {
        let (look, first, mut salvos) = (self.look(), self.roster.first, Vec::new());
        let all = look.units(first).chain(look.units(first.enemy()));
        let (laid, free): (List, List) = all
            .clone()
            .filter(|&unit| look.may_fire(unit).is_ok())
            .partition(|&unit| self.roster[unit].with.is_some());
        let firers = look
            .ground
            .sift(say!("Which of these have an enemy before them, in sight and in range?"), &free)?;
        for unit in all.filter(|unit| laid.contains(unit) || firers.contains(unit)) {
            let chosen =
                self.roster[unit].with.map_or(Ok(None), |target| if_legal(look.shot(unit, target)))?;
            if let Some(shot) = if chosen.is_some() { chosen } else { look.usual_shot(unit)? } {
                let [firer, target] = [unit, shot.target].map(|unit| (unit, self.roster[unit].state));
                salvos.push(Task::Shoot(Salvo { firer, target, lie: look.lie(unit, &shot)? }));
            }
        }
        self.armies.sides.iter().flat_map(|host| &host.units).for_each(|&unit| self.roster[unit].with = None);
        self.roster.side = None;
        self.roster.then(salvos);
        Ok(())
    }

    /// Rolls a volley that `rule` allows, and logs it. The target has yet to suffer it.
    pub(super) fn give_fire(
        &mut self,
        firer: UnitId,
        target: UnitId,
        volley: &Volley,
        rule: RuleId,
    ) -> Asked<Toll> {
        let troops = self.look().troops(target);
        let toll = volley.fire(self.book(), &troops, self.play)?;
        self.mark(firer, Mark::Fired);
        self.mark(target, Mark::FiredOn);
        self.roster[firer].smoke = Some((self.ground.pose(firer), self.roster.turn));
        self.play.log.cite(rule);
        self.play.log.cite(rule::vis_sight);
        self.tell(EventKind::Fire, rule::fire_check, || {
            say!("{} fires on {}: {}", firer, target, toll.words(&troops))
        });
        Ok(toll)
    }

    pub(super) fn shoot(&mut self, Salvo { firer, target, lie }: Salvo) -> Asked<()> {
        if !self.roster[target.0].is_present() {
            self.mark(firer.0, Mark::Fired);
            return Ok(());
        }
        let [troops, enemy] = [firer, target].map(|(unit, state)| self.armies.troops(unit, state));
        let rule = if troops.codes.has(Code::Mortars) { rule::code_mortar } else { rule::fire_phase };
        let toll =
            self.give_fire(firer.0, target.0, &Volley::new(self.book(), &troops, &enemy, lie)?, rule)?;
        self.suffer(target.0, toll, Some(firer.0))
    }
}
