//! What a piece would meet along a move, in order. The ground surveys it; a rule set prices it, and
//! may cut it short at any step.

use crate::action::Hand;
use crate::terrain::{FeatureId, Terrain};
use crate::{Degrees, Inches, Name, Pose, UnitId};
use smallvec::SmallVec;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub start: Pose,
    pub waypoints: Vec<Waypoint>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Waypoint {
    pub step: Step,
    /// Where the piece is once the step is taken. With no map, nowhere in particular.
    pub pose: Pose,
}

/// One of the scenario's areas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    pub kind: Terrain,
    pub feature: FeatureId,
}

pub type Patches = SmallVec<[Patch; 2]>;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// A straight run with some part of the piece in each of these areas all the way.
    Stretch {
        inches: Inches,
        bearing: Degrees,
        within: Patches,
        on_road: bool,
    },
    /// Some part of it comes into an area.
    Enter {
        patch: Patch,
        on_road: bool,
    },
    /// Its centre crosses water, a wall or works, perhaps by a ford or bridge.
    Cross {
        kind: Terrain,
        by: Option<Terrain>,
        on_road: bool,
    },
    /// Its centre crosses a contour.
    Contour {
        up: bool,
        on_road: bool,
    },
    /// Some part of it goes in at one side of a friend and out at the opposite one.
    Pass {
        friend: UnitId,
    },
    /// It runs into an enemy that it is not charging.
    Meet {
        enemy: UnitId,
    },
    /// It comes nearer to enemy troops than one of the map's berths, or being that near already, nearer still.
    /// A charge does so too.
    Near {
        enemy: UnitId,
        berth: Inches,
    },
    /// It reaches the table's edge.
    Edge,
    /// `on` is the corner that it wheels on, if not its centre.
    Turn {
        degrees: Degrees,
        on: Option<Hand>,
        on_road: bool,
    },
    Change {
        to: Name,
    },
    /// Its front touches an enemy: the target first, then any others. `flank` if it began its move
    /// behind the line of that enemy's front.
    Contact {
        enemy: UnitId,
        flank: bool,
    },
    /// A charge misses its target, or meets it with no room to square up.
    Astray {
        target: UnitId,
        no_room: bool,
    },
}

impl Route {
    pub fn end(&self) -> Pose {
        self.waypoints.last().map_or(self.start, |waypoint| waypoint.pose)
    }

    /// The poses to draw for the first `steps` steps.
    pub fn path(&self, steps: usize) -> Vec<Pose> {
        let mut path = vec![self.start];
        path.extend(self.waypoints.iter().take(steps).map(|waypoint| waypoint.pose));
        path.dedup();
        path
    }

    /// The same, and on so many inches into the next step.
    pub fn cut(&self, steps: usize, inches: Inches) -> Vec<Pose> {
        let mut path = self.path(steps);
        if let (Some(&from), Some(Waypoint { step: Step::Stretch { .. }, pose })) =
            (path.last(), self.waypoints.get(steps))
        {
            let way = pose.at() - from.at();
            path.push(from.moved_to(from.at() + way.unit() * inches.min(way.length()).max(0.0)));
        }
        path.dedup();
        path
    }
}
