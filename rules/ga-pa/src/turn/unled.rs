//! The units that no order has reached.

use super::march::MARGIN;
use super::{Gaze, List, Look, Referee};
use crate::book::{Paces, Urge, rule};
use crate::kinds::Arm;
use crate::procedures::unled::{self, Plight, Unled};
use crate::roster::{Choice, Mark, Task};
use crate::troops::{IMPASSABLE, Status};
use linstock_core::ground::Facing;
use linstock_core::log::EventKind;
use linstock_core::measure::HAIR;
use linstock_core::text::Who;
use linstock_core::{Asked, Point, Side, UnitId, say};

impl Look<'_> {
    fn is_unled(&self, unit: UnitId) -> bool {
        let done = self.has(unit, Mark::Acted) || self.has(unit, Mark::Unled);
        self.roster[unit].stands() && !done && !self.roster.in_contact(unit)
    }

    fn threats(&self, to: UnitId) -> List {
        self.standing(self.armies.side(to).enemy()).collect()
    }

    /// The nearest of these enemies that is near enough to count as near.
    fn pressing(&self, unit: UnitId, gaze: Gaze, threats: &[UnitId]) -> Asked<Option<UnitId>> {
        let terms = &self.book().unc_situation;
        let is_horse = |it: UnitId| self.armies.troops(it, self.roster[it].state).arm() == Arm::Horse;
        let nearest =
            |range, among: &[UnitId]| Ok(self.sighted(unit, gaze, range, among)?.map(|shot| shot.target));
        match nearest(if is_horse(unit) { terms.near_horse } else { terms.near }, threats)? {
            None if !is_horse(unit) => nearest(
                terms.near_horse,
                &threats.iter().copied().filter(|&it| is_horse(it)).collect::<List>(),
            ),
            found => Ok(found),
        }
    }

    /// Its situation, and the enemy who makes it so.
    pub fn unled(&self, unit: UnitId) -> Asked<(Unled, Option<UnitId>)> {
        let (troops, terms, threats) = (self.troops(unit), &self.book().unc_situation, self.threats(unit));
        let fired_on = self.roster[unit].last.has(Mark::FiredOn);
        let unled = |plight, enemy| Ok((Unled { troops, plight, fired_on }, enemy));
        if troops.state.is_disordered() {
            return unled(Plight::Shaken, None);
        }
        let [near, far] =
            [terms.near.max(terms.near_horse), terms.distant.max(terms.near).max(terms.near_horse)];
        let Some(nearest) = self.sighted(unit, Gaze::Around, far, &threats)? else {
            return unled(if fired_on { Plight::Distant } else { Plight::Clear }, None);
        };
        if nearest.range > self.book().inches(near) + HAIR {
            return unled(Plight::Distant, Some(nearest.target));
        } else if let Some(enemy) = self.pressing(unit, Gaze::Ahead, &threats)? {
            return unled(Plight::Near, Some(enemy));
        }
        match self.pressing(unit, Gaze::Around, &threats)? {
            Some(enemy) => unled(Plight::Flanked, Some(enemy)),
            None => unled(Plight::Distant, Some(nearest.target)),
        }
    }
}

impl Referee<'_, '_> {
    pub(super) fn leave_to_themselves(&mut self, side: Side) -> Asked<()> {
        let look = self.look();
        let mut unled: List = look.units(side).filter(|&unit| look.is_unled(unit)).collect();
        let enemies: Vec<Point> =
            look.standing(side.enemy()).map(|enemy| look.ground.pose(enemy).at()).collect();
        let apart = |unit, from: Point| {
            (enemies.iter().map(|&at| (at - from).dot(at - from)).fold(f64::MAX, f64::min) as u64, unit)
        };
        unled.sort_by_cached_key(|&unit| apart(unit, look.ground.pose(unit).at()));
        let question =
            say!("These have had no orders, and roll from the front. Which are nearest the enemy, in order?");
        let unled = look.ground.ranked(question, &unled)?;
        let standing = look.standing(side);
        let (orderless, all) =
            (standing.clone().filter(|&unit| !look.has(unit, Mark::Controlled)).count(), standing.count());
        self.roster.side = Some(side);
        if all > 0 {
            let text = || say!("{}: {} of {} units have had no orders", side, orderless as i32, all as i32);
            self.play.log.effect(rule::seq_activation, text);
        }
        let mut tasks = Vec::new();
        // A broken command goes back rear rank first.
        for unit in unled.into_iter().rev() {
            if self.look().is_broken(unit) {
                self.mark(unit, Mark::Acted);
                self.retire(unit, rule::army_command)?;
            } else if self.look().troops(unit).arm() != Arm::Guns {
                tasks.push(Task::Drift(unit));
            }
        }
        self.roster.then(tasks.into_iter().rev().chain([Task::Offer(Choice::Free(side))]));
        Ok(())
    }

