//! Brigade charges: regiments one behind another, and a large one divided in two.

use super::charge::Declaration;
use super::march::{Gait, Limit};
use super::{Look, Referee};
use crate::book::rule;
use crate::cover::IMPASSABLE;
use crate::roster::{Piece, Whereabouts};
use crate::tasks::Task;
use crate::troops::{Formation, Troops};
use linstock_core::action::Leg;
use linstock_core::measure::signed;
use linstock_core::{Asked, Inches, Pose, Refusal, UnitId, Units, refuse, say};

pub const WAVE: &str = "wave";
/// At a real table, has the players asked which waves follow.
pub const WAVES: &str = "waves";
pub const SPLIT: &str = "split";
/// Tells a wave that was left behind to come up into the melee.
pub const JOIN: &str = "join";

/// Between the two halves of a regiment, and the farthest that the second may be set from there.
const INTERVAL: Inches = 0.5;
const ASIDE: Inches = 2.0;
/// Waves face within about 30° of each other.
const PARALLEL: f64 = 0.86;

impl Look<'_> {
    /// The waves behind a unit, from front to rear.
    pub fn waves(&self, unit: UnitId) -> Units {
        let pieces = &self.armies.command(self.armies.brigade(unit)).pieces;
        let next =
            |&ahead: &UnitId| pieces.iter().copied().find(|&wave| self.roster[wave].behind == Some(ahead));
        std::iter::successors(next(&unit), next).take(pieces.len()).collect()
    }

    pub fn first_wave(&self, wave: UnitId) -> UnitId {
        std::iter::successors(Some(wave), |&wave| self.roster[wave].behind)
            .take(self.roster.pieces.len())
            .last()
            .unwrap_or(wave)
    }

    pub fn is_in_contact(&self, unit: UnitId) -> bool {
        self.roster.contacts.iter().any(|contact| contact.units.contains(&unit))
    }

    /// Checks that one unit stands behind another as its next wave.
    pub fn may_follow(&self, wave: UnitId, ahead: UnitId) -> Asked<()> {
        let (own, theirs, gap) = (self.rect(wave), self.rect(ahead), self.book().wave_declare.gap);
        let square = own.ahead.dot(theirs.ahead) >= PARALLEL
            && theirs.local(own.centre).x.abs() <= theirs.half_width.max(own.half_width);
        let close = || {
            Ok(square
                && self.ground.behind(wave, ahead)?
                && !self.ground.near(wave, gap, &[ahead])?.is_empty())
        };
        let why = match self.armies.brigade(wave) == self.armies.brigade(ahead)
            && self.armies.arm(wave) == self.armies.arm(ahead)
        {
            false => "{} is not of the same brigade and arm as {}",
            _ if !self.ground.holds(
                say!("Is {} square behind {}, and within {}?", wave, ahead, gap),
                true,
                &close,
            )? =>
            {
                "{} is not close behind {}"
            }
            _ => return self.may_be_wave(wave),
        };
        refuse!(rule::wave_declare, why, wave, ahead)
    }

    fn may_be_wave(&self, unit: UnitId) -> Asked<()> {
        self.may_charge(unit)?;
        let why = match self.leader(self.armies.brigade(unit)) {
            _ if self.roster[unit].formation != Formation::Line => "{} must be in line for a brigade charge",
            Some(general) if self.reaches(general, unit)? => return Ok(()),
            _ => "{} must be in its brigadier's radius for a brigade charge",
        };
        refuse!(rule::wave_declare, why, unit)
    }

    /// The piece that a regiment's second wave would be.
    pub fn may_split(&self, unit: UnitId) -> Result<UnitId, Refusal> {
        let least = self.book().unit_waves.least;
        match self
            .armies
            .profile(unit)
            .wave
            .filter(|&wave| self.roster[wave].whereabouts == Whereabouts::Unused)
        {
            Some(wave) if self.roster[unit].figures >= least.max(2) => Ok(wave),
            _ => refuse!(
                rule::unit_waves,
                "Only a whole regiment of {} figures or more divides into waves",
                least
            ),
        }
    }

    pub(super) fn may_charge_in_waves(&self, declared: &Declaration) -> Asked<()> {
        self.may_be_wave(declared.unit)?;
        if declared.split {
            self.may_split(declared.unit)?;
        }
        let ahead = [declared.unit].into_iter().chain(declared.waves.iter().copied());
        declared.waves.iter().zip(ahead).try_for_each(|(&wave, ahead)| self.may_follow(wave, ahead))
    }

    /// The longest file of waves that stands behind a unit. It needs a map.
    pub fn file_behind(&self, unit: UnitId) -> Units {
        let mut file = Units::from_slice(&[unit]);
        while self.ground.measures() && self.may_be_wave(unit).is_ok() {
            let ahead = file[file.len() - 1];
            let rest = self.members(self.armies.brigade(unit)).filter(|wave| !file.contains(wave));
            let behind: Units = rest.filter(|&wave| self.may_follow(wave, ahead).is_ok()).collect();
            let Ok(Some(next)) = self.ground.nearest(ahead, &behind) else { break };
            file.push(next);
        }
        file.remove(0);
        file
    }

    /// The units that could follow one as its waves, for all that the roster knows.
    pub fn could_follow(&self, unit: UnitId) -> Units {
        let able = |&wave: &UnitId| {
            self.armies.arm(wave) == self.armies.arm(unit)
                && self.roster[wave].formation == Formation::Line
                && self.may_charge(wave).is_ok()
        };
        self.members(self.armies.brigade(unit))
            .filter(|wave| *wave != unit && able(wave) && able(&unit))
            .collect()
    }

    /// Checks that a wave may come up into a melee that began without it.
    pub fn may_join(&self, wave: UnitId) -> Result<UnitId, Refusal> {
        let ahead = self.roster[wave].behind.filter(|&ahead| self.in_melee(ahead) && self.able(wave).is_ok());
        match ahead.filter(|_| {
            !self.roster[wave].now.moved
                && !self.roster[wave].now.balked
                && self.bare(wave).is_formed()
                && !self.roster[wave].prone
        }) {
            Some(ahead) => Ok(ahead),
            None => refuse!(rule::wave_arrive, "{} is not a wave that can close up on a melee now", wave),
        }
    }

    /// Just behind a unit, for troops of this depth.
    fn post_behind(&self, ahead: UnitId, depth: Inches) -> Pose {
        let rect = self.rect(ahead);
        self.ground.pose(ahead).moved_to(rect.world(0.0, -rect.half_depth - depth / 2.0))
    }
}

