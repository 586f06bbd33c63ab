//! Where light troops can deploy forward without being seen.

use crate::battle::Field;
use linstock_core::action::{Action, Placing};
use linstock_core::ground::{Aim, FireArc};
use linstock_core::log::Log;
use linstock_core::{Degrees, Inches, Point, Side, UnitId};
use linstock_field::{Map, Rect};
use std::ops::Range;

/// The forward ground is tried in so many rows, of cells as wide as they are deep, but of no more than so many.
const ROWS: u16 = 24;
const MOST_FILES: f64 = 96.0;
/// The ways from its front that an enemy's first move is likely to take.
const LIKELY: [Degrees; 3] = [0.0, -45.0, 45.0];

/// The ground between a side's zone and the limit of its forward deployment, in cells.
struct Strip {
    /// The cell nearest to its left rear corner.
    first: Rect,
    files: u16,
}

impl Strip {
    /// A place, counted in cells from the middle of the first.
    fn at(&self, file: f64, row: f64) -> Point {
        self.first.world(2.0 * self.first.half_width * file, 2.0 * self.first.half_depth * row)
    }

    fn cell(&self, file: u16, row: u16) -> Rect {
        self.first.at(self.at(file.into(), row.into()))
    }

    /// The outline of runs of cells, in rows that follow each other from `start`.
    fn outline(&self, start: u16, runs: &[Range<u16>]) -> Vec<Point> {
        let edge = |file: fn(&Range<u16>) -> u16| {
            runs.iter().enumerate().flat_map(move |(nth, run)| {
                let row = f64::from(start) + nth as f64;
                [row - 0.5, row + 0.5].map(|row| self.at(f64::from(file(run)) - 0.5, row))
            })
        };
        edge(|run| run.start).chain(edge(|run| run.end).rev()).collect()
    }
}

impl Field {
    /// How far from its own edge a side may deploy forward.
    pub(super) fn forward_limit(&self, side: Side) -> Inches {
        let (book, depth) = (&self.armies.book, self.armies.outlook(side).depth());
        (book.deploy_zone.depth + book.deploy_forward.reach).min(depth - book.deploy_zone.depth)
    }

    fn strip(&self, side: Side) -> Strip {
        let (outlook, zone) = (self.armies.outlook(side), &self.armies.book.deploy_zone);
        let (width, ahead) = (outlook.width() - 2.0 * zone.ends, -Point::toward(outlook.home));
        let half_depth = (self.forward_limit(side) - zone.depth) / f64::from(2 * ROWS);
        let files = (width / (2.0 * half_depth)).round().clamp(1.0, MOST_FILES);
        let half_width = width / (2.0 * files);
        let corner = outlook.strip(zone.depth, zone.ends)[3];
        let centre = corner + ahead.right() * half_width + ahead * half_depth;
        Strip { first: Rect { centre, ahead, half_width, half_depth }, files: files as u16 }
    }

    /// The outlines of the forward ground that no enemy can see into.
    pub(super) fn dead_ground(&self, map: &Map, side: Side) -> Vec<Vec<Point>> {
        let (strip, own) = (self.strip(side), self.armies.host(side).commander);
        let aim = Aim::new(f64::INFINITY, FireArc::AllRound, &self.armies.sight, &[]);
        let enemies = self.armies.of(side.enemy()).filter(|&enemy| self.roster[enemy].is_present());
        let unseen = |cell: Rect| {
            enemies
                .clone()
                .all(|enemy| map.shot_between((enemy, map.rect(enemy)), (own, &cell), &aim).is_err())
        };
        // Each patch is its first row, and a run of cells in every row from there on.
        let mut patches: Vec<(u16, Vec<Range<u16>>)> = Vec::new();
        for row in 0..ROWS {
            let dead: Vec<u16> = (0..strip.files).filter(|&file| unseen(strip.cell(file, row))).collect();
            for run in dead.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[run.len() - 1] + 1) {
                let adjoins = |(start, runs): &&mut (u16, Vec<Range<u16>>)| {
                    usize::from(row - start) == runs.len()
                        && runs.last().is_some_and(|last| last.start < run.end && run.start < last.end)
                };
                match patches.iter_mut().find(adjoins) {
                    Some((_, runs)) => runs.push(run),
                    None => patches.push((row, vec![run])),
                }
            }
        }
        patches
            .iter()
            .filter(|patch| patch.1.len() > 1)
            .map(|(start, runs)| strip.outline(*start, runs))
            .collect()
    }

    /// Whether a place would still be out of sight after the enemy's first move.
    fn stays_unseen(&self, map: &Map, unit: UnitId, place: &Rect) -> bool {
        let aim = Aim::new(f64::INFINITY, FireArc::AllRound, &self.armies.sight, &[]);
        let mut enemies = self.armies.of(self.armies.side(unit).enemy());
        enemies.all(|enemy| {
            let (rect, rate) =
                (map.rect(enemy), self.armies.profile(enemy).troops.class.rate(&self.armies.book).0);
            let moved = |way: Degrees| rect.at(rect.centre + rect.ahead.turned(way) * rate);
            let sees = |way| map.shot_between((enemy, &moved(way)), (unit, place), &aim).is_ok();
            !self.roster[enemy].is_present() || !LIKELY.into_iter().any(sees)
        })
    }

    /// Takes light troops forward unseen, as nearly straight ahead and as far as they can go, but if `wary`, by
    /// choice to where they will stay so.
    pub fn covert(&self, unit: UnitId, wary: bool) -> Option<Action> {
        let (map, side) = (self.table.map.as_ref()?, self.armies.side(unit));
        let (strip, rect, outlook) = (self.strip(side), map.rect(unit), self.armies.outlook(side));
        let (front, ahead) = (outlook.advance(rect).1, strip.first.ahead);
        let goal = rect.centre + ahead * (self.forward_limit(side) - front);
        // With its front along the far side of each cell.
        let back = ahead * (rect.reach(ahead) - strip.first.half_depth);
        let cells = (0..ROWS).flat_map(|row| (0..strip.files).map(move |file| (file, row)));
        let mut places: Vec<Point> = cells.map(|(file, row)| strip.cell(file, row).centre - back).collect();
        let (ends, now) = (self.armies.book.deploy_zone.ends, rect.centre.distance(goal));
        let sent = front > self.armies.book.deploy_zone.depth + strip.first.half_depth;
        places.retain(|&at| outlook.margin(&rect.at(at)) >= ends && !(sent && at.distance(goal) > now - 0.1));
        places.sort_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)));
        let action = |at| Action::Deploy { places: vec![Placing { unit, to: map.pose(unit).moved_to(at) }] };
        let lasting = places.iter().filter(|&&at| wary && self.stays_unseen(map, unit, &rect.at(at)));
        // Troops already in such a place are not offered a worse one.
        let any = places.iter().filter(|_| !wary || !sent);
        lasting
            .chain(any)
            .map(|&at| action(at))
            .find(|action| self.after(side, action, &mut Log::silent()).is_ok())
    }
}
