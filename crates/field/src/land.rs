//! The scenario's terrain, sorted for measuring. It never changes during a game.

use crate::geometry::{Bounds, Rect, crossing, distance_to, edges, segments};
pub use crate::outline::{Outline, Outlines};
use linstock_core::measure::Size;
use linstock_core::scenario::Scenario;
use linstock_core::terrain::{Figure, Terrain, Terrains};
use linstock_core::{Inches, Point, Pose};
use std::cmp::Ordering;

/// A footprint may stray this far into an area without being in it.
pub const FRINGE: Inches = 0.1;
/// A wall or works shelter a piece that stands this close behind them.
const BEHIND_WORKS: Inches = 1.0;
/// Ground this near below a contour slopes up to it, and a place this much nearer to it is the higher.
const SLOPE: Inches = 8.0;
const STEP_UP: Inches = 0.5;

#[derive(Clone, Debug)]
pub struct Land {
    pub table: Size,
    pub areas: Outlines,
    pub hills: Outlines,
    /// Water, walls, works and tree lines.
    pub lines: Outlines,
    pub roads: Outlines,
    pub crossings: Outlines,
    pub objectives: Vec<Point>,
    /// Each piece's place in the scenario.
    pub(crate) homes: Vec<Pose>,
    pub(crate) berths: Vec<Inches>,
    /// Hills slope between their contours, rather than rising in steps.
    pub(crate) sloping: bool,
}

impl Land {
    pub fn new(scenario: &Scenario) -> Land {
        let mut sorts: [Vec<Outline>; 5] = Default::default();
        let [areas, hills, lines, roads, crossings] = &mut sorts;
        for (feature, drawn) in (0..).zip(&scenario.terrain) {
            let sort = match (drawn.kind, drawn.figure) {
                (Terrain::Hill, _) => &mut *hills,
                (Terrain::Road, _) => &mut *roads,
                (_, Figure::Area) => &mut *areas,
                (_, Figure::Line) => &mut *lines,
                (_, Figure::Crossing) => &mut *crossings,
            };
            sort.push(Outline::new(feature, drawn));
        }
        for nth in 0..hills.len() {
            let hill = &hills[nth];
            let bears = |other: &&Outline| {
                other.feature != hill.feature && hill.points.iter().all(|&point| other.holds(point))
            };
            hills[nth].level = 1 + hills.iter().filter(bears).count();
        }
        let [areas, hills, lines, roads, crossings] = sorts.map(|sort| Outlines::new(scenario.table, sort));
        Land {
            table: scenario.table,
            areas,
            hills,
            lines,
            roads,
            crossings,
            objectives: scenario.objectives.iter().map(|objective| objective.at).collect(),
            homes: scenario.units.iter().map(|unit| unit.pose).collect(),
            berths: Vec::new(),
            sloping: false,
        }
    }

    /// Height in contours.
    pub fn level(&self, point: Point) -> usize {
        self.hills
            .along(point, point)
            .filter(|hill| hill.holds(point))
            .map(|hill| hill.level)
            .max()
            .unwrap_or(0)
    }

    /// How a place lies, in height, to another.
    pub fn rise(&self, from: Point, to: Point) -> Ordering {
        let [level, other] = [from, to].map(|at| self.level(at));
        if !self.sloping || level != other || level == 0 {
            return other.cmp(&level);
        }
        let above = |at| self.hills.meeting(Bounds::round(at, SLOPE)).filter(|hill| hill.level == level + 1);
        let climb =
            |at| above(at).map(|hill| distance_to(&hill.points, Figure::Area, at)).fold(SLOPE, f64::min);
        match climb(from) - climb(to) {
            gained if gained.abs() < STEP_UP => Ordering::Equal,
            gained => gained.total_cmp(&0.0),
        }
    }

    /// The areas that a point is in.
    pub fn ground(&self, point: Point) -> Terrains {
        self.areas.along(point, point).filter(|area| area.holds(point)).map(|area| area.kind).collect()
    }

    /// The areas that a piece's centre is in, and any wall or works between it and `enemy`.
    pub fn cover(&self, piece: &Rect, enemy: Point) -> Terrains {
        let works = self.lines.along(piece.centre, enemy).filter(|line| line.kind.is_breastwork());
        let between = |line: &&Outline| {
            let mut crossed = line.crossed(piece.centre, enemy);
            crossed.any(|share| piece.distance(piece.centre + (enemy - piece.centre) * share) <= BEHIND_WORKS)
        };
        works.filter(between).fold(self.ground(piece.centre), |cover, line| cover.with(line.kind))
    }

    pub fn on_road(&self, point: Point) -> bool {
        let beside = |road: &Outline| {
            segments(&road.points).any(|(a, b)| point.nearest_on(a, b).distance(point) <= road.half_way())
        };
        self.roads.along(point, point).any(beside)
    }

    /// The ford or bridge, if any, at a point on a watercourse.
    pub fn crossing_at(&self, point: Point) -> Option<Terrain> {
        let open = |crossing: &&Outline| crossing.points[0].distance(point) <= crossing.half_way();
        self.crossings.iter().find(open).map(|crossing| crossing.kind)
    }

    pub fn holds(&self, piece: &Rect) -> bool {
        let Bounds { min, max } = piece.bounds().grown(-0.005);
        min.x >= 0.0 && min.y >= 0.0 && max.x <= self.table.width && max.y <= self.table.depth
    }

    /// Any of these kinds that a footprint lies on. Water does not count at a ford or bridge.
    pub fn under(&self, piece: &Rect, kinds: Terrains) -> Option<Terrain> {
        if kinds == Terrains::NONE {
            return None;
        }
        let (piece, bounds) = (piece.shrunk(FRINGE), piece.bounds());
        let wanted = |outline: &&Outline| kinds.has(outline.kind);
        let area = self.areas.meeting(bounds).filter(wanted).find(|area| piece.meets_polygon(&area.points));
        let at_crossing = || self.crossings.iter().any(|way| piece.distance(way.points[0]) <= way.half_way());
        let on_line =
            |line: &&Outline| segments(&line.points).any(|(a, b)| piece.cut_by(a, b)) && !at_crossing();
        area.or_else(|| self.lines.meeting(bounds).filter(wanted).find(on_line)).map(|outline| outline.kind)
    }

    /// Whether a straight line keeps out of barred ground, crossing water only by fords and bridges.
    pub fn open(&self, from: Point, to: Point, barred: Terrains) -> bool {
        let wanted = |outline: &&Outline| barred.has(outline.kind);
        let swims = |line: &Outline| {
            line.crossed(from, to).any(|share| self.crossing_at(from + (to - from) * share).is_none())
        };
        let enters = |area: &Outline| edges(&area.points).any(|(a, b)| crossing(from, to, a, b).is_some());
        !self.lines.along(from, to).filter(wanted).any(swims)
            && !self.areas.along(from, to).filter(wanted).any(enters)
    }
}