impl Referee<'_, '_> {
    /// Links a declaration's waves, and gives how many of them count for morale.
    pub(super) fn form_waves(&mut self, declared: &Declaration) -> Asked<u8> {
        let unit = declared.unit;
        self.disengage(unit);
        let half = declared.split.then(|| self.split(unit)).transpose()?;
        let (mut ahead, mut counted, leader) = (unit, 0u8, self.look().bare(unit));
        for wave in half.into_iter().chain(declared.waves.iter().copied()) {
            self.disengage(wave);
            (self.roster[wave].behind, self.roster[wave].now.balked) = (Some(ahead), true);
            counted = counted.saturating_add(self.look().bare(wave).backs(self.book(), &leader).into());
            self.play.log.effect(rule::wave_declare, || say!("{} follows {} as the next wave", wave, ahead));
            ahead = wave;
        }
        Ok(counted)
    }

    pub fn split(&mut self, unit: UnitId) -> Asked<UnitId> {
        let (wave, whole) = (self.look().may_split(unit)?, self.roster[unit]);
        let [front, rear] = [whole.figures.div_ceil(2), whole.figures / 2];
        self.roster[unit] = Piece { figures: front, began: front, ..whole };
        self.roster[wave] = Piece { figures: rear, began: rear, ..whole };
        self.ground.place(unit, self.ground.pose(unit), self.look().shape(unit));
        let shape = self.look().shape(wave);
        let post = self.look().post_behind(unit, shape.outline().depth + 2.0 * INTERVAL);
        let Some(to) = self
            .ground
            .room_near(wave, post, shape, IMPASSABLE)
            .filter(|to| to.at().distance(post.at()) <= ASIDE)
        else {
            return refuse!(rule::unit_waves, "There is no room behind {} for a second wave", unit);
        };
        self.ground.place(wave, to, shape);
        self.play.log.effect(rule::unit_waves, || say!("{} divides into two waves", unit));
        Ok(wave)
    }

    pub(super) fn join(&mut self, units: &[UnitId]) -> Asked<()> {
        let &[wave] = units else {
            return Err(Refusal::malformed("One wave at a time joins a melee").into());
        };
        let ahead = self.look().may_join(wave)?;
        self.instead([Task::Wave(ahead), Task::Offer]);
        Ok(())
    }

