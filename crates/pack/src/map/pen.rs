//! From the table to the paper, and the little geometry that drawing needs.

use linstock_core::Point;

/// A window on the table.
#[derive(Clone, Copy)]
pub struct Lens {
    /// Its bottom left and top right corners, in inches.
    pub low: Point,
    pub high: Point,
    /// Millimetres of paper to an inch of table.
    pub scale: f64,
}

impl Lens {
    /// As large as will go in `room` millimetres.
    pub fn new(low: Point, high: Point, room: Point) -> Lens {
        Lens { low, high, scale: (room.x / (high.x - low.x)).min(room.y / (high.y - low.y)) }
    }

    /// On paper.
    pub fn size(self) -> Point {
        (self.high - self.low) * self.scale
    }

    pub fn draw(self, at: Point) -> Point {
        Point::new(at.x - self.low.x, self.high.y - at.y) * self.scale
    }

    pub fn shows(self, at: Point) -> bool {
        (self.low.x..=self.high.x).contains(&at.x) && (self.low.y..=self.high.y).contains(&at.y)
    }
}

/// As fine as a printer can show.
pub fn fine(mm: f64) -> f64 {
    (mm * 100.0).round() / 100.0 + 0.0
}

pub fn path(points: impl IntoIterator<Item = Point>, closed: bool) -> String {
    let step = |(nth, at): (usize, Point)| {
        format!("{}{} {}", if nth == 0 { 'M' } else { 'L' }, fine(at.x), fine(at.y))
    };
    points.into_iter().enumerate().map(step).chain(closed.then(|| "Z".to_owned())).collect()
}

/// A transform that puts a drawing at a point, turned clockwise.
pub fn placed(at: Point, degrees: f64) -> String {
    let turn = if degrees == 0.0 { String::new() } else { format!("rotate({})", fine(degrees)) };
    format!("translate({} {}){turn}", fine(at.x), fine(at.y))
}

/// The angle of a direction on paper, clockwise from the right.
pub fn slope(along: Point) -> f64 {
    90.0 - along.bearing()
}

pub fn edges(points: &[Point], closed: bool) -> impl Iterator<Item = (Point, Point)> + '_ {
    let count = if closed { points.len() } else { points.len().saturating_sub(1) };
    (0..count).map(move |nth| (points[nth], points[(nth + 1) % points.len()]))
}

pub fn length(points: &[Point], closed: bool) -> f64 {
    edges(points, closed).map(|(a, b)| a.distance(b)).sum()
}

/// Points at even steps along a line, each with the line's direction there.
pub fn stations(points: &[Point], closed: bool, step: f64) -> Vec<(Point, Point)> {
    let (mut found, mut next) = (Vec::new(), step / 2.0);
    for (a, b) in edges(points, closed) {
        let (long, along) = (a.distance(b), (b - a).unit());
        while next < long {
            found.push((a + along * next, along));
            next += step;
        }
        next -= long;
    }
    found
}

/// Where a level line crosses an outline, from left to right: it is inside between each pair.
pub fn crossings(outline: &[Point], y: f64) -> Vec<f64> {
    let crossed = edges(outline, true).filter(|(a, b)| (a.y > y) != (b.y > y));
    let mut xs: Vec<f64> = crossed.map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)).collect();
    xs.sort_by(f64::total_cmp);
    xs
}

/// The top left and bottom right corners of the box round some points.
pub fn bounds(points: impl IntoIterator<Item = Point>) -> (Point, Point) {
    let nothing = (Point::new(f64::MAX, f64::MAX), Point::new(f64::MIN, f64::MIN));
    points.into_iter().fold(nothing, |(low, high), at| {
        (Point::new(low.x.min(at.x), low.y.min(at.y)), Point::new(high.x.max(at.x), high.y.max(at.y)))
    })
}

/// From -0.5 to 0.5, and always the same for the same numbers: the wobble of an engraver's hand.
pub fn wobble(a: usize, b: usize) -> f64 {
    let mixed = (a as u32).wrapping_mul(0x9e37_79b1) ^ (b as u32).wrapping_mul(0x85eb_ca6b);
    f64::from((mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 16) / 65536.0 - 0.5
}
