//! All that turn flow may know of the table. A map measures its answers; at a real table a person
//! gives them. So each rule is written once.

pub use crate::aim::{Aim, FireArc, Miss, Shot, Sight, Unseen};

use crate::action::Leg;
use crate::measure::Shape;
use crate::route::{Patches, Route};
use crate::terrain::{FeatureId, Terrain, Terrains};
use crate::{Asked, Degrees, Inches, Pose, Text, UnitId, Units, say};

pub type Nearby = smallvec::SmallVec<[UnitId; 32]>;

/// Pieces this close are touching.
pub const TOUCH: Inches = 0.1;

/// What a rule set measures for itself, where there is a map.
pub type Measured<'a, T> = &'a dyn Fn() -> Asked<T>;

/// Stands between the rules and their ground, so that a test can tell a battle on the map to an umpire.
pub trait Onlooker {
    fn watch(&self, ground: &mut dyn Ground, run: &mut dyn FnMut(&mut dyn Ground));
}

pub trait Ground {
    /// False if each question costs a person's time, so that none should be put in passing.
    fn measures(&self) -> bool;

    /// Where a piece is. With no map, nowhere in particular.
    fn pose(&self, unit: UnitId) -> Pose;

    /// Whether all of a piece is behind the line of another's front.
    fn behind(&self, unit: UnitId, other: UnitId) -> Asked<bool>;

    /// Whether a piece lies within so many degrees of the line along another's front.
    fn enfilades(&self, unit: UnitId, other: UnitId, within: Degrees) -> Asked<bool>;
    /// Which of `among` are within reach of a piece, edge to edge, nearest first.
    fn near(&self, of: UnitId, reach: Inches, among: &[UnitId]) -> Asked<Units>;

    fn nearest(&self, to: UnitId, among: &[UnitId]) -> Asked<Option<UnitId>>;

    fn near_objective(&self, objective: usize, reach: Inches, among: &[UnitId]) -> Asked<Units>;

    fn shot(&self, firer: UnitId, target: UnitId, aim: &Aim) -> Asked<Result<Shot, Miss>>;

    /// The shots that a piece has at any of `among`, nearest first.
    fn shots(&self, firer: UnitId, among: &[UnitId], aim: &Aim) -> Asked<Vec<Shot>>;

    /// The first of `among` to be struck by a round that goes astray.
    fn struck(&self, fall: &Fall, among: &[UnitId]) -> Asked<Option<UnitId>>;

    /// Which of a piece's stands, from 0 on its left, is nearest to another piece. `None` for a tie. A person
    /// may name one that it does not have.
    fn nearest_stand(&self, of: UnitId, to: UnitId) -> Asked<Option<u16>>;

    /// What a piece stands in, and how it stands against an enemy.
    fn footing(&self, unit: UnitId, against: UnitId) -> Asked<Footing>;

    /// The areas that any part of a piece is in.
    fn standing_in(&self, unit: UnitId) -> Asked<Patches>;

    /// Whether each flank has one of these pieces, or such ground, within reach.
    fn flanks_rest(&self, unit: UnitId, reach: Inches, on: &[UnitId], or_on: Terrains) -> Asked<bool>;

    /// Whether a body of troops has one of `friends` within reach of its left, its right and its rear. Such
    /// ground serves a flank as well.
    fn backing(
        &self,
        body: &[UnitId],
        reach: Inches,
        friends: &[UnitId],
        or_on: Terrains,
    ) -> Asked<[bool; 3]>;

    /// Which of these features of the scenario a piece is in, or nearest to.
    fn nearest_feature(&self, to: UnitId, among: &[FeatureId]) -> Asked<Option<FeatureId>>;

    /// Whether a piece could see another from where it began its move.
    fn saw(&self, unit: UnitId, other: UnitId, sight: &Sight) -> Asked<bool>;

    /// Whether ending at `to` would leave it nearer than it began to the nearest enemy that it could see.
    fn closes(&self, unit: UnitId, to: Pose, enemies: &[UnitId], sight: &Sight) -> Asked<bool>;

    /// Which of these pieces moved without the rules being told.
    fn moved(&self, among: &[UnitId]) -> Asked<Units>;

    /// What a move would meet. `reshape` gives the piece's shape after each change on the way.
    fn survey(&self, unit: UnitId, legs: &[Leg], reshape: &mut dyn FnMut(&str) -> Shape) -> Asked<Route>;

    /// Where along a path a piece would first come within `reach` of any hidden enemy, or have a line to it.
    fn discovers(&self, search: &Search, hidden: &[UnitId]) -> Asked<Option<Discovery>>;

