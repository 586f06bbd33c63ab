//! The few shapes that a wargame needs: segments, polygons and turned rectangles.

use linstock_core::measure::{HAIR, Size};
use linstock_core::terrain::Figure;
use linstock_core::{Degrees, Inches, Point, Pose};
use smallvec::SmallVec;

/// Part of a straight move, in inches from its start.
pub type Span = (Inches, Inches);
pub type Spans = SmallVec<[Span; 4]>;

/// An upright box, for ruling things out cheaply.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = Point>) -> Bounds {
        let empty = Bounds { min: Point::new(f64::MAX, f64::MAX), max: Point::new(f64::MIN, f64::MIN) };
        points.into_iter().fold(empty, |Bounds { min, max }, point| Bounds {
            min: Point::new(min.x.min(point.x), min.y.min(point.y)),
            max: Point::new(max.x.max(point.x), max.y.max(point.y)),
        })
    }

    #[inline]
    pub fn between(a: Point, b: Point) -> Bounds {
        let order = |a: f64, b: f64| if a < b { (a, b) } else { (b, a) };
        let ((left, right), (low, high)) = (order(a.x, b.x), order(a.y, b.y));
        Bounds { min: Point::new(left, low), max: Point::new(right, high) }
    }

    /// The box round all that is within reach of a point.
    #[inline]
    pub fn round(point: Point, reach: Inches) -> Bounds {
        Bounds { min: point, max: point }.grown(reach)
    }

    #[inline]
    pub fn grown(self, by: Inches) -> Bounds {
        Bounds { min: self.min - Point::new(by, by), max: self.max + Point::new(by, by) }
    }

    #[inline]
    pub fn meets(&self, other: &Bounds) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    #[inline]
    pub fn holds(&self, point: Point) -> bool {
        self.meets(&Bounds { min: point, max: point })
    }

    /// Whether the box round a segment meets this one.
    #[inline]
    pub fn near(&self, a: Point, b: Point) -> bool {
        !((a.x < self.min.x && b.x < self.min.x)
            || (a.x > self.max.x && b.x > self.max.x)
            || (a.y < self.min.y && b.y < self.min.y)
            || (a.y > self.max.y && b.y > self.max.y))
    }
}

/// What share of the way from `from` to `to` it crosses the segment. A point on either line counts as
/// to its right, so a way through a shared corner, or in two parts, crosses exactly once.
#[inline]
pub fn crossing(from: Point, to: Point, a: Point, b: Point) -> Option<f64> {
    let way = to - from;
    if (way.cross(a - from) > 0.0) == (way.cross(b - from) > 0.0) {
        return None;
    }
    let (before, after) = ((b - a).cross(from - a), (b - a).cross(to - a));
    ((before > 0.0) != (after > 0.0)).then(|| before / (before - after))
}

/// A polygon's sides.
pub fn edges(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone + '_ {
    polygon.last().into_iter().chain(polygon).copied().zip(polygon.iter().copied())
}

/// A line's pieces.
pub fn segments(line: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone + '_ {
    line.windows(2).map(|pair| (pair[0], pair[1]))
}

pub fn contains(polygon: &[Point], point: Point) -> bool {
    let cuts = |&(a, b): &(Point, Point)| {
        (a.y > point.y) != (b.y > point.y) && ((b - a).cross(point - a) > 0.0) == (b.y > a.y)
    };
    edges(polygon).filter(cuts).count() % 2 == 1
}

/// How far a point is from an area, or from a line.
pub fn distance_to(points: &[Point], figure: Figure, from: Point) -> Inches {
    if figure == Figure::Area && contains(points, from) {
        return 0.0;
    }
    let sides = edges(points).skip(usize::from(figure == Figure::Line));
    sides.map(|(a, b)| from.nearest_on(a, b).distance(from)).fold(f64::MAX, f64::min)
}

/// Sorts spans and joins those that meet.
pub fn merge(spans: &mut Spans) {
    spans.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    spans.dedup_by(|next, kept| {
        let joined = next.0 <= kept.1 + 1e-9;
        if joined {
            kept.1 = kept.1.max(next.1);
        }
        joined
    });
}

