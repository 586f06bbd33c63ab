//! Ways across country: round barred ground and over fords and bridges, or along roads.

use crate::geometry::{crossing, edges, segments};
use crate::land::{Land, Outline};
use linstock_core::terrain::Terrains;
use linstock_core::{Inches, Point};
use pathfinding::prelude::astar;

/// How wide a berth a way gives to barred ground.
const BERTH: Inches = 2.5;
/// Only the corners nearest the straight line are tried, so that a huge map costs no more.
const MOST_CORNERS: usize = 48;

/// The shortest way from the first of `points` to the second, leaving out the first.
fn shortest(points: &[Point], next: impl Fn(usize) -> Vec<usize>) -> Option<Vec<Point>> {
    let cost = |a: usize, b: usize| (points[a].distance(points[b]) * 1000.0) as u64;
    let onward = |&from: &usize| next(from).into_iter().map(move |to| (to, cost(from, to) + 1));
    let (way, _) = astar(&0, onward, |&from| cost(from, 1), |&at| at == 1)?;
    Some(way[1..].iter().map(|&nth| points[nth]).collect())
}

impl Land {
    /// The points to pass through, ending with `to`.
    pub fn way_round(&self, from: Point, to: Point, barred: Terrains) -> Option<Vec<Point>> {
        if self.ground(to).meets(barred) {
            return None;
        }
        let mut corners = self.corners(barred);
        // The bits of a positive number are in its own order.
        corners.sort_by_cached_key(|point| (from.distance(*point) + point.distance(to)).to_bits());
        let points: Vec<Point> =
            [from, to].into_iter().chain(corners.into_iter().take(MOST_CORNERS)).collect();
        shortest(&points, |at| {
            (1..points.len()).filter(|&next| self.open(points[at], points[next], barred)).collect()
        })
    }

    /// The length of that way; very far if there is none.
    pub fn distance_round(&self, from: Point, to: Point, barred: Terrains) -> Inches {
        if self.open(from, to, barred) {
            return from.distance(to);
        }
        let length = |way: Vec<Point>| {
            way.iter().fold((0.0, from), |(sum, last), &next| (sum + last.distance(next), next)).0
        };
        self.way_round(from, to, barred).map_or(1e4 + from.distance(to), length)
    }

    /// Where a way may bend: on both banks at each crossing, and off the ends and corners of barred ground.
    fn corners(&self, barred: Terrains) -> Vec<Point> {
        let mut corners = Vec::new();
        for line in self.lines.iter().filter(|line| barred.has(line.kind)) {
            for way in self.crossings.meeting(line.bounds) {
                let (at, (a, b)) = (way.points[0], nearest_segment(line, way.points[0]));
                if at.nearest_on(a, b).distance(at) <= way.half_way() {
                    corners.extend([BERTH, -BERTH].map(|berth| at + (b - a).unit().right() * berth));
                }
            }
            let last = line.points.len() - 1;
            for (end, inner) in [(line.points[0], line.points[1]), (line.points[last], line.points[last - 1])]
            {
                corners.push(end + (end - inner).unit() * BERTH);
            }
        }
        for area in self.areas.iter().filter(|area| barred.has(area.kind)) {
            for ((before, corner), (_, next)) in edges(&area.points).zip(edges(&area.points).cycle().skip(1))
            {
                let point = corner + ((corner - before).unit() + (corner - next).unit()).unit() * BERTH;
                corners.extend((!area.holds(point)).then_some(point));
            }
        }
        let (width, depth) = (self.table.width, self.table.depth);
        corners
            .retain(|point| (1.0..width - 1.0).contains(&point.x) && (1.0..depth - 1.0).contains(&point.y));
        corners
    }

    /// The way along roads to the place on one nearest `to`, if both ends are on or beside a road.
    pub fn way_by_road(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let reach = 3.0 * from.distance(to) + BERTH;
        let all = self.roads.iter().flat_map(|road| segments(&road.points));
        let pieces: Vec<(Point, Point)> =
            all.filter(|&(a, b)| from.nearest_on(a, b).distance(from) < reach).collect();
        let onto = |point: Point| {
            let places = pieces.iter().map(|&(a, b)| point.nearest_on(a, b));
            places
                .min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
                .filter(|on| on.distance(point) <= BERTH)
        };
        let mut points = vec![onto(from)?, onto(to)?];
        for (nth, &(a, b)) in pieces.iter().enumerate() {
            points.extend([a, b]);
            points
                .extend(pieces[..nth].iter().filter_map(|&(c, d)| Some(a + (b - a) * crossing(a, b, c, d)?)));
        }
        let on =
            |piece: &(Point, Point), point: Point| point.nearest_on(piece.0, piece.1).distance(point) < 0.4;
        let mut way = shortest(&points, |at| {
            let here: Vec<_> = pieces.iter().filter(|piece| on(piece, points[at])).collect();
            (1..points.len()).filter(|&next| here.iter().any(|piece| on(piece, points[next]))).collect()
        })?;
        if !self.on_road(from) {
            way.insert(0, points[0]);
        }
        Some(way)
    }
}

fn nearest_segment(line: &Outline, point: Point) -> (Point, Point) {
    let distance = |&(a, b): &(Point, Point)| point.nearest_on(a, b).distance(point);
    segments(&line.points).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or((point, point))
}
