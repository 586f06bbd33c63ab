//! What he would have each group do, and how much better that is than what it would do by itself.

use super::Staff;
use crate::book::Urge;
use crate::kinds::{Arm, Type};
use crate::procedures::charge::Onset;
use crate::procedures::unled::{Plight, Unled};
use crate::roster::Mark;
use crate::troops::{Formation, Troops};
use crate::turn::march::MARGIN;
use linstock_core::action::Action;
use linstock_core::contract::General;
use linstock_core::{CommandId, Inches, Point, UnitId, Units};
use linstock_field::fire::nearest_in_arc;

/// What a wasted turn costs a unit, as a share of its points; and how many times that with the enemy near.
const TURN: f64 = 0.05;
const PRESSING: f64 = 2.0;
/// What a charge must promise, as a share of the charger's points.
const WORTH_IT: f64 = 0.02;
/// Foot that have the enemy within so many of their moves make for him, and not for the ground.
const ENGAGED: f64 = 2.5;
/// Guns come to this share of their long range.
const TELLING: f64 = 0.75;
/// Those that can be moved by hand, and have nothing to fire at, are run up to this share.
const MASKED: f64 = 0.3;
/// In moves: an enemy this near is answered even by troops who are defending; and one this near leaves no time
/// for a key feature, though it is within so many.
pub const NEAR: f64 = 2.0;
pub const UPON: f64 = 1.5;
const HANDY: f64 = 3.0;
/// Foot answer an enemy from farther off, since their steady lines do best by going in.
const NEAR_FOOT: f64 = 4.0;
/// What a wasted turn costs a unit that is about to take a key feature, as a share of that.
const GROUND: f64 = 0.05;
/// Horse wait for their chance at this share of their move from the enemy.
const POISED: f64 = 0.8;

