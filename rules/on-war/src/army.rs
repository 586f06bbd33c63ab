//! All that never changes in a battle: who is in it, and the rules that it is fought by.

use crate::book::Book;
use crate::doctrine::Wagers;
use crate::procedures::scouting::Scouts;
use crate::troops::Troops;
use linstock_core::ground::Sight;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::Scenario;
use linstock_core::{Degrees, Inches, Point, Side, UnitId, Units};
use linstock_field::Rect;

#[derive(Debug)]
pub struct Armies {
    pub scenario: Scenario,
    pub rules: Rulebook,
    /// With its distances multiplied, if the figures are large.
    pub book: Book,
    pub large: bool,
    pub profiles: Vec<Profile>,
    pub sides: [Host; 2],
    pub deployment: Deployment,
    pub desert: bool,
    pub sight: Sight,
    pub wagers: Wagers,
}

/// How the armies come to be where they start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deployment {
    /// As the scenario has them.
    Given,
    /// The same, but the players may rearrange them openly.
    Free,
    /// By the source's scouting contest.
    Scouted,
}

/// One side's army.
#[derive(Clone, Debug)]
pub struct Host {
    pub pieces: Vec<UnitId>,
    pub commander: UnitId,
    pub scouts: Scouts,
    pub may_double: bool,
    /// The points for each battalion that marches off its own edge, if any may.
    pub exit: Option<f64>,
}

/// What a piece is, whatever happens to it.
#[derive(Clone, Debug)]
pub struct Profile {
    /// As it begins.
    pub troops: Troops,
    pub parent: Option<UnitId>,
    pub attachments: Units,
    pub nation: String,
    /// Another nation whose Adjutants it obeys.
    pub obeys: Option<String>,
    pub colonel: Option<String>,
}

/// The table as one side looks across it.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    /// The direction of its own edge.
    pub home: Degrees,
    table: Rect,
}

impl Outlook {
    /// From its own edge to the enemy's.
    pub fn depth(&self) -> Inches {
        2.0 * self.table.half_depth
    }

    pub fn width(&self) -> Inches {
        2.0 * self.table.half_width
    }

    /// How far a footprint's nearest and farthest parts are from the side's own edge.
    pub fn advance(&self, rect: &Rect) -> (Inches, Inches) {
        let (middle, half) =
            (self.table.local(rect.centre).y + self.table.half_depth, rect.reach(self.table.ahead));
        (middle - half, middle + half)
    }

    /// How far a footprint is from the nearer end of the table.
    pub fn margin(&self, rect: &Rect) -> Inches {
        self.table.half_width - self.table.local(rect.centre).x.abs() - rect.reach(self.table.right())
    }

    /// The ground up to `depth` from its own edge, less `ends` at each end.
    pub fn strip(&self, depth: Inches, ends: Inches) -> Vec<Point> {
        let (half, edge) = (self.table.half_width - ends, -self.table.half_depth);
        let corners = [(-half, 0.0), (half, 0.0), (half, depth), (-half, depth)];
        corners.map(|(right, ahead)| self.table.world(right, edge + ahead)).into()
    }
}

impl Armies {
    pub fn profile(&self, unit: UnitId) -> &Profile {
        &self.profiles[unit.index()]
    }

    pub fn side(&self, unit: UnitId) -> Side {
        self.profile(unit).troops.side
    }

    pub fn host(&self, side: Side) -> &Host {
        &self.sides[side.index()]
    }

    pub fn of(&self, side: Side) -> impl Iterator<Item = UnitId> + Clone + '_ {
        self.host(side).pieces.iter().copied()
    }

    pub fn is_commander(&self, unit: UnitId) -> bool {
        self.profile(unit).troops.class.is_commander()
    }

    pub fn outlook(&self, side: Side) -> Outlook {
        let (size, facing) = (self.scenario.table, self.scenario.sides[side.index()].facing);
        let (centre, ahead) = (Point::new(size.width, size.depth) * 0.5, Point::toward(facing));
        let ahead = Point::new(ahead.x.round(), ahead.y.round());
        let (half_width, half_depth) =
            if ahead.x == 0.0 { (centre.x, centre.y) } else { (centre.y, centre.x) };
        Outlook { home: facing + 180.0, table: Rect { centre, ahead, half_width, half_depth } }
    }
}