    /// The wave behind a unit that is in a melee rolls to close up on it.
    pub(super) fn bring_up(&mut self, ahead: UnitId) -> Asked<()> {
        let look = self.look();
        let Some(wave) = look
            .waves(ahead)
            .first()
            .copied()
            .filter(|&wave| look.in_melee(ahead) && look.able(wave).is_ok())
        else {
            return Ok(());
        };
        let (troops, shape, from) = (look.bare(wave), look.shape(wave), look.ground.pose(wave));
        let post = look.post_behind(ahead, shape.outline().depth);
        let stride = troops.dash(self.book(), 2, self.play)?;
        (self.roster[wave].now.charged, self.roster[wave].now.moved) = (true, true);
        let way = post.at() - from.at();
        let legs = [Leg::Go { inches: way.length(), bearing: signed(way.bearing() - from.facing()) }];
        let errand = || say!("{} makes for its place close behind {}", wave, ahead);
        let route = self.ground.way(wave, &errand, stride.inches, &|| self.look().survey(wave, &legs))?;
        let told = |_| say!("{} comes on behind {}, with {} to go on", wave, ahead, stride.inches);
        let march = self.travel(
            wave,
            &route,
            (Gait::Charge, Limit::of(stride.inches)),
            &stride,
            rule::move_dice,
            told,
        )?;
        let closed = || Ok(!self.ground.near(wave, INTERVAL, &[ahead])?.is_empty());
        // At a real table only the players can see whether a move that fell short was near enough.
        let in_hand = march.cut.is_none() || march.cost < stride.inches;
        let arrives = (in_hand || !self.ground.measures())
            && self.ground.holds(say!("Is {} now close behind {}?", wave, ahead), in_hand, &closed)?;
        if arrives {
            if self.ground.room(wave, post, shape, IMPASSABLE).is_ok() {
                self.ground.place(wave, post, shape);
            }
            self.roster[wave].supports = true;
            self.roster.then([Task::Wave(wave)]);
        }
        self.play.log.effect(rule::wave_arrive, || {
            say!(
                if arrives { "{} closes up, and joins the melee" } else { "{} does not get up in time" },
                wave
            )
        });
        Ok(())
    }

    /// Ends the brigade charges that are over, and makes divided regiments whole where there is room.
    pub(super) fn reform_waves(&mut self) -> Asked<()> {
        for unit in UnitId::all(self.roster.pieces.len()) {
            if self.roster[unit].behind.is_some() && !self.look().is_in_contact(self.look().first_wave(unit))
            {
                (self.roster[unit].behind, self.roster[unit].supports) = (None, false);
            }
        }
        for unit in UnitId::all(self.roster.pieces.len()) {
            let look = self.look();
            let idle = |half: UnitId| {
                look.able(half).is_ok()
                    && look.roster[half].pursues.is_none()
                    && look.roster[half].behind.is_none()
            };
            let Some(wave) = look.armies.profile(unit).wave.filter(|&wave| idle(unit) && idle(wave)) else {
                continue;
            };
            if self.ground.near(unit, self.book().wave_declare.gap, &[wave])?.is_empty() {
                continue;
            }
            let (front, rear) = (look.bare(unit), look.bare(wave));
            let whole = Troops { figures: front.figures + rear.figures, ..front };
            let (kept, shape, aside) = (
                look.pose_as(unit, &whole),
                whole.shape(self.book()),
                (look.ground.pose(wave), look.shape(wave)),
            );
            self.ground.remove(wave);
            let Some(to) = self
                .ground
                .room_near(unit, kept, shape, IMPASSABLE)
                .filter(|to| to.at().distance(kept.at()) <= ASIDE)
            else {
                self.ground.place(wave, aside.0, aside.1);
                continue;
            };
            self.lift(wave, Whereabouts::Unused);
            self.ground.place(unit, to, shape);
            let piece = &mut self.roster[unit];
            (piece.figures, piece.began) = (whole.figures, self.armies.profile(unit).troops.began);
            (piece.dps, piece.low) = (front.dps.max(rear.dps), front.low || rear.low);
            self.play.log.effect(rule::unit_waves, || say!("{} is whole again", unit));
            self.reduce(unit, self.look().bare(unit));
        }
        Ok(())
    }
}
