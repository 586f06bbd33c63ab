//! The general's picture of the field, kept up to date as his orders are given.

use crate::crowd::CROWD;
use crate::doctrine::{Doctrine, Piece, Posture, Role, Stakes};
use crate::host::Host;
use crate::plans::zeal_of;
use linstock_core::action::Leg;
use linstock_core::{Inches, Point, Side, UnitId};
use linstock_field::planner::Goal;

/// No post is nearer than this to the table's edge.
const MARGIN: Inches = 2.5;
/// A move that makes less than this share of the way that it might has been balked.
const BALKED: f64 = 0.4;
/// The nearest enemy is looked for this near first.
const AT_HAND: Inches = 12.0;

pub struct Staff<'a> {
    pub doctrine: &'a mut dyn Doctrine,
    pub side: Side,
    pub own: Host,
    /// Enemy troops, routed or not.
    pub foes: Host,
    pub stakes: Stakes,
    /// How much harm to the enemy counts for, against harm to his own troops.
    pub zeal: f64,
}

impl<'a> Staff<'a> {
    pub fn new(doctrine: &'a mut dyn Doctrine, side: Side) -> Staff<'a> {
        let stakes = doctrine.stakes(side);
        let [own, foes] = hosts(doctrine, side);
        let zeal = doctrine.plans().zeal().unwrap_or_else(|| zeal_of(&stakes, side, [&own, &foes]));
        Staff { doctrine, side, own, foes, stakes, zeal }
    }

    pub fn look_again(&mut self) {
        [self.own, self.foes] = hosts(self.doctrine, self.side);
    }

    pub fn piece(&self, unit: UnitId) -> Option<Piece> {
        self.own.find(unit).copied()
    }

    /// All of his troops within reach of a point, and some that are not.
    pub fn troops_near(&self, point: Point, reach: Inches) -> impl Iterator<Item = &Piece> + Clone {
        self.own.near(point, reach).filter(|piece| piece.fights())
    }

    pub fn threats_near(&self, point: Point, reach: Inches) -> impl Iterator<Item = &Piece> + Clone {
        self.foes.near(point, reach).filter(|foe| foe.fights())
    }

    pub fn troops(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.own.iter().filter(|piece| piece.fights())
    }

    /// The enemies that can still do harm.
    pub fn threats(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.foes.iter().filter(|foe| foe.fights())
    }

    pub fn nearest_threat(&self, to: Point) -> Option<&Piece> {
        let gap = |foe: &&Piece| foe.rect.distance(to);
        let within = |reach| least(self.threats_near(to, reach), gap).filter(|foe| gap(foe) <= reach);
        [AT_HAND, 4.0 * AT_HAND, f64::MAX].into_iter().find_map(within)
    }

    /// The middle of the enemy as he is felt at a point: near troops count for more, and foot for most.
    pub fn pressure(&self, on: Point) -> Option<Point> {
        let felt = |foe: &Piece| {
            let (distance, weight) =
                (foe.at().distance(on) + 10.0, if foe.role == Role::Foot { 1.0 } else { 0.3 });
            (foe.at(), weight * foe.might / (distance * distance * distance * distance))
        };
        middle(self.threats().map(felt))
    }

    pub fn toward_enemy(&self, from: Point) -> Option<Point> {
        self.pressure(from).map(|enemy| (enemy - from).unit())
    }

    pub fn on_table(&self, point: Point) -> Point {
        let table = self.doctrine.map().land().table;
        let inside = |at: Inches, side: Inches| at.min(side - MARGIN).max(MARGIN.min(side / 2.0));
        Point::new(inside(point.x, table.width), inside(point.y, table.depth))
    }

    /// How far a piece has to go, by the fords if there is water between.
    pub fn trek(&self, unit: UnitId, from: Point, to: Point) -> Inches {
        self.doctrine.map().land().distance_round(from, to, self.doctrine.manner(unit).barred)
    }

    pub fn way_to(&self, unit: UnitId, goal: Goal) -> linstock_field::Plan {
        self.doctrine.way_to(unit, goal)
    }

    /// The same for troops, who try to one side or the other if friends or bad ground stop them short.
    pub fn way_round(&self, piece: &Piece, goal: Goal) -> linstock_field::Plan {
        let (direct, way) = (self.way_to(piece.unit, goal), goal.at - piece.at());
        let stride = way.length().min(piece.speed);
        let gain = |plan: &linstock_field::Plan| way.length() - plan.end.at().distance(goal.at);
        let engaged = |foe: &Piece| foe.rect.gap_within(&piece.rect, stride).is_some();
        let balked = stride >= 2.0 && gain(&direct) <= BALKED * stride && direct.penalty == 0.0;
        // The planner's own way to a ford may lead away from the goal.
        let fords = || self.trek(piece.unit, piece.at(), goal.at) > way.length() + stride / 2.0;
        if !balked || self.threats_near(piece.at(), stride + piece.rect.radius()).any(engaged) || fords() {
            return direct;
        }
        let squarely = [piece.rect.ahead, piece.rect.right()].map(|axis| axis * way.dot(axis).signum());
        let ways = [way.unit()]
            .into_iter()
            .chain(squarely)
            .chain([45.0, -45.0].map(|aside| way.unit().turned(aside)));
        let mut best = direct;
        for toward in ways {
            let at = piece.at() + toward * way.dot(toward).clamp(stride / 2.0, stride);
            let plan = self.way_to(piece.unit, Goal { at, facing: None });
            best = if gain(&plan) > gain(&best) + 0.5 { plan } else { best };
            if gain(&best) > BALKED * stride {
                break;
            }
        }
        best
    }

    pub fn march(&mut self, unit: UnitId, legs: Vec<Leg>) -> bool {
        let charges = legs.iter().any(|leg| leg.target().is_some());
        let moved = !legs.is_empty() && self.doctrine.march(unit, legs);
        match self.own.find(unit) {
            // A march disturbs only leaders, who are looked for again before they ride.
            Some(piece) if moved && !charges && (piece.role != Role::Leader || self.own.len() > CROWD) => {
                self.own.update(self.doctrine.piece(unit))
            }
            _ if moved => self.look_again(),
            _ => {}
        }
        moved
    }

    /// Begins a charge, which may be by staying put until it is time to go in.
    pub fn send_in(&mut self, unit: UnitId, legs: Vec<Leg>) -> bool {
        if !legs.is_empty() {
            return self.march(unit, legs);
        }
        self.doctrine.stay(unit);
        self.look_again();
        true
    }

    pub fn adopt(&mut self, unit: UnitId, posture: Posture) -> bool {
        let changed = self.doctrine.adopt(unit, posture);
        match changed {
            true if self.own.len() > CROWD => self.own.update(self.doctrine.piece(unit)),
            true => self.look_again(),
            false => {}
        }
        changed
    }
}

/// A side's pieces, and the enemy's troops.
fn hosts(doctrine: &dyn Doctrine, side: Side) -> [Host; 2] {
    [side, side.enemy()].map(|whose| {
        let mut pieces = Vec::with_capacity(32);
        doctrine.pieces(whose, &mut pieces);
        pieces.retain(|piece| whose == side || piece.role != Role::Leader);
        Host::new(doctrine.map().land().table, pieces)
    })
}

/// The weighted mean of some points.
pub fn middle(points: impl Iterator<Item = (Point, f64)>) -> Option<Point> {
    let add = |(sum, total): (Point, f64), (at, weight): (Point, f64)| (sum + at * weight, total + weight);
    let (sum, total) = points.fold((Point::default(), 0.0), add);
    (total > 0.0).then(|| sum * (1.0 / total))
}

/// The first of the items that cost least.
pub fn least<T>(items: impl IntoIterator<Item = T>, mut cost: impl FnMut(&T) -> f64) -> Option<T> {
    let costed = items.into_iter().map(|item| (cost(&item), item));
    costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// The goal of standing at one point and facing another.
pub fn facing(at: Point, toward: Point) -> Goal {
    Goal { at, facing: Some((toward - at).bearing()) }
}
