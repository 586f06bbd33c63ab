//! Lines of fire: arcs, ranges and troops in the way.

use crate::Map;
use crate::geometry::{Bounds, Rect, clip, edges};
use linstock_core::ground::{Aim, Fall, FireArc, Miss, Shot};
use linstock_core::measure::{HAIR, Shape};
use linstock_core::{Degrees, Inches, Point, UnitId, Units};
use smallvec::SmallVec;

/// A line may graze a piece by this much.
const GRAZE: Inches = 0.05;

/// The nearest point to the firer's front of as much of the target as lies in its arc.
pub fn nearest_in_arc(firer: &Rect, target: &Rect, arc: Degrees) -> Option<Point> {
    let muzzle = firer.front();
    let nearest = target.nearest(muzzle);
    let local = firer.local(nearest);
    let (aside, ahead) = (local.x.abs() - firer.half_width, local.y - firer.half_depth);
    // Most targets are square in front or wholly behind, whatever the arc.
    if ahead > HAIR && aside <= 0.0 {
        return Some(nearest);
    } else if firer.local(target.centre).y + target.reach(firer.ahead) < firer.half_depth {
        return None;
    }
    let Point { x: sin, y: cos } = Point::toward(arc.min(90.0));
    if ahead > HAIR && aside * cos <= ahead * sin + HAIR {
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

/// One piece aiming at another.
struct Sighting<'a> {
    map: &'a Map,
    ends: [UnitId; 2],
    target: &'a Rect,
    aim: &'a Aim<'a>,
    /// The height of the higher of the two.
    eye: usize,
}

#[derive(Clone, Copy)]
struct Line {
    muzzle: Point,
    range: Inches,
    through: bool,
}

impl Sighting<'_> {
    fn line(&self, muzzle: Point, mark: Point, range: Inches) -> Result<Line, Miss> {
        let (land, aim) = (self.map.land(), self.aim);
        if range > aim.range + HAIR {
            return Err(Miss::Range(range));
        }
        land.sees(muzzle, mark, self.eye, aim.sight).map_err(Miss::Unseen)?;
        let mut in_the_way = Units::new();
        for (other, piece) in self.map.within(Bounds::between(muzzle, mark)) {
            let overlooked = |piece: &Rect| {
                aim.sight.over_troops
                    && self.eye > 0
                    && self.eye > land.level(piece.centre)
                    && piece.distance(muzzle).min(piece.distance(mark)) >= aim.clearance
            };
            if !self.ends.contains(&other)
                && piece.rect.shrunk(GRAZE).cut_by(muzzle, mark)
                && !overlooked(&piece.rect)
            {
                in_the_way.push(other);
            }
        }
        let first = |among: &[UnitId]| match in_the_way[..] {
            [] => None,
            [only] => among.contains(&only).then_some(only),
            _ => among.iter().copied().find(|other| in_the_way.contains(other)),
        };
        match first(aim.blockers) {
            Some(blocker) => Err(Miss::Blocked(blocker)),
            None => Ok(Line { muzzle, range, through: first(aim.screens).is_some() }),
        }
    }

    fn by_the_middle(&self, firer: &Rect, arc: Degrees) -> Result<Line, Miss> {
        let (muzzle, mark) = (firer.front(), nearest_in_arc(firer, self.target, arc).ok_or(Miss::Arc)?);
        self.line(muzzle, mark, muzzle.distance(mark))
    }

    /// Any of the target will do, if its nearest part is masked.
    fn all_round(&self, firer: &Rect) -> Result<Line, Miss> {
        let (target, gap) = (self.target, firer.gap(self.target));
        let to = |mark: Point| self.line(firer.nearest(mark), mark, firer.distance(mark));
        let nearest = target.nearest(firer.nearest(target.centre));
        self.line(firer.nearest(nearest), nearest, gap).or_else(|miss| {
            [target.centre].into_iter().chain(target.corners()).find_map(|mark| to(mark).ok()).ok_or(miss)
        })
    }

    fn by_a_stand(&self, stand: &Rect, arc: Degrees) -> Result<Line, Miss> {
        let (muzzle, mark) = (stand.front(), nearest_in_arc(stand, self.target, arc).ok_or(Miss::Arc)?);
        let range = stand.gap(self.target).max(muzzle.distance(mark) - stand.half_width);
        self.line(muzzle, mark, range)
    }

    /// The shortest of the stands' lines, how many have one, and how many of those fire through a screen.
    fn by_stands(&self, firer: &Rect, arc: Degrees, shape: Shape) -> Result<(Line, u16, u16), Miss> {
        let (half_width, half_depth) = (shape.stand.width / 2.0, shape.stand.depth / 2.0);
        let front = shape.outline().depth / 2.0 - half_depth;
        let mut files: SmallVec<[(Inches, Result<Line, Miss>); 8]> = SmallVec::new();
        let (mut stands, mut through) = (0, 0);
        for (place, _) in shape.places() {
            if place.y > front - HAIR {
                let centre = firer.world(place.x, firer.half_depth - half_depth);
                files.push((
                    place.x,
                    self.by_a_stand(&Rect { centre, half_width, half_depth, ..*firer }, arc),
                ));
            }
            let mut ahead = files.iter().filter(|(right, _)| (right - place.x).abs() <= half_width + HAIR);
            if let Some(line) = ahead.find_map(|(_, line)| line.ok()) {
                (stands, through) = (stands + 1, through + u16::from(line.through));
            }
        }
        let best = files.iter().filter_map(|(_, line)| line.ok()).min_by(|a, b| a.range.total_cmp(&b.range));
        // That a stand on the far wing is out of arc or range is not the telling excuse.
        let telling = |miss: &Miss| match miss {
            Miss::Arc => f64::MAX,
            Miss::Range(range) => *range,
            _ => 0.0,
        };
        let misses = files.iter().filter_map(|(_, line)| line.err());
        let excuse = || misses.min_by(|a, b| telling(a).total_cmp(&telling(b))).unwrap_or(Miss::Arc);
        Ok((best.ok_or_else(excuse)?, stands, through))
    }
}

