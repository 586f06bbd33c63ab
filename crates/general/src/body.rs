//! A command's troops, seen as one body.

use crate::doctrine::{Piece, Role};
use crate::staff::{Staff, least, middle};
use linstock_core::{CommandId, Inches, Point};

/// Stands this far aside, and this far before or behind, are in one line.
const FRONT: Point = Point::new(15.0, 3.0);

#[derive(Clone, Debug)]
pub struct Body {
    /// Its main arm first.
    pub pieces: Vec<Piece>,
    /// The arm that sets its pace and its part in the battle.
    pub arm: Role,
    pub centre: Point,
    pub ahead: Point,
    /// The width of its main arm, in one line.
    pub front: Inches,
    pub might: f64,
    pub pace: Inches,
    pub spent: bool,
}

impl Body {
    /// `onward` is the way that it is attacking, if it is.
    fn new(mut pieces: Vec<Piece>, onward: Point) -> Option<Body> {
        let arms = [Role::Foot, Role::Skirmishers, Role::Guns, Role::Horse];
        let arm = arms.into_iter().find(|&arm| pieces.iter().any(|piece| piece.role == arm))?;
        pieces.sort_by_key(|piece| piece.role != arm);
        let main = pieces.iter().filter(|piece| piece.role == arm);
        // It is where most of it is, and faces as most of it does, whatever its stragglers are about.
        let unlike = |piece: &&Piece| -> f64 {
            let apart = |other: &Piece| {
                other.at().distance(piece.at())
                    - 6.0 * other.rect.ahead.dot(piece.rect.ahead)
                    - 0.4 * piece.at().dot(onward)
            };
            main.clone().map(|other| other.might * apart(other)).sum()
        };
        let heart = least(main.clone(), unlike)?;
        let with_it = main.clone().filter(|piece| {
            let local = heart.rect.local(piece.at());
            local.y.abs() < FRONT.y && local.x.abs() < FRONT.x.max(5.0 * heart.rect.half_width)
        });
        Some(Body {
            arm,
            centre: middle(with_it.map(|piece| (piece.at(), 1.0)))?,
            ahead: heart.rect.ahead,
            front: main.clone().map(|piece| 2.0 * piece.rect.half_width).sum(),
            might: pieces.iter().map(|piece| piece.might).sum(),
            pace: main
                .map(|piece| if piece.role == Role::Foot { piece.speed } else { piece.march_speed })
                .fold(f64::MAX, f64::min)
                .max(1.0),
            spent: pieces.iter().all(|piece| piece.spent),
            pieces,
        })
    }

    pub fn command(&self) -> CommandId {
        self.pieces[0].command
    }

    /// How near its main arm comes to fire.
    pub fn halt(&self) -> Inches {
        let main = self.pieces.iter().filter(|piece| piece.role == self.arm);
        main.map(|piece| piece.halt).fold(0.0, f64::max)
    }
}

impl Staff<'_> {
    /// One body for each command, and another for its horse if it has other troops too.
    pub fn bodies(&self) -> Vec<Body> {
        // A column needs room to deploy in.
        let mut pieces: Vec<Piece> =
            self.troops().map(|piece| Piece { rect: piece.deployed, ..*piece }).collect();
        let key = |piece: &Piece| (piece.command, piece.role == Role::Horse);
        pieces.sort_by_key(key);
        let body = |pieces: &[Piece]| {
            let onward = self.toward_enemy(pieces[0].at()).filter(|_| self.attacks());
            Body::new(pieces.to_vec(), onward.unwrap_or_default())
        };
        pieces.chunk_by(|a, b| key(a) == key(b)).filter_map(body).collect()
    }
}
