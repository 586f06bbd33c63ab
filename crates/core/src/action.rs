//! Everything that a player can send. The same few shapes serve every rule set.

use crate::form::Answers;
use crate::{Degrees, Inches, Name, Point, Pose, UnitId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Action {
    /// Sets pieces down before the battle.
    Deploy { places: Vec<Placing> },
    /// Moves one piece, or several as a group, in the order given.
    Move { moves: Vec<Move> },
    /// Anything else that a unit or a side can be told to do, by the rule set's word for it.
    Order {
        #[ts(type = "string")]
        order: Name,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[ts(as = "Option<Vec<UnitId>>", optional)]
        units: Vec<UnitId>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        target: Option<UnitId>,
    },
    /// Fills the decision's form.
    Answer { values: Answers },
    /// Ends the phase, or whatever else is being decided.
    Done,
    /// Sets the rules aside: puts a piece somewhere, or fills its override form.
    Override {
        unit: UnitId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        to: Option<Pose>,
        #[serde(default)]
        values: Answers,
    },
}

impl Action {
    pub fn order(order: &'static str, unit: UnitId, target: Option<UnitId>) -> Action {
        Action::Order { order: order.into(), units: vec![unit], target }
    }

    pub fn march(unit: UnitId, legs: Vec<Leg>) -> Action {
        Action::Move { moves: vec![Move { unit, legs }] }
    }

    /// The pieces that it tells to act, which must be the sender's own.
    pub fn actors(&self) -> Vec<UnitId> {
        match self {
            Action::Deploy { places } => places.iter().map(|placing| placing.unit).collect(),
            Action::Move { moves } => moves.iter().map(|one| one.unit).collect(),
            Action::Order { units, .. } => units.clone(),
            Action::Answer { .. } | Action::Done | Action::Override { .. } => Vec::new(),
        }
    }

    /// Every piece that it names.
    pub fn names(&self) -> Vec<UnitId> {
        let mut units = self.actors();
        match self {
            Action::Move { moves } => {
                units.extend(moves.iter().flat_map(|one| &one.legs).filter_map(Leg::target))
            }
            Action::Order { target, .. } => units.extend(*target),
            Action::Override { unit, .. } => units.push(*unit),
            _ => {}
        }
        units
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Placing {
    pub unit: UnitId,
    pub to: Pose,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub unit: UnitId,
    pub legs: Vec<Leg>,
}

/// Part of a move. Angles are clockwise from the piece's facing at that moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "leg", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Leg {
    /// Straight, keeping its facing: ahead at 0, obliquely, sideways at 90 or back at 180.
    Go {
        inches: Inches,
        #[serde(default)]
        bearing: Degrees,
    },
    /// Turns on a front corner.
    Wheel {
        degrees: Degrees,
        on: Hand,
    },
    /// Turns on its centre.
    Pivot {
        degrees: Degrees,
    },
    About,
    /// Changes formation or state, by the rule set's word for it.
    Change {
        #[ts(type = "string")]
        to: Name,
    },
    /// Goes straight until its front meets the target, then squares up to it.
    Charge {
        target: UnitId,
        #[serde(default)]
        bearing: Degrees,
    },
}

impl Leg {
    pub fn change(to: &'static str) -> Leg {
        Leg::Change { to: to.into() }
    }

    pub fn target(&self) -> Option<UnitId> {
        if let Leg::Charge { target, .. } = self { Some(*target) } else { None }
    }

    /// The start of a move, up to so many inches. A charge becomes a march along the same line.
    pub fn shortened(legs: &[Leg], mut left: Inches) -> Vec<Leg> {
        let mut kept = Vec::new();
        for leg in legs.iter() {
            match *leg {
                _ if left <= 0.0 => break,
                Leg::Go { inches, bearing } => {
                    kept.push(Leg::Go { inches: inches.min(left), bearing });
                    left -= inches;
                }
                Leg::Charge { bearing, .. } => {
                    kept.push(Leg::Go { inches: std::mem::take(&mut left), bearing })
                }
                _ => kept.push(leg.clone()),
            }
        }
        kept
    }

    /// Whether its numbers could belong to a move on some table.
    pub fn is_sane(&self) -> bool {
        let angle = |degrees: &Degrees| degrees.abs() <= 360.0;
        match self {
            Leg::Go { inches, bearing } => {
                (0.0..=crate::measure::TABLE_LIMIT).contains(inches) && angle(bearing)
            }
            Leg::Wheel { degrees, .. } | Leg::Pivot { degrees } | Leg::Charge { bearing: degrees, .. } => {
                angle(degrees)
            }
            Leg::About | Leg::Change { .. } => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Hand {
    Left,
    Right,
}

impl Hand {
    pub const BOTH: [Hand; 2] = [Hand::Left, Hand::Right];

    pub fn sign(self) -> f64 {
        if self == Hand::Left { -1.0 } else { 1.0 }
    }
}

/// What a player is pointing at, before committing to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Intent {
    Drag(Drag),
    /// Asks what an action would do, and its odds.
    Action {
        action: Action,
    },
}

impl Intent {
    /// The pieces that it would tell to act.
    pub fn actors(&self) -> Vec<UnitId> {
        match self {
            Intent::Drag(drag) => drag.units.clone(),
            Intent::Action { action } => action.actors(),
        }
    }

    /// Every piece that it names.
    pub fn names(&self) -> Vec<UnitId> {
        match self {
            Intent::Drag(drag) => drag.units.iter().copied().chain(drag.onto).collect(),
            Intent::Action { action } => action.names(),
        }
    }
}

/// The first of `units` is dragged so that its centre is at `to`; the rest keep their places beside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Drag {
    pub units: Vec<UnitId>,
    pub to: Point,
    /// The facing to end with. With `to` left where the piece stands, it turns on the spot.
    #[serde(default)]
    #[ts(optional)]
    pub facing: Option<Degrees>,
    /// The piece under the pointer: an enemy is charged, and a commander joins a friend.
    #[serde(default)]
    #[ts(optional)]
    pub onto: Option<UnitId>,
    /// Do not snap to a friend's line or into contact.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub exact: bool,
}