/// The parts of a segment that lie inside a polygon.
pub fn inside(polygon: &[Point], from: Point, to: Point) -> Spans {
    inside_by(polygon, from, to, |point| contains(polygon, point))
}

/// The same, given a quicker test of a point.
pub(crate) fn inside_by(polygon: &[Point], from: Point, to: Point, holds: impl Fn(Point) -> bool) -> Spans {
    let length = from.distance(to);
    let (mut cuts, mut spans) = (SmallVec::<[f64; 8]>::from_slice(&[0.0, 1.0]), Spans::new());
    edges(polygon).filter_map(|(a, b)| crossing(from, to, a, b)).for_each(|cut| cuts.push(cut));
    cuts.sort_unstable_by(f64::total_cmp);
    for pair in cuts.windows(2) {
        if pair[1] > pair[0] && holds(from + (to - from) * ((pair[0] + pair[1]) / 2.0)) {
            spans.push((pair[0] * length, pair[1] * length));
        }
    }
    spans
}

/// The part of a convex polygon on the side of `origin` to which `normal` points.
pub fn clip(polygon: &[Point], origin: Point, normal: Point) -> SmallVec<[Point; 8]> {
    let mut kept = SmallVec::new();
    for (a, b) in edges(polygon) {
        let (from, to) = ((a - origin).dot(normal), (b - origin).dot(normal));
        if (from < 0.0) != (to < 0.0) {
            kept.push(a + (b - a) * (from / (from - to)));
        }
        if to >= 0.0 {
            kept.push(b);
        }
    }
    kept
}

/// A footprint's outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub centre: Point,
    /// One inch toward its front.
    pub ahead: Point,
    pub half_width: Inches,
    pub half_depth: Inches,
}

/// Narrows a span to the part during which two things overlap along one axis: their centres are
/// `apart`, closing at `speed`, and overlap when nearer than `reach`.
fn narrow(span: Span, apart: f64, speed: f64, reach: f64) -> Option<Span> {
    if speed.abs() < 1e-12 {
        return (apart.abs() < reach).then_some(span);
    }
    let (one, other) = ((apart - reach) / speed, (apart + reach) / speed);
    let span = (span.0.max(one.min(other)), span.1.min(one.max(other)));
    (span.0 < span.1).then_some(span)
}

const ALWAYS: Span = (f64::MIN, f64::MAX);

impl Rect {
    pub fn new(pose: Pose, size: Size) -> Rect {
        Rect {
            centre: pose.at(),
            ahead: pose.ahead(),
            half_width: size.width / 2.0,
            half_depth: size.depth / 2.0,
        }
    }

    #[inline]
    pub fn right(&self) -> Point {
        self.ahead.right()
    }

    #[inline]
    pub fn at(self, centre: Point) -> Rect {
        Rect { centre, ..self }
    }

    /// Smaller all round, so that merely touching does not count as overlapping.
    #[inline]
    pub fn shrunk(self, by: Inches) -> Rect {
        Rect {
            half_width: (self.half_width - by).max(0.0),
            half_depth: (self.half_depth - by).max(0.0),
            ..self
        }
    }

    /// No part of it is farther than this from its centre.
    pub fn radius(&self) -> Inches {
        Point::new(self.half_width, self.half_depth).length()
    }

    /// The middle of its front.
    #[inline]
    pub fn front(&self) -> Point {
        self.centre + self.ahead * self.half_depth
    }

    /// A point as so far to its right and so far ahead.
    #[inline]
    pub fn local(&self, point: Point) -> Point {
        let offset = point - self.centre;
        Point::new(offset.dot(self.right()), offset.dot(self.ahead))
    }

    #[inline]
    pub fn world(&self, right: Inches, ahead: Inches) -> Point {
        self.centre + self.right() * right + self.ahead * ahead
    }

    /// Front left, front right, rear right, rear left.
    pub fn corners(&self) -> [Point; 4] {
        let (x, y) = (self.half_width, self.half_depth);
        [self.world(-x, y), self.world(x, y), self.world(x, -y), self.world(-x, -y)]
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        let reach = Point::new(self.reach(Point::new(1.0, 0.0)), self.reach(Point::new(0.0, 1.0)));
        Bounds { min: self.centre - reach, max: self.centre + reach }
    }

