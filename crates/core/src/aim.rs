//! Lines of sight and of fire, as a rule set asks for them and as the ground reports them.

use crate::measure::Shape;
use crate::terrain::{Terrain, Terrains};
use crate::{Degrees, Inches, Text, UnitId, say};
use std::cmp::Ordering;

/// What stops the eye.
#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    pub limit: Inches,
    /// Ground that blocks, except within `edge` of either end of the line.
    pub opaque: Terrains,
    pub edge: Inches,
    /// Ground that blocks when the line runs through more than so much of it.
    pub screens: Vec<(Terrains, Inches)>,
    /// What does not block when either end of the line is on higher ground than it.
    pub over_troops: bool,
    pub over_ground: Terrains,
}

#[derive(Clone, Copy, Debug)]
pub struct Aim<'a> {
    pub range: Inches,
    pub arc: FireArc,
    pub sight: &'a Sight,
    /// The pieces that cannot be fired through.
    pub blockers: &'a [UnitId],
    /// The pieces that can, but that make a difference.
    pub screens: &'a [UnitId],
    /// Troops this near to either end of the line are never seen over.
    pub clearance: Inches,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FireArc {
    /// So far outward from each front corner. Range is from the middle of the front.
    Corners(Degrees),
    /// So far either way from the middle of the front, and range from there too.
    Middle(Degrees),
    /// Range is between nearest points.
    AllRound,
    /// The same, but the only line is from its centre to the nearest point of the target.
    Centre,
    /// The stands that may fire, lined up on the piece's front. Each of the front rank has its own arc,
    /// line and range, between nearest points; one behind shares those of the stand ahead.
    Stands(Degrees, Shape),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub target: UnitId,
    pub range: Inches,
    /// From behind the line of the target's front.
    pub flank: bool,
    /// What the target stands in, and any wall or works that it has between it and the firer.
    pub cover: Terrains,
    /// Whether the target is higher than the firer, or lower.
    pub rise: Ordering,
    /// How many stands bear: 1 unless the arc is [`FireArc::Stands`].
    pub stands: u16,
    /// How many of those fire through one of the aim's screens.
    pub through: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Miss {
    Range(Inches),
    Arc,
    Unseen(Unseen),
    Blocked(UnitId),
    /// A person said that there is no line of fire.
    NoLine,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unseen {
    TooFar,
    Behind(Terrain),
}

impl Sight {
    /// Nothing but hills and troops in the way.
    pub const CLEAR: Sight = Sight {
        limit: f64::INFINITY,
        opaque: Terrains::NONE,
        edge: 0.0,
        screens: Vec::new(),
        over_troops: false,
        over_ground: Terrains::NONE,
    };
}

impl<'a> Aim<'a> {
    pub fn new(range: Inches, arc: FireArc, sight: &'a Sight, blockers: &'a [UnitId]) -> Aim<'a> {
        Aim { range, arc, sight, blockers, screens: &[], clearance: 0.0 }
    }
}

impl Miss {
    /// Why there is no shot at a target, for a weapon that reaches so far.
    pub fn why(self, target: UnitId, reach: Inches) -> Text {
        match self {
            Miss::Range(range) => say!("{} is {} off, and the weapon reaches {}", target, range, reach),
            Miss::Arc => say!("{} is outside the arc of fire", target),
            Miss::Unseen(Unseen::TooFar) => say!("{} is too far off to be seen", target),
            Miss::Unseen(Unseen::Behind(kind)) => say!("{} is hidden by the {}", target, kind.words()),
            Miss::Blocked(other) => say!("{} is masked by {}", target, other),
            Miss::NoLine => say!("There is no line of fire to {}", target),
        }
    }
}