impl Map {
    /// The shot that one piece would have at another, if they had these footprints.
    pub fn shot_between(
        &self,
        (firer, from): (UnitId, &Rect),
        (target, rect): (UnitId, &Rect),
        aim: &Aim,
    ) -> Result<Shot, Miss> {
        let nearest = match aim.arc {
            FireArc::Corners(_) | FireArc::Middle(_) => rect.distance(from.front()),
            FireArc::AllRound | FireArc::Centre | FireArc::Stands(..) => rect.gap(from),
        };
        if nearest > aim.range + HAIR {
            return Err(Miss::Range(nearest));
        }
        let [own, theirs] = [from, rect].map(|rect| self.land().level(rect.centre));
        let sighting = Sighting { map: self, ends: [firer, target], target: rect, aim, eye: own.max(theirs) };
        let whole = |line: Line| (line, 1, u16::from(line.through));
        let (Line { muzzle, range, .. }, stands, through) = match aim.arc {
            FireArc::Corners(arc) => whole(sighting.by_the_middle(from, arc)?),
            FireArc::Middle(arc) => whole(sighting.by_the_middle(&Rect { half_width: 0.0, ..*from }, arc)?),
            FireArc::AllRound => whole(sighting.all_round(from)?),
            FireArc::Centre => whole(sighting.line(from.centre, rect.nearest(from.centre), nearest)?),
            FireArc::Stands(arc, shape) => sighting.by_stands(from, arc, shape)?,
        };
        let (flank, cover) = (rect.has_behind_front(muzzle), self.land().cover(rect, muzzle));
        let rise = if own == theirs && own > 0 {
            self.land().rise(from.centre, rect.centre)
        } else {
            theirs.cmp(&own)
        };
        Ok(Shot { target, range, flank, cover, rise, stands, through })
    }

    pub(crate) fn under_fall(&self, fall: &Fall, among: &[UnitId]) -> Option<UnitId> {
        let muzzle = self.rect(fall.firer).front();
        let mark = self.rect(fall.target).nearest(muzzle);
        let way = (mark - muzzle).unit();
        let round = Rect { centre: mark + way * fall.error, ahead: way, half_width: HAIR, half_depth: HAIR };
        let reached = |&unit: &UnitId| {
            let (from, to) = round.sweep(way, self.rect(unit))?;
            (to >= 0.0 && from <= fall.blast).then_some((from, unit))
        };
        among.iter().filter_map(reached).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, unit)| unit)
    }
}