    /// How far it extends from its centre along an axis.
    #[inline]
    pub fn reach(&self, axis: Point) -> Inches {
        self.half_width * self.right().dot(axis).abs() + self.half_depth * self.ahead.dot(axis).abs()
    }

    /// Whether a point is behind the line of its front.
    #[inline]
    pub fn has_behind_front(&self, point: Point) -> bool {
        self.local(point).y < self.half_depth - 1e-3
    }

    pub fn is_enfiladed_from(&self, point: Point, within: Degrees) -> bool {
        let (local, edge) = (self.local(point), Point::toward(within));
        local.y.abs() * edge.y <= local.x.abs() * edge.x
    }

    #[inline]
    pub fn nearest(&self, point: Point) -> Point {
        let local = self.local(point);
        self.world(
            local.x.clamp(-self.half_width, self.half_width),
            local.y.clamp(-self.half_depth, self.half_depth),
        )
    }

    #[inline]
    pub fn distance(&self, point: Point) -> Inches {
        self.distance_squared(point).sqrt()
    }

    #[inline]
    fn distance_squared(&self, point: Point) -> f64 {
        let (local, past) = (self.local(point), |over: Inches| if over > 0.0 { over } else { 0.0 });
        let beyond = Point::new(past(local.x.abs() - self.half_width), past(local.y.abs() - self.half_depth));
        beyond.dot(beyond)
    }

    fn axes(&self, other: &Rect) -> [Point; 4] {
        [self.ahead, self.right(), other.ahead, other.right()]
    }

    /// The axis along which two are farthest apart, pointing from the other to this, and how far:
    /// negative if they overlap.
    pub fn parting(&self, other: &Rect) -> (Point, Inches) {
        let offset = self.centre - other.centre;
        self.axes(other).into_iter().fold((self.ahead, f64::MIN), |best, axis| {
            let along = offset.dot(axis);
            let apart = along.abs() - self.reach(axis) - other.reach(axis);
            if apart > best.1 { (axis * along.signum(), apart) } else { best }
        })
    }

    pub fn overlaps(&self, other: &Rect) -> bool {
        let offset = self.centre - other.centre;
        let most = self.half_width + self.half_depth + other.half_width + other.half_depth;
        offset.x.abs() < most
            && offset.y.abs() < most
            && self
                .axes(other)
                .into_iter()
                .all(|axis| offset.dot(axis).abs() < self.reach(axis) + other.reach(axis))
    }

    /// The distance between their nearest points.
    pub fn gap(&self, other: &Rect) -> Inches {
        if self.overlaps(other) {
            return 0.0;
        }
        let from = |a: &Rect, b: &Rect| a.corners().map(|corner| b.distance_squared(corner));
        let least = |least: f64, next: f64| if next < least { next } else { least };
        [from(self, other), from(other, self)].into_iter().flatten().fold(f64::MAX, least).sqrt()
    }

    /// The gap, if it is no more than `reach`.
    #[inline]
    pub fn gap_within(&self, other: &Rect, reach: Inches) -> Option<Inches> {
        let most = reach + self.half_width + self.half_depth + other.half_width + other.half_depth;
        let offset = self.centre - other.centre;
        // They are at least as far apart as along any one axis, which is far quicker to measure.
        let apart =
            |axis: Point, half: Inches| offset.dot(axis).abs() - half - other.reach(axis) > reach + HAIR;
        let far = offset.dot(offset) > most * most
            || apart(self.ahead, self.half_depth)
            || apart(self.right(), self.half_width);
        (!far).then(|| self.gap(other)).filter(|&gap| gap <= reach)
    }

    /// Moving along the unit vector `way`, from when to when it overlaps the other. Either may be negative.
    pub fn sweep(&self, way: Point, other: &Rect) -> Option<Span> {
        let offset = other.centre - self.centre;
        self.axes(other).into_iter().try_fold(ALWAYS, |span, axis| {
            narrow(span, offset.dot(axis), way.dot(axis), self.reach(axis) + other.reach(axis))
        })
    }