/// What one unit is wanted to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Hold,
    Change(Formation),
    /// Dragoons get down from their horses.
    Dismount,
    /// Straight back, as far as it can.
    Withdraw,
    /// A charge, and what it should gain.
    Charge(UnitId, f64),
    /// Toward a point, and no nearer to any enemy than `short`. `foe` if that is where an enemy is.
    Go {
        to: Point,
        short: Inches,
        foe: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Scheme {
    pub parts: Vec<(UnitId, Intent)>,
    pub worth: f64,
}

impl Scheme {
    pub fn units(&self) -> Units {
        self.parts.iter().map(|part| part.0).collect()
    }
}

impl Staff<'_> {
    fn best_charge(&self, unit: UnitId, troops: &Troops) -> Option<Intent> {
        let (rect, book) = (self.map.rect(unit), self.look.book());
        Onset::Charge.suits(troops).ok()?;
        let (reach, rush) = (self.inches(troops.rate(book)), self.general == General::Rush);
        let before = |&foe: &UnitId| {
            let theirs = self.map.rect(foe);
            rect.gap_within(theirs, reach).is_some()
                && nearest_in_arc(rect, theirs, book.move_formations.arc).is_some()
        };
        let merit = |foe| {
            if rush { reach - rect.gap(self.map.rect(foe)) } else { self.wager(Onset::Charge, unit, foe) }
        };
        let mut charges: Vec<(UnitId, f64)> =
            self.look.units(self.side.enemy()).filter(before).map(|foe| (foe, merit(foe))).collect();
        charges.retain(|charge| rush || charge.1 > WORTH_IT * self.cost(unit));
        charges.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (target, gain) =
            charges.into_iter().find(|charge| self.look.may_charge(unit, charge.0).is_ok())?;
        Some(Intent::Charge(target, gain))
    }

    /// The nearest key feature that is not his, if it is nearer than `within`.
    fn prize(&self, from: Point, within: Inches) -> Option<Point> {
        let keys = self.look.armies.scenario.objectives.iter().zip(&self.look.roster.objectives);
        let wanted =
            keys.filter(|(key, holder)| **holder != Some(self.side) && key.at.distance(from) < within);
        wanted.map(|(key, _)| key.at).min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
    }

    /// How near foot or horse should come to an enemy who is so far off now.
    fn standoff(&self, unit: UnitId, troops: &Troops, foe: UnitId, gap: Inches) -> Inches {
        let (book, enemy) = (self.look.book(), self.look.troops(foe));
        let [rate, close, range] =
            [troops.rate(book), book.close_check.reach, troops.values.range].map(|it| self.inches(it));
        let (theirs, close) = (self.inches(enemy.values.range) + 4.0 * MARGIN, close - 4.0 * MARGIN);
        match troops.arm() {
            _ if self.general == General::Rush => close,
            _ if gap > 2.0 * rate + close => range.max(close),
            Arm::Horse
                if troops.kind != Type::SkirmishHorse && self.wager(Onset::Charge, unit, foe) > 0.0 =>
            {
                rate * POISED
            }
            // Horse that cannot ride foot down keep out of its way, and pistol other horse.
            Arm::Horse if enemy.arm() != Arm::Horse => theirs + self.inches(enemy.rate(book)),
            Arm::Horse if self.zeal > 1.0 && troops.values.fp.is_some() => range - MARGIN,
            Arm::Horse => rate * POISED,
            // It is better to wait a turn out of range than to stop under fire short of the enemy.
            _ if troops.kind.is_shock() || troops.values.fp.is_none() => {
                if gap - rate > close {
                    theirs
                } else {
                    close
                }
            }
            _ if gap - rate <= close && self.wager(Onset::Close, unit, foe) > 0.0 => close,
            _ => range - MARGIN,
        }
    }

    fn for_guns(&self, unit: UnitId, troops: &Troops, foe: UnitId, gap: Inches) -> Intent {
        let (range, sight) = (self.inches(troops.reach()), self.look.visibility());
        let (to, rate) =
            (self.map.rect(foe).nearest(self.at(unit)), self.inches(troops.rate(self.look.book())));
        // Smoke may lift, and the enemy may come nearer, so it takes a long way to be worth limbering for.
        let (range, content) = (range.min(sight.max(range / 2.0)), self.zeal <= 1.0);
        let go = Intent::Go { to, short: range * TELLING, foe: true };
        match troops.state.formation {
            Formation::Limbered if gap <= range * TELLING + rate / 2.0 || content => {
                Intent::Change(Formation::Line)
            }
            Formation::Limbered => go,
            _ if self.general == General::Regular
                && rate > 0.0
                && gap > range * MASKED
                && self.look.usual_shot(unit) == Ok(None) =>
            {
                Intent::Go { to, short: range * MASKED, foe: true }
            }
            _ if gap <= range || content => Intent::Hold,
            _ if gap > range / TELLING + ENGAGED * rate => Intent::Change(Formation::Limbered),
            _ if rate == 0.0 => Intent::Hold,
            _ => go,
        }
    }

    /// `pauses` if its group is stopping to recover its order.
    fn intent(
        &self,
        unit: UnitId,
        troops: &Troops,
        nearest: Option<(UnitId, Inches)>,
        pauses: bool,
    ) -> Intent {
        let (at, usual, rate) =
            (self.at(unit), Formation::usual(troops.kind), self.inches(troops.rate(self.look.book())));
        let gap = nearest.map_or(f64::MAX, |it| it.1);
        let marching = troops.state.formation == Formation::Column
            && gap > self.inches(self.look.book().move_march.berth) * 3.0;
        let toward_prize = |within| {
            self.prize(at, within).map(|to| Intent::Go {
                to,
                short: self.inches(troops.values.range),
                foe: false,
            })
        };
        match nearest {
            Some((foe, gap)) if troops.arm() == Arm::Guns && self.general != General::Hold => {
                return self.for_guns(unit, troops, foe, gap);
            }
            _ if troops.state.formation.travels()
                && !troops.state.is_disordered()
                && (!marching || self.general == General::Hold) =>
            {
                return Intent::Change(usual);
            }
            _ if self.general == General::Hold || troops.arm() == Arm::Guns => return Intent::Hold,
            _ => {}
        }
        let regular = self.general == General::Regular;
        let charge = (gap <= 2.0 * rate).then(|| self.best_charge(unit, troops)).flatten();
        // Troops in a village or a wood would only be disordered again as they left it.
        let mends = troops.state.is_disordered()
            && self
                .map
                .land()
                .under(self.map.rect(unit), self.look.book().terrain_classes.difficult)
                .is_none();
        if regular
            && let Some((foe, gap)) = nearest
            && self.should_withdraw(unit, troops, foe, gap)
            && charge.is_none()
        {
            return Intent::Withdraw;
        }
        let Some((foe, gap)) = nearest else { return toward_prize(f64::MAX).unwrap_or(Intent::Hold) };
        let engaged = gap <= ENGAGED * self.inches(self.look.book().move_rates.foot);
        let near = if troops.arm() == Arm::Foot { NEAR_FOOT } else { NEAR };
        let plan = self.plan_for(unit, troops);
        if let Some(charge) = charge {
            return charge;
        } else if regular && self.should_dismount(unit, troops, foe, gap) {
            return Intent::Dismount;
        } else if let Some(plan) = plan.filter(|_| !mends) {
            if let Some(intent) = self.bidden(plan, unit, troops, (foe, gap)) {
                return intent;
            }
        } else if regular && self.draws_off(unit, troops, foe, gap) {
            return Intent::Withdraw;
        } else if regular && (self.is_in_reserve(troops, gap) || (mends && (pauses || gap <= NEAR * rate))) {
            return Intent::Hold;
        } else if let Some(go) = toward_prize(HANDY * rate).filter(|_| regular && gap > UPON * rate) {
            return go;
        } else if regular
            && ((self.zeal <= 1.0 && gap > near * rate)
                || (self.leading && self.is_well_posted(unit, troops, foe)))
        {
            return Intent::Hold;
        } else if let Some(go) = toward_prize(gap).filter(|_| regular && !engaged) {
            return go;
        }
        let (short, theirs) = (self.standoff(unit, troops, foe, gap), self.map.rect(foe));
        let faces =
            nearest_in_arc(self.map.rect(unit), theirs, self.look.book().move_formations.arc).is_some();
        if gap <= short + 2.0 * MARGIN && faces {
            Intent::Hold
        } else {
            Intent::Go { to: theirs.nearest(at), short, foe: true }
        }
    }

    pub(super) fn is_well_posted(&self, unit: UnitId, troops: &Troops, foe: UnitId) -> bool {
        troops.cover(self.look.book(), self.map.land().cover(self.map.rect(unit), self.at(foe)))
            != crate::troops::Cover::None
    }

    /// What is lost, on average, by leaving a unit to itself.
    fn neglect(&self, unit: UnitId, troops: Troops, intent: Intent, gap: Inches) -> f64 {
        let (terms, piece, cost) =
            (&self.look.book().unc_situation, &self.look.roster[unit], self.cost(unit));
        let (near, fired_on) = (
            gap <= self.inches(if troops.arm() == Arm::Horse { terms.near_horse } else { terms.near }),
            piece.last.has(Mark::FiredOn),
        );
        let plight = match () {
            _ if troops.state.is_disordered() => Plight::Shaken,
            _ if near => Plight::Near,
            _ if fired_on || gap <= self.inches(terms.distant) => Plight::Distant,
            _ => Plight::Clear,
        };
        let turns = |urge| match (urge, intent) {
            (Urge::Free, _) | (Urge::Attack, Intent::Charge(..)) => 0.0,
            (_, Intent::Charge(_, gain)) => gain / (TURN * cost * PRESSING) + 1.0,
            (Urge::Retire | Urge::Recoil, Intent::Withdraw) => 0.0,
            (Urge::Recoil, _) => 3.0,
            (Urge::Retire, _) => 1.5,
            (Urge::Repeat, Intent::Hold) if piece.last.has(Mark::Forward) => 1.0,
            (Urge::Advance | Urge::Attack, Intent::Hold) => 0.6,
            // Only an order lets it close.
            (_, Intent::Hold) => {
                if gap <= self.inches(self.look.book().close_check.reach) {
                    0.5
                } else {
                    0.0
                }
            }
            (Urge::Attack, Intent::Go { .. }) => 0.1,
            (Urge::Advance, Intent::Go { .. }) => 0.5,
            _ => 1.0,
        };
        let wasted = match troops.arm() {
            Arm::Guns => f64::from(intent != Intent::Hold),
            _ => Unled { troops, plight, fired_on }
                .chances(self.look.book())
                .map(|(urge, p)| p * turns(urge))
                .sum(),
        };
        let ground = match intent {
            Intent::Go { to, foe: false, .. }
                if self.map.rect(unit).distance(to) <= self.inches(troops.rate(self.look.book())) * UPON =>
            {
                self.look.armies.key_points() * GROUND
            }
            _ => 0.0,
        };
        wasted * (ground + TURN * cost * if near { PRESSING } else { 1.0 })
    }

    /// The schemes for one group. Those who must change formation, or stand to recover, need an order of their own.
    fn for_group(&self, group: &[UnitId], schemes: &mut Vec<Scheme>) {
        let mut parts: [Scheme; 3] = std::array::from_fn(|_| Scheme { parts: Vec::new(), worth: 0.0 });
        let shaken = group.iter().filter(|&&unit| self.look.roster[unit].state.is_disordered()).count();
        let pauses = self.general == General::Regular && self.habits().shaken * shaken >= group.len();
        for &unit in group {
            let (troops, nearest) = (self.look.troops(unit), self.nearest_foe(unit));
            let intent = match self.intent(unit, &troops, nearest, pauses) {
                // The rest of the line waits for them, unless it is already engaged.
                Intent::Go { .. }
                    if pauses
                        && shaken < group.len()
                        && nearest
                            .is_none_or(|it| it.1 > NEAR * self.inches(troops.rate(self.look.book()))) =>
                {
                    Intent::Hold
                }
                intent => intent,
            };
            let mends = intent == Intent::Hold && troops.state.is_disordered();
            let scheme =
                &mut parts[if matches!(intent, Intent::Change(_) | Intent::Dismount | Intent::Withdraw) {
                    2
                } else {
                    usize::from(mends)
                }];
            scheme.parts.push((unit, intent));
            scheme.worth += self.neglect(unit, troops, intent, nearest.map_or(f64::MAX, |it| it.1));
        }
        if parts[0].parts.iter().all(|part| part.1 == Intent::Hold) {
            let Scheme { parts: more, worth } =
                std::mem::replace(&mut parts[1], Scheme { parts: Vec::new(), worth: 0.0 });
            parts[0].parts.extend(more);
            parts[0].worth += worth;
        }
        schemes.extend(parts.into_iter().filter(|scheme| !scheme.parts.is_empty()));
    }

    /// For those of a command that are `eligible`, in the largest groups that they make.
    pub(super) fn schemes(&self, command: CommandId, eligible: impl Fn(UnitId) -> bool) -> Vec<Scheme> {
        let units = &self.look.armies.commands[command.index()].units;
        let (mut left, mut schemes): (Vec<UnitId>, _) =
            (units.iter().copied().filter(|&it| self.leads(it) && eligible(it)).collect(), Vec::new());
        while let Some(&first) = left.first() {
            let group = self
                .look
                .group(first, |unit| left.contains(&unit))
                .unwrap_or_else(|_| [first].into_iter().collect());
            left.retain(|unit| !group.contains(unit));
            self.for_group(&group, &mut schemes);
        }
        schemes
    }

    /// The move of some of the units that have been left free, if any is wanted.
    pub(super) fn free_move(&self) -> Option<Action> {
        let commands = self.look.armies.host(self.side).commands.iter();
        let mut schemes = commands.flat_map(|&command| self.schemes(command, |unit| self.look.is_free(unit)));
        schemes.find_map(|scheme| self.word(&scheme))
    }
}