    /// The shot that a piece has at the nearest of `among` at which it has any.
    fn sighted(&self, unit: UnitId, among: &[UnitId], aim: &Aim) -> Asked<Option<Shot>>;
    /// Whether it has a line to any of them.
    fn sees(&self, unit: UnitId, among: &[UnitId], aim: &Aim) -> Asked<bool>;
    /// Which of `among` is nearest to any of `enemies`.
    fn foremost(&self, among: &[UnitId], enemies: &[UnitId]) -> Asked<Option<UnitId>>;
    /// Which of `among` are within reach of one of the scenario's areas or hills.
    fn near_ground(&self, feature: FeatureId, reach: Inches, among: &[UnitId]) -> Asked<Units>;
    /// A piece, then those of `among` that stood in one body with it when movement began. Each is next to one
    /// that comes before it.
    fn group(&self, unit: UnitId, among: &[UnitId], dressing: &Dressing) -> Asked<Units>;
    /// The legs of an advance that nobody steers: a wheel, and then straight on as far as its friends let it.
    fn head_for(&self, unit: UnitId, heading: &Heading) -> Vec<Leg>;
    /// Charges that might take a piece into an enemy, none more than so far off its front, the straightest first.
    fn ways_in(&self, unit: UnitId, target: UnitId, oblique: Degrees) -> Vec<Leg>;
    /// Which of `among` a piece has gone through on its way along a path.
    fn passed(&self, unit: UnitId, path: &[Pose], among: &[UnitId]) -> Asked<Units>;

    /// Whether a piece could rest in this pose.
    fn room(&self, unit: UnitId, pose: Pose, shape: Shape, barred: Terrains) -> Result<(), Crowded>;

    /// The nearest pose to this one that it could rest in.
    fn room_near(&self, unit: UnitId, pose: Pose, shape: Shape, barred: Terrains) -> Option<Pose>;

    /// The farthest that it could rest straight ahead, up to `inches`.
    fn room_ahead(&self, unit: UnitId, inches: Inches, barred: Terrains) -> Inches;

    /// Notes where everything stands as movement begins.
    fn begin_moves(&mut self);

    /// Ends a move. Commanders in the way step aside.
    fn place(&mut self, unit: UnitId, pose: Pose, shape: Shape);

    /// Ends a move that has been cut short, as far along its path as there is room, and gives the path taken.
    fn halt(&mut self, unit: UnitId, path: Vec<Pose>, shape: Shape, barred: Terrains) -> Vec<Pose>;

    /// Keeps a piece's place, but takes it off the table for all but its hidden friends. The rules must
    /// leave it out of their own lists of targets and blockers.
    fn hide(&mut self, unit: UnitId);

    /// Puts it back, a little aside if its place has been taken.
    fn reveal(&mut self, unit: UnitId, barred: Terrains);

    /// Sets a piece down in the free place nearest to its place in the scenario. False if there is none.
    fn arrive(&mut self, unit: UnitId, shape: Shape, barred: Terrains) -> bool;

    /// Sets a piece down as close as may be to another, facing the same way.
    fn set_beside(&mut self, unit: UnitId, shape: Shape, host: UnitId, barred: Terrains)
    -> Option<Vec<Pose>>;

    /// Turns a piece where it stands, shifting it a little if it must.
    fn face(&mut self, unit: UnitId, facing: Facing, barred: Terrains) -> Vec<Pose>;

    /// Moves a piece straight away from others, through friends, and on until it is clear of them.
    fn retire(&mut self, unit: UnitId, retirement: &Retirement) -> Asked<Retired>;

    /// Runs a piece toward a table edge, through friends and round anything else. If it is stopped, it has
    /// reached an edge or found no way through.
    fn flee(&mut self, unit: UnitId, flight: &Flight) -> Asked<Retired>;

    /// Moves a piece to the nearest shelter if it can get there in time, and gives its path.
    fn shelter(&mut self, unit: UnitId, shelter: &Shelter) -> Asked<Option<Vec<Pose>>>;

    fn remove(&mut self, unit: UnitId);

    /// A copy of the table as it stands, if there is a map.
    fn picture(&self) -> Option<Box<dyn Ground>> {
        None
    }

    /// As [`near`](Ground::near), for a reach of command, which a person will usually find is enough.
    fn led(&self, of: UnitId, reach: Inches, among: &[UnitId]) -> Asked<Units> {
        self.near(of, reach, among)
    }

    /// Whether something is so, where only the rule set knows how to measure it.
    fn holds(&self, _question: Text, _usually: bool, measured: Measured<bool>) -> Asked<bool> {
        measured()
    }

    /// The same for which of `among` it is true of, in order.
    fn picks(&self, _question: Text, _among: &[UnitId], measured: Measured<Units>) -> Asked<Units> {
        measured()
    }

    /// The same for the route of a move that the rules call for, of at most so many inches.
    fn way(
        &self,
        _: UnitId,
        _errand: &dyn Fn() -> Text,
        _most: Inches,
        measured: Measured<Route>,
    ) -> Asked<Route> {
        measured()
    }

