//! Our own geometry, against the `geo` crate's.

use crate::{pose, seeded};
use geo::{
    Area, BooleanOps, Contains, Coord, Distance, Euclidean, Intersects, Length, Line, LineString, Polygon,
};
use linstock_core::Point;
use linstock_core::measure::Size;
use linstock_field::Rect;
use linstock_field::geometry::{clip, contains, crossing, inside};
use proptest::prelude::*;

/// `geo` clips on an integer grid, so its areas and lengths are only this close.
const CLIPPED: f64 = 1e-4;

fn coord(point: Point) -> Coord {
    Coord { x: point.x, y: point.y }
}

fn outline(points: &[Point]) -> Polygon {
    Polygon::new(points.iter().copied().map(coord).collect(), Vec::new())
}

fn point() -> impl Strategy<Value = Point> {
    (0.0..12.0, 0.0..12.0).prop_map(|(x, y)| Point::new(x, y))
}

fn rect() -> impl Strategy<Value = Rect> {
    (point(), 0.0..360.0, 0.5..6.0, 0.5..6.0)
        .prop_map(|(at, facing, width, depth)| Rect::new(pose(at.x, at.y, facing), Size { width, depth }))
}

/// A star, so that it may be concave but never crosses itself.
fn polygon() -> impl Strategy<Value = Vec<Point>> {
    (point(), prop::collection::vec(0.5..7.0, 3..12)).prop_map(|(centre, radii): (Point, Vec<f64>)| {
        let step = 360.0 / radii.len() as f64;
        (0..)
            .zip(&radii)
            .map(|(nth, &radius)| centre + Point::toward(f64::from(nth) * step) * radius)
            .collect()
    })
}

fn during(spans: &[(f64, f64)], at: f64) -> bool {
    spans.iter().any(|span| span.0 < at && at < span.1)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_point_in_a_polygon(polygon in polygon(), point in point()) {
        prop_assert_eq!(contains(&polygon, point), outline(&polygon).contains(&coord(point)));
    }

    #[test]
    fn segments_cross(from in point(), to in point(), a in point(), b in point()) {
        let (share, other) = (crossing(from, to, a, b), Line::new(coord(a), coord(b)));
        prop_assert_eq!(share.is_some(), Line::new(coord(from), coord(to)).intersects(&other));
        prop_assert!(share.is_none_or(|share| Euclidean.distance(coord(from + (to - from) * share), &other) < 1e-9));
        prop_assert!((from.nearest_on(a, b).distance(from) - Euclidean.distance(coord(from), &other)).abs() < 1e-9);
    }

    #[test]
    fn the_length_of_a_line_inside_a_polygon(polygon in polygon(), from in point(), to in point()) {
        let ours: f64 = inside(&polygon, from, to).iter().map(|span| span.1 - span.0).sum();
        let theirs = outline(&polygon).clip(&LineString::new(vec![coord(from), coord(to)]).into(), false);
        prop_assert!((ours - Euclidean.length(&theirs)).abs() < CLIPPED);
    }

    #[test]
    fn a_footprint_cut_by_a_line(rect in rect(), origin in point(), facing in 0.0..360.0) {
        let normal = Point::toward(facing);
        let half = Rect { centre: origin + normal * 50.0, ahead: normal, half_width: 50.0, half_depth: 50.0 };
        let theirs = outline(&rect.corners()).intersection(&outline(&half.corners())).unsigned_area();
        prop_assert!((outline(&clip(&rect.corners(), origin, normal)).unsigned_area() - theirs).abs() < CLIPPED);
    }

    #[test]
    fn footprints_overlap_or_have_a_gap(one in rect(), other in rect(), reach in 0.0..6.0) {
        let [a, b] = [one, other].map(|rect| outline(&rect.corners()));
        let gap = Euclidean.distance(&a, &b);
        prop_assert_eq!(one.overlaps(&other), a.intersects(&b));
        prop_assert_eq!(one.parting(&other).1 < 0.0, a.intersects(&b));
        prop_assert!((one.gap(&other) - gap).abs() < 1e-9);
        prop_assert_eq!(one.gap_within(&other, reach).is_some(), gap <= reach);
    }

    #[test]
    fn a_footprint_and_a_point_or_segment(rect in rect(), a in point(), b in point()) {
        let theirs = outline(&rect.corners());
        let distance = Euclidean.distance(&geo::Point(coord(a)), &theirs);
        prop_assert!((rect.distance(a) - distance).abs() < 1e-9 && (rect.nearest(a).distance(a) - distance).abs() < 1e-9);
        prop_assert_eq!(rect.cut_by(a, b), theirs.intersects(&Line::new(coord(a), coord(b))));
    }

    #[test]
    fn a_moving_footprint_is_in_a_polygon_or_on_another_just_when_it_would_be_at_rest(
        rect in rect(), other in rect(), polygon in polygon(), bearing in 0.0..360.0, gone in 0.0..15.0,
    ) {
        let way = Point::toward(bearing);
        let there = rect.at(rect.centre + way * gone);
        let footprint = outline(&there.corners());
        prop_assert_eq!(during(&rect.spans_in(way, 15.0, &polygon), gone), footprint.intersects(&outline(&polygon)));
        prop_assert_eq!(there.meets_polygon(&polygon), footprint.intersects(&outline(&polygon)));
        prop_assert_eq!(during(rect.sweep(way, &other).as_slice(), gone), footprint.intersects(&outline(&other.corners())));
    }
}

#[test]
fn a_way_through_the_corner_that_two_segments_share_crosses_once() {
    let [from, to, left, corner, right] =
        [(5.0, 0.0), (5.0, 9.0), (0.0, 3.0), (5.0, 4.0), (9.0, 3.0)].map(|(x, y)| Point::new(x, y));
    assert_eq!(
        [(left, corner), (corner, right)].into_iter().filter_map(|(a, b)| crossing(from, to, a, b)).count(),
        1
    );
    // And so does a way that stops on the line and then goes on.
    let halves = [(from, Point::new(5.0, 3.0)), (Point::new(5.0, 3.0), to)];
    assert_eq!(halves.into_iter().filter_map(|(from, to)| crossing(from, to, left, right)).count(), 1);
}
