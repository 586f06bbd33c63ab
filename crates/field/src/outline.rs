//! One feature of the ground, and all those of a sort, made ready for measuring.

use crate::geometry::{Bounds, Spans, contains, crossing, edges, inside_by, segments};
use crate::index::Index;
use linstock_core::measure::{HAIR, Size};
use linstock_core::terrain::{Feature, FeatureId, Figure, Terrain, VERGE};
use linstock_core::{Inches, Point};
use std::ops::Deref;

/// An area's box is cut into so many cells each way.
const CELLS: usize = 16;

#[derive(Clone, Debug)]
pub struct Outline {
    pub kind: Terrain,
    pub feature: FeatureId,
    pub points: Vec<Point>,
    pub width: Inches,
    pub bounds: Bounds,
    /// For a hill, the height of its top in contours.
    pub level: usize,
    /// Cells to the inch.
    scale: Point,
    /// Whether each cell is wholly in it or wholly out, if it is either.
    cells: [[Option<bool>; CELLS]; CELLS],
}

impl Outline {
    pub(crate) fn new(feature: FeatureId, drawn: &Feature) -> Outline {
        let bounds = Bounds::of(drawn.points.iter().copied()).grown(drawn.width / 2.0 + VERGE);
        let size = bounds.max - bounds.min;
        let mut outline = Outline {
            kind: drawn.kind,
            feature,
            points: drawn.points.clone(),
            width: drawn.width,
            bounds,
            level: 0,
            scale: Point::new(CELLS as f64 / size.x, CELLS as f64 / size.y),
            cells: Default::default(),
        };
        if drawn.figure == Figure::Area {
            outline.survey();
        }
        outline
    }

    fn survey(&mut self) {
        let mut on_edge = [[false; CELLS]; CELLS];
        for (a, b) in edges(&self.points) {
            let Bounds { min, max } = Bounds::of([a, b]).grown(HAIR);
            let ((left, low), (right, high)) = (self.cell(min), self.cell(max));
            on_edge[left..=right].iter_mut().for_each(|file| file[low..=high].fill(true));
        }
        for (x, y) in (0..CELLS).flat_map(|x| (0..CELLS).map(move |y| (x, y))) {
            let middle = Point::new((x as f64 + 0.5) / self.scale.x, (y as f64 + 0.5) / self.scale.y);
            self.cells[x][y] = (!on_edge[x][y]).then(|| contains(&self.points, self.bounds.min + middle));
        }
    }

    fn cell(&self, point: Point) -> (usize, usize) {
        let (offset, cell) =
            (point - self.bounds.min, |at: f64| (at as i32).clamp(0, CELLS as i32 - 1) as usize);
        (cell(offset.x * self.scale.x), cell(offset.y * self.scale.y))
    }

    #[inline]
    pub fn holds(&self, point: Point) -> bool {
        self.bounds.holds(point) && {
            let (x, y) = self.cell(point);
            self.cells[x][y].unwrap_or_else(|| contains(&self.points, point))
        }
    }

    /// The parts of a segment that lie inside this area.
    pub fn inside(&self, from: Point, to: Point) -> Spans {
        inside_by(&self.points, from, to, |point| self.holds(point))
    }

    /// How far from its middle a road, ford or bridge still serves.
    pub fn half_way(&self) -> Inches {
        self.width / 2.0 + VERGE
    }

    /// At what shares of a straight way it crosses this line.
    pub fn crossed(&self, from: Point, to: Point) -> impl Iterator<Item = f64> + '_ {
        let points = if self.bounds.near(from, to) { &self.points[..] } else { &[] };
        segments(points).filter_map(move |(a, b)| crossing(from, to, a, b))
    }
}

/// In the scenario's order.
#[derive(Clone, Debug)]
pub struct Outlines {
    all: Vec<Outline>,
    index: Index,
}

impl Outlines {
    pub(crate) fn new(table: Size, all: Vec<Outline>) -> Outlines {
        Outlines { index: Index::new(table, all.iter().map(|outline| outline.bounds)), all }
    }

    /// Those whose boxes meet this one.
    #[inline]
    pub fn meeting(&self, bounds: Bounds) -> impl Iterator<Item = &Outline> + Clone {
        self.index.within(&bounds).map(|nth| &self.all[nth]).filter(move |it| it.bounds.meets(&bounds))
    }

    /// Those whose boxes meet the box round a segment.
    #[inline]
    pub fn along(&self, from: Point, to: Point) -> impl Iterator<Item = &Outline> + Clone {
        self.meeting(Bounds::between(from, to))
    }
}

impl Deref for Outlines {
    type Target = [Outline];

    fn deref(&self) -> &[Outline] {
        &self.all
    }
}
