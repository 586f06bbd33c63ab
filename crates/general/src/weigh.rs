//! What it is worth to a unit to stand in a given place.

use crate::doctrine::{Piece, Posture, Role, Stance};
use crate::staff::Staff;
use linstock_core::{Inches, UnitId};
use linstock_field::Rect;
use std::cell::OnceCell;

/// The chance that the enemy makes the best charge that he is offered, and then the next best.
const CHARGE_TAKEN: f64 = 0.5;
const SECOND_TAKEN: f64 = 0.4;
/// The further harm to a stand that is beaten from the flank, and driven across the front.
const ROLLED_UP: f64 = 0.45;
/// What an objective counts for while there is still time for it to change hands again.
const FOR_NOW: f64 = 0.12;

/// An enemy who must attack will charge at a little worse than even.
const TEMPTING: f64 = 0.3;
/// At long range, targets so many times as far off are as good.
const AS_NEAR: f64 = 1.2;

type Near<'a> = smallvec::SmallVec<[&'a Piece; 24]>;

fn within(a: &Rect, b: &Rect, reach: Inches) -> bool {
    let (apart, most) = (a.centre - b.centre, reach + a.half_depth + b.half_width + b.half_depth);
    apart.dot(apart) <= most * most
}

/// How many friends share an enemy's attention with one at `place`.
fn other_targets(foe: &Piece, place: &Rect, friends: &[&Piece]) -> f64 {
    let far = place.distance(foe.rect.front());
    let reach = if far > foe.best_range { (far * AS_NEAR).min(foe.range) } else { foe.best_range };
    let before = |friend: &&&Piece| {
        let local = foe.rect.local(friend.at());
        local.y > local.x.abs() - 3.0 && friend.rect.distance(foe.rect.front()) <= reach
    };
    friends.iter().filter(before).count() as f64
}

impl Staff<'_> {
    pub fn best_shot(&self, piece: &Piece, stance: &Stance) -> f64 {
        let targets =
            self.foes.near(stance.rect.centre, piece.range + stance.rect.half_depth).filter(|foe| {
                piece.range > 0.0 && !foe.in_contact && within(&stance.rect, &foe.rect, piece.range)
            });
        targets.map(|foe| self.doctrine.fire(stance, &foe.stance())).fold(0.0, f64::max)
    }

    /// The fire that it would give, now and once it has settled, less the harm that it would invite.
    pub fn prospects(&self, piece: &Piece, stance: &Stance) -> f64 {
        self.promise(piece, stance) - self.peril(stance, None) + self.ground(piece, &stance.rect)
    }

    /// The fire alone.
    pub fn promise(&self, piece: &Piece, stance: &Stance) -> f64 {
        let now = self.best_shot(piece, stance);
        let later = match now {
            _ if self.stakes.enemy_turns_left == 0 => 0.0,
            _ if stance.settled || (now == 0.0 && piece.fires_moving) => now,
            _ if !piece.fires_moving => self.best_shot(piece, &Stance { settled: true, ..*stance }),
            _ => (now + self.best_shot(piece, &Stance { settled: true, ..*stance })) / 2.0,
        };
        self.zeal * (now + later)
    }

    /// The harm that the enemy, but for one that it is charging, could do it there.
    pub fn peril(&self, stance: &Stance, but: Option<UnitId>) -> f64 {
        let (mut fire, mut charges) = (0.0, [0.0_f64; 2]);
        let near = |foe: &&Piece| within(&foe.rect, &stance.rect, foe.range.max(foe.reach));
        let about = self.foes.longest + stance.rect.half_width + stance.rect.half_depth;
        let mut foes = Near::new();
        for foe in self.threats_near(stance.rect.centre, about) {
            if near(&foe) && Some(foe.unit) != but && !foe.in_contact {
                foes.push(foe);
            }
        }
        let found = OnceCell::new();
        let friends = || -> &Near {
            found.get_or_init(|| {
                let reach = |foe: &&Piece| foe.at().distance(stance.rect.centre) + foe.best_range;
                let reach = foes.iter().map(reach).fold(0.0, f64::max) + 2.0;
                let beside =
                    |friend: &&Piece| friend.unit != stance.unit && within(&friend.rect, &stance.rect, reach);
                let about = reach + stance.rect.half_width + stance.rect.half_depth;
                self.troops_near(stance.rect.centre, about).filter(beside).collect()
            })
        };
        for foe in &foes {
            if foe.range > 0.0 && within(&foe.rect, &stance.rect, foe.range) {
                let harm = self.doctrine.fire(&foe.stance(), stance);
                fire +=
                    if harm > 0.0 { harm / (1.0 + other_targets(foe, &stance.rect, friends())) } else { 0.0 };
            }
            if foe.can_charge
                && stance.rect.distance(foe.rect.front()) <= foe.reach
                && self.has_way(foe, &stance.rect, friends())
            {
                let flank = if stance.rect.has_behind_front(foe.at()) { ROLLED_UP } else { 0.0 };
                let net = self.doctrine.charge(&[foe.stance()], stance).net(1.0 + flank) + TEMPTING;
                charges = [net.max(charges[0]), net.min(charges[0]).max(charges[1])];
            }
        }
        match self.stakes.enemy_turns_left {
            0 => fire,
            _ => fire * self.stakes.volleys + (charges[0] + charges[1] * SECOND_TAKEN) * CHARGE_TAKEN,
        }
    }

    /// The best charge that it would threaten from there.
    pub fn menace(&self, piece: &Piece, stance: &Stance) -> f64 {
        let (at, reach) = (stance.rect.centre, piece.reach / 2.0);
        let near = self.threats_near(at, reach).filter(|foe| foe.rect.distance(at) <= reach);
        near.map(|foe| self.doctrine.charge(&[*stance], &foe.stance()).net(self.zeal)).fold(0.0, f64::max)
    }

    /// Whether an enemy has a lane clear of other troops to charge a footprint.
    fn has_way(&self, foe: &Piece, rect: &Rect, friends: &[&Piece]) -> bool {
        let covers =
            |friend: &&Piece| friend.role != Role::Skirmishers && friend.rect.cut_by(foe.at(), rect.centre);
        !friends.iter().any(covers)
            && self.doctrine.map().land().open(foe.at(), rect.centre, self.doctrine.manner(foe.unit).barred)
    }

    /// The objectives that it alone would take, or keep from the enemy.
    pub fn ground(&self, piece: &Piece, rect: &Rect) -> f64 {
        let (stakes, reach) = (&self.stakes, self.stakes.holding_range);
        let worth = stakes.objectives.iter().filter(|prize| rect.distance(prize.at) <= reach).map(|prize| {
            let near = |other: &Piece, reach: Inches| other.rect.distance(prize.at) <= reach;
            let sure = |friend: &&Piece| friend.unit != piece.unit && (!friend.free || friend.settled);
            match prize.holder == Some(self.side) {
                _ if self.troops_near(prize.at, reach).filter(sure).any(|friend| near(friend, reach)) => 0.0,
                true if stakes.enemy_turns_left == 0 && !self.threats().any(|foe| near(foe, reach)) => 0.0,
                true if self.threats().any(|foe| near(foe, reach + foe.speed)) => prize.worth,
                false if !self.threats().any(|foe| near(foe, reach)) => prize.worth,
                _ => 0.0,
            }
        });
        let steady = if piece.role == Role::Guns || piece.posture == Posture::Marching { 0.5 } else { 1.0 };
        worth.sum::<f64>() * steady * if stakes.turns_left <= 1 { 1.0 } else { FOR_NOW }
    }
}