    /// The same for a segment.
    pub fn sweep_segment(&self, way: Point, a: Point, b: Point) -> Option<Span> {
        let (offset, half) = ((a + b) * 0.5 - self.centre, (b - a) * 0.5);
        [half.right(), self.ahead, self.right()].into_iter().try_fold(ALWAYS, |span, axis| {
            narrow(span, offset.dot(axis), way.dot(axis), self.reach(axis) + half.dot(axis).abs())
        })
    }

    /// How far into a straight move it first comes nearer to the other than `berth`, or than it began.
    pub fn nears(&self, way: Point, length: Inches, other: &Rect, berth: Inches) -> Option<Inches> {
        let most = length + berth + self.half_width + self.half_depth + other.half_width + other.half_depth;
        let offset = self.centre - other.centre;
        if offset.dot(offset) > most * most {
            return None;
        }
        let (from, to) = self.shrunk(-berth).sweep(way, other)?;
        if from >= length || to <= 0.0 {
            return None;
        }
        let gap = |gone: Inches| self.at(self.centre + way * gone).gap(other);
        let (berth, mut gone) = (if from > 0.0 { berth } else { berth.min(gap(0.0)) }, from.max(0.0));
        // The gap is convex along the way, so Newton's method never overshoots.
        while gone < length {
            let now = gap(gone);
            if now <= berth + HAIR {
                return (gap(length.min(gone + 0.5)) < berth - 2.0 * HAIR).then_some(gone);
            }
            let closing = (now - gap(gone + HAIR)) / HAIR;
            if closing < 1e-6 {
                break;
            }
            gone += (now - berth) / closing;
        }
        None
    }

    #[inline]
    pub fn cut_by(&self, a: Point, b: Point) -> bool {
        let (middle, half) = (self.local((a + b) * 0.5), self.local(b) - self.local((a + b) * 0.5));
        middle.x.abs() < self.half_width + half.x.abs()
            && middle.y.abs() < self.half_depth + half.y.abs()
            && middle.cross(half).abs() < self.half_width * half.y.abs() + self.half_depth * half.x.abs()
    }

    pub fn meets_polygon(&self, polygon: &[Point]) -> bool {
        let bounds = self.bounds();
        edges(polygon).any(|(a, b)| bounds.near(a, b) && self.cut_by(a, b)) || contains(polygon, self.centre)
    }

    pub fn near_polygon(&self, polygon: &[Point], reach: Inches) -> bool {
        self.shrunk(-reach).meets_polygon(polygon)
            && (self.meets_polygon(polygon)
                || polygon.iter().any(|&corner| self.distance(corner) <= reach)
                || self
                    .corners()
                    .into_iter()
                    .any(|corner| distance_to(polygon, Figure::Area, corner) <= reach))
    }

    /// The box round all the ground that it covers in a straight move.
    pub fn swept(&self, way: Point, length: Inches) -> Bounds {
        let (here, shift) = (self.bounds(), way * length);
        Bounds::of([here.min, here.max, here.min + shift, here.max + shift])
    }

    /// The parts of a straight move during which it touches any of these segments.
    pub fn spans_on(
        &self,
        way: Point,
        length: Inches,
        segments: impl Iterator<Item = (Point, Point)>,
    ) -> Spans {
        let swept = self.swept(way, length);
        let touched =
            segments.filter(|&(a, b)| swept.near(a, b)).filter_map(|(a, b)| self.sweep_segment(way, a, b));
        let mut spans: Spans = touched
            .filter(|span| span.1 > 0.0 && span.0 < length)
            .map(|span| (span.0.max(0.0), span.1.min(length)))
            .collect();
        merge(&mut spans);
        spans
    }

    /// The parts of a straight move during which any of it is in a polygon.
    pub fn spans_in(&self, way: Point, length: Inches, polygon: &[Point]) -> Spans {
        let on_edge = self.spans_on(way, length, edges(polygon));
        let mut spans = on_edge.clone();
        // Between edges it is wholly in or wholly out.
        let mut from = 0.0;
        for (to, next) in on_edge.into_iter().chain([(length, length)]) {
            if to > from && contains(polygon, self.centre + way * ((from + to) / 2.0)) {
                spans.push((from, to));
            }
            from = next;
        }
        merge(&mut spans);
        spans
    }
}
