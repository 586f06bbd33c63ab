//! Lines of sight and of fire.

use crate::Map;
use crate::geometry::{Rect, Spans, clip, edges, inside, merge};
use crate::land::Land;
use linstock_core::ground::{Aim, Miss, Shot, Sight, Unseen};
use linstock_core::measure::HAIR;
use linstock_core::terrain::Terrain;
use linstock_core::{Degrees, Point, UnitId};

impl Land {
    /// Whether one point can be seen from another. `eye` is the height of the higher of the two pieces.
    pub fn sees(&self, from: Point, to: Point, eye: usize, sight: &Sight) -> Result<(), Unseen> {
        let length = from.distance(to);
        if length > sight.limit + HAIR {
            return Err(Unseen::TooFar);
        }
        for hill in self.hills.iter().filter(|hill| hill.level > eye && hill.bounds.near(from, to)) {
            // A piece with its front on the slope sees from it.
            if inside(&hill.points, from, to).iter().any(|span| span.0 > 0.0 && span.1 < length) {
                return Err(Unseen::Behind(Terrain::Hill));
            }
        }
        let between = |start: f64, end: f64| {
            end > sight.edge && start < length - sight.edge && length > 2.0 * sight.edge
        };
        for line in self.lines.iter().filter(|line| sight.opaque.has(line.kind)) {
            if line.crossed(from, to).any(|share| between(share * length, share * length)) {
                return Err(Unseen::Behind(line.kind));
            }
        }
        let near = || self.areas.iter().filter(|area| area.bounds.near(from, to));
        for area in near().filter(|area| sight.opaque.has(area.kind)) {
            if inside(&area.points, from, to).iter().any(|span| between(span.0, span.1)) {
                return Err(Unseen::Behind(area.kind));
            }
        }
        for &(kinds, depth) in sight.screens.iter().filter(|screen| length > screen.1) {
            let mut spans = Spans::new();
            for area in near().filter(|area| kinds.has(area.kind)) {
                spans.extend(inside(&area.points, from, to));
                merge(&mut spans);
                if spans.iter().map(|span| span.1 - span.0).sum::<f64>() > depth + HAIR {
                    return Err(Unseen::Behind(area.kind));
                }
            }
        }
        Ok(())
    }

    /// Whether one footprint can see any of another, looking all round.
    pub fn spots(&self, viewer: &Rect, other: &Rect, sight: &Sight) -> Result<(), Unseen> {
        let eye = self.level(viewer.centre).max(self.level(other.centre));
        let look = |at: Point| self.sees(viewer.nearest(at), at, eye, sight);
        look(other.nearest(viewer.nearest(other.centre)))
            .or_else(|why| other.corners().into_iter().find_map(|corner| look(corner).ok()).ok_or(why))
    }

    /// The shot from one footprint at another, and the point aimed at, before troops in the way are counted.
    pub fn line_of_fire(&self, firer: &Rect, target: &Rect, aim: &Aim) -> Result<Point, Miss> {
        let muzzle = firer.front();
        let nearest = target.distance(muzzle);
        if nearest > aim.range + HAIR {
            return Err(Miss::Range(nearest));
        }
        let mark = nearest_in_arc(firer, target, aim.arc).ok_or(Miss::Arc)?;
        if muzzle.distance(mark) > aim.range + HAIR {
            return Err(Miss::Range(muzzle.distance(mark)));
        }
        let eye = self.level(firer.centre).max(self.level(target.centre));
        self.sees(muzzle, mark, eye, aim.sight).map_err(Miss::Unseen)?;
        Ok(mark)
    }
}

/// The nearest point to the firer's front of as much of the target as lies in its arc.
pub fn nearest_in_arc(firer: &Rect, target: &Rect, arc: Degrees) -> Option<Point> {
    let muzzle = firer.front();
    let Point { x: sin, y: cos } = Point::toward(arc.min(90.0));
    let nearest = target.nearest(muzzle);
    let local = firer.local(nearest);
    let ahead = local.y - firer.half_depth;
    if ahead > HAIR && (local.x.abs() - firer.half_width) * cos <= ahead * sin + HAIR {
        return Some(nearest);
    }
    let [left, right, ..] = firer.corners();
    let part = clip(&target.corners(), muzzle + firer.ahead * HAIR, firer.ahead);
    let part = clip(&part, left, firer.ahead * sin + firer.right() * cos);
    let part = clip(&part, right, firer.ahead * sin - firer.right() * cos);
    edges(&part)
        .map(|(a, b)| muzzle.nearest_on(a, b))
        .min_by(|a, b| a.distance(muzzle).total_cmp(&b.distance(muzzle)))
}

impl Map {
    /// The shot that a piece would have if its footprint were `from`.
    pub fn shot_from(&self, firer: UnitId, from: &Rect, target: UnitId, aim: &Aim) -> Result<Shot, Miss> {
        self.shot_between((firer, from), (target, self.rect(target)), aim)
    }

    /// The shot that one piece would have at another, if they had these footprints.
    pub fn shot_between(
        &self,
        (firer, from): (UnitId, &Rect),
        (target, rect): (UnitId, &Rect),
        aim: &Aim,
    ) -> Result<Shot, Miss> {
        let muzzle = from.front();
        let mark = self.land().line_of_fire(from, rect, aim)?;
        let range = muzzle.distance(mark);
        let blocks = |&&other: &&UnitId| {
            let piece = self.rect(other);
            let apart = piece.centre - muzzle;
            let most = range + piece.half_width + piece.half_depth;
            apart.dot(apart) < most * most
                && other != firer
                && other != target
                && piece.shrunk(0.05).cut_by(muzzle, mark)
        };
        if let Some(&blocker) = aim.blockers.iter().find(blocks) {
            return Err(Miss::Blocked(blocker));
        }
        Ok(Shot {
            target,
            range,
            flank: rect.has_behind_front(muzzle),
            cover: self.land().cover(rect, muzzle),
        })
    }
}