    /// Rolls for a unit and its group, and has each do as it is moved to.
    pub(super) fn drift(&mut self, first: UnitId) -> Asked<()> {
        let (look, book) = (self.look(), self.book());
        if !look.is_unled(first) {
            return Ok(());
        } else if look.has(first, Mark::Attacks) {
            self.mark(first, Mark::Unled);
            return self.follow_urge(first, Urge::Attack, None);
        }
        let mut group = look.group(first, |unit| look.is_unled(unit) && !look.has(unit, Mark::Attacks))?;
        let turn =
            |&unit: &UnitId| self.roster.tasks.iter().rev().position(|&task| task == Task::Drift(unit));
        group.sort_by_cached_key(turn);
        let plights = group.iter().map(|&unit| look.unled(unit)).collect::<Asked<Vec<_>>>()?;
        self.roster.tasks.retain(|task| !matches!(task, Task::Drift(unit) if group.contains(unit)));
        let total = unled::roll(Who::Unit(first), group.len() - 1, self.armies.side(first), self.play)?;
        let urges: Vec<Urge> = plights.iter().map(|(unled, _)| unled.read(book, total, self.play)).collect();
        self.tell(EventKind::Test, rule::unc_actions, || {
            let mut all: Vec<&str> = urges.iter().map(|urge| urge.words()).collect();
            all.sort();
            all.dedup();
            say!(
                if urges.len() > 1 { "{} and its group, left alone: {}" } else { "{}, left alone: {}" },
                first,
                all.join(", ")
            )
        });
        group.iter().for_each(|&unit| self.mark(unit, Mark::Unled));
        // Those who give ground go last, and rear rank first, so that no rank goes through another.
        let deeds =
            group.into_iter().zip(urges).zip(plights).map(|((unit, urge), (_, enemy))| (unit, urge, enemy));
        let (back, on): (Vec<_>, Vec<_>) = deeds.partition(|deed| deed.1 >= Urge::Retire);
        on.into_iter()
            .chain(back.into_iter().rev())
            .try_for_each(|(unit, urge, enemy)| self.follow_urge(unit, urge, enemy))
    }

    fn retire(&mut self, unit: UnitId, rule: linstock_core::RuleId) -> Asked<()> {
        let inches = self.full_move(unit) * self.book().unc_actions.retire;
        if inches > 0.0 { self.give_ground(unit, &[], inches, rule, "{} retires") } else { Ok(()) }
    }

    fn follow_urge(&mut self, unit: UnitId, urge: Urge, enemy: Option<UnitId>) -> Asked<()> {
        self.mark(unit, if urge == Urge::Free { Mark::Free } else { Mark::Acted });
        let (book, troops, full) = (self.book(), self.look().troops(unit), self.full_move(unit));
        match urge {
            Urge::Repeat if self.roster[unit].last.has(Mark::Forward) => {
                self.press(unit, (None, full, 0.0), rule::unc_actions, || say!("{} keeps going", unit))?
            }
            Urge::Repeat if !self.ground.measures() => self
                .play
                .log
                .effect(rule::unc_actions, || say!("{} stays where it is, as it did last turn", unit)),
            Urge::Free | Urge::Hold | Urge::Repeat => {}
            Urge::Advance | Urge::Attack => {
                let look = self.look();
                let seen = || look.sighted(unit, Gaze::Around, Paces::MAX, &look.threats(unit));
                let enemy = if enemy.is_some() { enemy } else { seen()?.map(|shot| shot.target) };
                let range =
                    if troops.values.fp.is_some() { troops.values.range } else { book.unc_actions.halt };
                let short = if urge == Urge::Attack { self.berth() } else { book.inches(range) - MARGIN };
                if urge == Urge::Attack {
                    self.mark(unit, Mark::Attacks);
                    if let Some(target) = enemy
                        && self.look().would_charge(unit, target)?
                    {
                        self.roster.then([Task::Charge { unit, target, checks: false }]);
                        return Ok(());
                    }
                }
                self.press(unit, (enemy, full, short), rule::unc_actions, || match enemy {
                    Some(enemy) => say!("{} advances on {}, to no nearer than {}", unit, enemy, short),
                    None => say!("{} advances", unit),
                })?
            }
            Urge::Face => {
                let Some(enemy) = enemy else { return Ok(()) };
                let path = self.ground.face(unit, Facing::Toward(enemy), IMPASSABLE);
                self.moved(rule::unc_actions, unit, path, || say!("{} turns to face {}", unit, enemy));
            }
            Urge::Reform => {
                self.roster[unit].state.status = Status::Sound;
                self.play.log.effect(rule::unc_actions, || say!("{} recovers its order", unit));
            }
            Urge::Retire => self.retire(unit, rule::unc_actions)?,
            Urge::Recoil => {
                self.retire(unit, rule::unc_actions)?;
                self.disorder(unit, rule::unc_actions, || say!("{} falls into disorder", unit));
            }
        }
        Ok(())
    }
}
