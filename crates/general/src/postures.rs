//! Which formation a unit takes before it moves: column far from the enemy, line near him, square against horse.

use crate::doctrine::{Piece, Posture, Role};
use crate::plans::Plan;
use crate::posts::Post;
use crate::staff::Staff;
use linstock_core::Inches;

/// A column is worth forming for a march of so many moves in line.
const LONG_MARCH: f64 = 2.5;
/// What a square gives up by not getting on, to a body that has somewhere to go.
const ROOTED: f64 = 0.25;

impl Staff<'_> {
    pub fn posture_for(&self, piece: &Piece, post: &Post) -> Posture {
        let guise = |posture| {
            if posture == piece.posture { Some(*piece) } else { self.doctrine.guise(piece.unit, posture) }
        };
        match piece.role {
            Role::Guns if self.should_limber(piece, post) => return Posture::Marching,
            Role::Guns => return piece.posture,
            _ => {}
        }
        let Some(line) = guise(Posture::Fighting) else { return piece.posture };
        let horse =
            |foe: &Piece| foe.role == Role::Horse && foe.rect.gap_within(&piece.rect, foe.reach).is_some();
        let worth = |it: &Piece| self.prospects(it, &it.stance());
        let rooted = if post.plan == Plan::Hold { 0.0 } else { ROOTED * self.zeal };
        let safer = |square: Piece| worth(&square) - rooted > worth(&line);
        if self.threats_near(piece.at(), self.foes.longest + piece.rect.radius()).any(horse)
            && guise(Posture::Square).is_some_and(safer)
        {
            return Posture::Square;
        }
        let moves = if piece.posture == Posture::Marching { 1.0 } else { LONG_MARCH };
        let marches = piece.role == Role::Foot
            && piece.march_speed > line.speed
            && self.open_road(piece, post) > moves * line.speed;
        if marches && guise(Posture::Marching).is_some() { Posture::Marching } else { Posture::Fighting }
    }

    /// How far a unit has to march before it is at its mark, or should be in line against the enemy.
    fn open_road(&self, piece: &Piece, post: &Post) -> Inches {
        let way = match post.plan {
            Plan::Advance | Plan::Assault | Plan::Flank => self.trek(piece.unit, piece.at(), post.mark),
            _ => piece.at().distance(post.goal.at),
        };
        let safe = |foe: &Piece| {
            let danger = if foe.role == Role::Guns {
                foe.best_range
            } else {
                foe.reach.max(foe.best_range + foe.speed)
            };
            foe.rect.gap(&piece.rect) - danger
        };
        // No enemy is nearer than his centre, less the size of both.
        let may_bear = |foe: &Piece, road: Inches| {
            let most =
                road + foe.reach.max(foe.best_range + foe.speed) + foe.rect.half_width + foe.rect.half_depth;
            (foe.at().x - piece.at().x).abs() <= most + piece.rect.half_width + piece.rect.half_depth
        };
        self.threats().fold(way, |road, foe| if may_bear(foe, road) { road.min(safe(foe)) } else { road })
    }

    /// Guns that can reach the enemy are moved by hand, if at all.
    fn should_limber(&self, piece: &Piece, post: &Post) -> bool {
        let in_range = |foe: &Piece| foe.rect.distance(piece.at()) <= piece.range;
        piece.posture == Posture::Fighting
            && piece.at().distance(post.goal.at) > 2.0 * piece.speed
            && self.stakes.turns_left > 1
            && !self.threats().any(in_range)
    }
}