    /// Of pieces that would each cost a person a question, those that are worth it. They keep their order.
    fn sift(&self, question: Text, among: &[UnitId]) -> Asked<Units> {
        let all = || Ok(Units::from_slice(among));
        let kept = if among.len() > 1 { self.picks(question, among, &all) } else { all() }?;
        Ok(if kept[..] == *among {
            kept
        } else {
            among.iter().copied().filter(|unit| kept.contains(unit)).collect()
        })
    }

    /// Pieces in the order that a map has given them, or a person does. Those that he leaves out come last.
    fn ranked(&self, question: Text, measured: &[UnitId]) -> Asked<Units> {
        let all = || Ok(Units::from_slice(measured));
        let mut ranked = if measured.len() > 1 { self.picks(question, measured, &all) } else { all() }?;
        if ranked.len() < measured.len() {
            ranked.extend(measured.iter().copied().filter(|unit| !ranked.contains(unit)).collect::<Units>());
        }
        Ok(ranked)
    }

    /// In the order of their ids, all the pieces that may be within reach of one, and few others. `None` at a
    /// real table, where any may be. It saves asking about every piece of a large army.
    fn around(&self, _unit: UnitId, _reach: Inches) -> Option<Nearby> {
        None
    }

    fn touching(&self, unit: UnitId, among: &[UnitId]) -> Asked<Units> {
        self.near(unit, TOUCH, among)
    }

    /// A piece and all of `among` that a chain of touching pieces links to it.
    fn linked(&self, unit: UnitId, among: &[UnitId]) -> Asked<Units> {
        let mut linked = Units::from_slice(&[unit]);
        let mut rest: Vec<UnitId> = among.iter().copied().filter(|&other| other != unit).collect();
        let mut next = 0;
        while next < linked.len() {
            let touching = self.touching(linked[next], &rest)?;
            rest.retain(|other| !touching.contains(other));
            linked.extend(touching);
            next += 1;
        }
        Ok(linked)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Footing {
    /// What it stands in, and any wall or works between it and the enemy.
    pub cover: Terrains,
    pub higher: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crowded {
    By(UnitId),
    On(Terrain),
    OffTable,
}

impl Crowded {
    pub fn why(self, unit: UnitId) -> Text {
        match self {
            Crowded::By(other) => say!("{} cannot stop on top of {}", unit, other),
            Crowded::On(kind) => say!("{} cannot stand in the {}", unit, kind.words()),
            Crowded::OffTable => say!("{} cannot leave the table", unit),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Fall {
    pub firer: UnitId,
    pub target: UnitId,
    /// How far beyond the target it lands; negative if short.
    pub error: Inches,
    /// How far it carries on from there.
    pub blast: Inches,
}

#[derive(Clone, Copy, Debug)]
pub struct Search<'a> {
    pub unit: UnitId,
    pub shape: Shape,
    pub path: &'a [Pose],
    pub reach: Inches,
    pub aim: Aim<'a>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Discovery {
    /// As far as the place where they are found.
    pub path: Vec<Pose>,
    pub found: Units,
}

#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// The way to its edge, which it ends facing.
    pub toward: Degrees,
    pub inches: Inches,
    pub barred: Terrains,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Facing {
    Toward(UnitId),
    TurnBy(Degrees),
}

#[derive(Clone, Copy, Debug)]
pub struct Retirement<'a> {
    /// If empty, it goes to its own rear.
    pub from: &'a [UnitId],
    pub inches: Inches,
    pub barred: Terrains,
    /// Areas that are barred too, though others of their kind are not.
    pub impassable: &'a [FeatureId],
    /// It ends with its back to them.
    pub fleeing: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Retired {
    pub path: Vec<Pose>,
    /// Something was in the way, and it stopped short.
    pub stopped: Option<Crowded>,
}

#[derive(Clone, Copy, Debug)]
pub struct Shelter<'a> {
    pub from: UnitId,
    /// Shelter must be within this share of the distance to where `from` began its move.
    pub share: f64,
    pub ground: Terrains,
    pub friends: &'a [UnitId],
    pub barred: Terrains,
}

/// How close pieces must stand to make one body.
#[derive(Clone, Copy, Debug)]
pub struct Dressing {
    /// All face within this of one direction.
    pub angle: Degrees,
    pub beside: Inches,
    pub behind: Inches,
    pub most: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Heading {
    /// If there is nobody, it goes straight on.
    pub toward: Option<UnitId>,
    /// The most that it wheels.
    pub wheel: Degrees,
    /// For the wheel, measured at its outer corner, and the march together.
    pub inches: Inches,
    /// How far from `toward` it halts.
    pub short: Inches,
}
