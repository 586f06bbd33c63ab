//! What a rule set tells the general. Worth is always in victory points.

use linstock_core::action::{Leg, Move};
use linstock_core::plans::Plans;
use linstock_core::scenario::{Objective, Scenario};
use linstock_core::{CommandId, Inches, Point, Side, UnitId};
use linstock_field::planner::Goal;
use linstock_field::{Drill, Map, Plan, Rect};

/// A private copy of the battle, as one side knows it, on which that side's orders are tried out. The defaults
/// are for a game with no charges, leaders or formations.
pub trait Doctrine: Drill {
    fn map(&self) -> &Map;

    /// What has been settled for him.
    fn plans(&self) -> &Plans;

    fn piece(&self, unit: UnitId) -> Piece;

    /// Adds every piece of a side that is on the table.
    fn pieces(&self, side: Side, pieces: &mut Vec<Piece>);

    fn stakes(&self, side: Side) -> Stakes;

    /// The legal move that comes nearest to a goal.
    fn way_to(&self, unit: UnitId, goal: Goal) -> Plan;

    /// What one volley would be worth; nothing if there is no shot.
    fn fire(&self, firer: &Stance, target: &Stance) -> f64;

    /// What a charge by one or two pieces from where they stand would come to, if they can get there.
    fn charge(&self, _chargers: &[Stance], _target: &Stance) -> Wager {
        Wager::default()
    }

    /// The move that a charge begins with, as near as may be to `wish`. `map` may have other chargers in place.
    /// Where charges come later in the turn, it has no legs if the unit is already where it should be.
    fn approach(&self, _map: &Map, _unit: UnitId, _target: UnitId, _wish: Option<Point>) -> Option<Plan> {
        None
    }

    /// What these charges would come to together. `None` if they are against the rules.
    fn rehearse(&self, _charges: &[Move]) -> Option<Wager> {
        None
    }

    /// Whether a piece could still change its posture, or recover its order, after this move.
    fn leaves_time(&self, _unit: UnitId, _legs: &[Leg]) -> bool {
        false
    }

    /// How far a leader's orders carry, and to whom.
    fn reach(&self, _leader: UnitId) -> Option<(Inches, &[UnitId])> {
        None
    }

    /// What a leader would gain by joining a stand, such as by rallying it.
    fn presence(&self, _leader: UnitId, _stand: UnitId) -> f64 {
        0.0
    }

    /// Gives the order, if the rules accept it.
    fn march(&mut self, unit: UnitId, legs: Vec<Leg>) -> bool;

    fn adopt(&mut self, _unit: UnitId, _posture: Posture) -> bool {
        false
    }

    /// The piece as it would be in another posture, where that has to be chosen before it moves. `None` if
    /// it cannot take it, or takes it on arriving.
    fn guise(&self, _unit: UnitId, _posture: Posture) -> Option<Piece> {
        None
    }

    /// Says that a piece is to stay where it is, for rules that then let it do something else.
    fn stay(&mut self, _unit: UnitId) {}

    /// False once an order has been given whose result must be seen before the next.
    fn listens(&self) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Foot,
    Skirmishers,
    Horse,
    Guns,
    Leader,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posture {
    /// In line, unlimbered or dismounted: however it fights.
    Fighting,
    Marching,
    /// Against horse.
    Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Steady,
    /// A pause would mend it.
    Shaken,
    Routed,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub unit: UnitId,
    pub command: CommandId,
    pub role: Role,
    pub rect: Rect,
    /// The footprint that it needs to fight, with its front where it is now.
    pub deployed: Rect,
    pub posture: Posture,
    pub order: Order,
    /// What it counts for in a fight: a sound stand of regulars is about 3.
    pub might: f64,
    /// Its move in its present posture, and on the march.
    pub speed: Inches,
    pub march_speed: Inches,
    /// How far off an enemy may be for it to charge this turn.
    pub reach: Inches,
    /// In its fighting posture: how far it fires from the middle of its front, within what range its fire
    /// tells, and how near it likes to come to give it.
    pub range: Inches,
    pub best_range: Inches,
    pub halt: Inches,
    /// It fires in a turn in which it moves.
    pub fires_moving: bool,
    /// It has the benefit of having stood still.
    pub settled: bool,
    /// Its command is worn out.
    pub spent: bool,
    pub in_command: bool,
    pub in_contact: bool,
    pub can_charge: bool,
    /// This general may still give it orders in this turn.
    pub free: bool,
}

impl Piece {
    pub fn at(&self) -> Point {
        self.rect.centre
    }

    pub fn fights(&self) -> bool {
        self.role != Role::Leader && self.order != Order::Routed
    }

    pub fn stance(&self) -> Stance {
        Stance { unit: self.unit, rect: self.rect, posture: self.posture, settled: self.settled }
    }

    /// As it would be after standing still.
    pub fn at_rest(&self) -> Stance {
        Stance { settled: true, ..self.stance() }
    }
}

/// A piece as it is, or as it might be.
#[derive(Clone, Copy, Debug)]
pub struct Stance {
    pub unit: UnitId,
    pub rect: Rect,
    pub posture: Posture,
    pub settled: bool,
}

/// The harm that a side expects to do, and to suffer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wager {
    pub gain: f64,
    pub loss: f64,
}

impl Wager {
    pub fn net(self, zeal: f64) -> f64 {
        self.gain * zeal - self.loss
    }
}

/// How victory stands for one side.
#[derive(Clone, Debug)]
pub struct Stakes {
    /// Points ahead; more than nothing if it would win now.
    pub lead: f64,
    /// Its turns left, this one among them, and the enemy's after this one.
    pub turns_left: u16,
    pub enemy_turns_left: u16,
    /// How many volleys a unit in range must bear before it next moves.
    pub volleys: f64,
    pub objectives: Vec<Prize>,
    /// How near troops must be to take or keep an objective.
    pub holding_range: Inches,
}

#[derive(Clone, Copy, Debug)]
pub struct Prize {
    pub at: Point,
    pub holder: Option<Side>,
    /// The difference between holding it and leaving it to the enemy.
    pub worth: f64,
}

impl Prize {
    /// A scenario's objectives, each worth `usual` unless it says otherwise, and all multiplied by `scale`.
    pub fn all(scenario: &Scenario, held: &[Option<Side>], usual: f64, scale: f64) -> Vec<Prize> {
        let prize = |(objective, &holder): (&Objective, _)| {
            let worth: f64 = Side::BOTH.iter().map(|&side| objective.worth(side, usual)).sum();
            Prize { at: objective.at, holder, worth: worth * scale }
        };
        scenario.objectives.iter().zip(held).map(prize).collect()
    }
}
