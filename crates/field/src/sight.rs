//! Lines of sight over the ground.

use crate::geometry::{Rect, Span, Spans, merge};
use crate::land::Land;
use linstock_core::Point;
use linstock_core::ground::{Sight, Unseen};
use linstock_core::measure::HAIR;
use linstock_core::terrain::Terrain;

impl Land {
    /// Whether one point can be seen from another. `eye` is the height of the higher of the two pieces.
    pub fn sees(&self, from: Point, to: Point, eye: usize, sight: &Sight) -> Result<(), Unseen> {
        let length = from.distance(to);
        if length > sight.limit + HAIR {
            return Err(Unseen::TooFar);
        }
        for hill in self.hills.along(from, to).filter(|hill| hill.level > eye) {
            // A piece with its front on the slope sees from it.
            if hill.inside(from, to).iter().any(|span| span.0 > 0.0 && span.1 < length) {
                return Err(Unseen::Behind(Terrain::Hill));
            }
        }
        let between = |start: f64, end: f64| {
            end > sight.edge && start < length - sight.edge && length > 2.0 * sight.edge
        };
        for line in self.lines.along(from, to).filter(|line| sight.opaque.has(line.kind)) {
            if line.crossed(from, to).any(|share| between(share * length, share * length)) {
                return Err(Unseen::Behind(line.kind));
            }
        }
        let near = self.areas.along(from, to);
        for area in near.clone().filter(|area| sight.opaque.has(area.kind)) {
            if area.inside(from, to).iter().any(|span| between(span.0, span.1)) {
                return Err(Unseen::Behind(area.kind));
            }
        }
        for &(kinds, depth) in sight.screens.iter().filter(|screen| length > screen.1) {
            let mut spans = Spans::new();
            for area in near.clone().filter(|area| kinds.has(area.kind)) {
                let middle = |span: &Span| from + (to - from) * ((span.0 + span.1) / 2.0 / length);
                let seen_over =
                    |span: &Span| sight.over_ground.has(area.kind) && eye > self.level(middle(span));
                spans.extend(area.inside(from, to).into_iter().filter(|span| !seen_over(span)));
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
}
