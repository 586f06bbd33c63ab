//! Moves that end somewhere short of where they were going.

use crate::{Map, Rect};
use linstock_core::ground::{Discovery, Search};
use linstock_core::measure::{HAIR, Shape};
use linstock_core::terrain::Terrains;
use linstock_core::{Inches, Pose, UnitId, Units};

const PACE: Inches = 0.125;

/// Every pace of a path, each with the number of the path's poses that lie before it.
fn paces(path: &[Pose]) -> impl DoubleEndedIterator<Item = (usize, Pose)> {
    (0..path.len()).flat_map(move |nth| {
        let (from, to) = (path[nth.saturating_sub(1)], path[nth]);
        let way = to.at() - from.at();
        // Nobody stops halfway through a turn.
        let between = if from.facing() == to.facing() { (way.length() / PACE - HAIR) as u32 } else { 0 };
        let along = move |pace| from.moved_to(from.at() + way.unit() * (f64::from(pace) * PACE));
        (1..=between).map(along).chain([to]).map(move |pose| (nth, pose))
    })
}

fn ending_at(path: &[Pose], (before, end): (usize, Pose)) -> Vec<Pose> {
    path[..before].iter().copied().chain([end]).collect()
}

impl Map {
    pub(crate) fn stop_along(
        &mut self,
        unit: UnitId,
        path: &[Pose],
        shape: Shape,
        barred: Terrains,
    ) -> Vec<Pose> {
        let start = self.pose(unit);
        let room =
            |(_, pose): &(usize, Pose)| self.fits(unit, &Rect::new(*pose, shape.outline()), barred).is_ok();
        let path = match paces(path).rev().find(room) {
            Some(pace) => ending_at(path, pace),
            None => vec![start, self.free_near(unit, start, shape, barred).unwrap_or(start)],
        };
        self.settle(unit, path.last().copied().unwrap_or(start), shape);
        path
    }

    pub(crate) fn search(&self, search: &Search, hidden: &[UnitId]) -> Option<Discovery> {
        let mut paces = paces(search.path).take_while(|_| !hidden.is_empty());
        paces.find_map(|pace| {
            let rect = Rect::new(pace.1, search.shape.outline());
            let finds = |&other: &UnitId| {
                let theirs = self.rect(other);
                rect.gap_within(theirs, search.reach + HAIR).is_some()
                    || self.shot_between((search.unit, &rect), (other, theirs), &search.aim).is_ok()
            };
            let found: Units =
                hidden.iter().copied().filter(|&other| self.has(other)).filter(finds).collect();
            (!found.is_empty()).then(|| Discovery { path: ending_at(search.path, pace), found })
        })
    }
}
