//! Troops that nobody steers: which of them stand together, and the ways that they take by themselves.

use crate::land::FRINGE;
use crate::map::SLACK;
use crate::{Map, Rect, after};
use linstock_core::action::{Hand, Leg};
use linstock_core::ground::{Dressing, Heading};
use linstock_core::measure::{HAIR, signed};
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{Degrees, Inches, Point, Pose, UnitId, Units};
use smallvec::SmallVec;

/// A wheel or a march that is less than this is not made.
const LEAST_WHEEL: Degrees = 2.0;
const LEAST_MARCH: Inches = 0.05;

/// Whether one footprint is beside another, or in file with it.
fn adjoin(one: &Rect, other: &Rect, dressing: &Dressing) -> bool {
    one.gap_within(other, dressing.beside.max(dressing.behind) + HAIR).is_some_and(|gap| {
        let aside = one.local(other.centre).x.abs();
        gap <= dressing.beside + HAIR
            || (gap <= dressing.behind + HAIR && aside < one.half_width + other.half_width - FRINGE)
    })
}

impl Map {
    pub(crate) fn body_with(&self, unit: UnitId, among: &[UnitId], dressing: &Dressing) -> Units {
        let first = self.piece(unit).spot.began.facing();
        let stood = |unit| (unit, self.began(unit), signed(self.piece(unit).spot.began.facing() - first));
        let mut rest: SmallVec<[_; 16]> =
            among.iter().filter(|&&it| it != unit).map(|&it| stood(it)).collect();
        let mut body: SmallVec<[_; 8]> = SmallVec::from_slice(&[stood(unit)]);
        let (mut left, mut right, mut next) = (0.0_f64, 0.0_f64, 0);
        while let Some(&(_, rect, _)) = body.get(next) {
            rest.retain(|&mut (other, theirs, turn)| {
                let joins = body.len() < dressing.most
                    && right.max(turn) - left.min(turn) <= 2.0 * dressing.angle + HAIR
                    && (adjoin(&rect, &theirs, dressing) || adjoin(&theirs, &rect, dressing));
                if joins {
                    (left, right) = (left.min(turn), right.max(turn));
                    body.push((other, theirs, turn));
                }
                !joins
            });
            next += 1;
        }
        body.into_iter().map(|(unit, ..)| unit).collect()
    }

    pub(crate) fn press_on(&self, unit: UnitId, heading: &Heading) -> Vec<Leg> {
        let (rect, pose, size) = (self.rect(unit), self.pose(unit), self.shape(unit).outline());
        let mark = heading.toward.map(|other| self.rect(other));
        // An enemy that it would run into as it stands is no reason to break the line.
        let aside =
            mark.filter(|mark| !rect.shrunk(FRINGE).sweep(rect.ahead, mark).is_some_and(|span| span.1 > 0.0));
        let wanted = aside
            .map_or(0.0, |mark| signed((mark.nearest(rect.centre) - rect.centre).bearing() - pose.facing()));
        let most = heading.wheel.min((heading.inches / size.width).to_degrees());
        let wheel = |share: f64| {
            let degrees = (wanted.clamp(-most, most) * share * 100.0).trunc() / 100.0;
            let leg = Leg::Wheel { degrees, on: if degrees > 0.0 { Hand::Right } else { Hand::Left } };
            let to = Rect::new(after(pose, size, &leg), size);
            let room = || self.fits(unit, &to, Terrains::of(&[Terrain::River])).is_ok();
            (degrees.abs() >= LEAST_WHEEL && room())
                .then(|| (leg, to, degrees.abs().to_radians() * size.width))
        };
        let (mut legs, from, mut inches) = match [1.0, 0.5].into_iter().find_map(wheel) {
            Some((leg, to, cost)) => (vec![leg], to, heading.inches - cost),
            None => (Vec::new(), *rect, heading.inches),
        };
        inches = mark.and_then(|mark| from.nears(from.ahead, inches, mark, heading.short)).unwrap_or(inches);
        let (side, small) = (self.piece(unit).side, from.shrunk(SLACK / 2.0));
        let lane = from.swept(from.ahead, inches.max(0.0)).grown(4.0 * SLACK);
        for (_, friend) in self.others(unit, lane).filter(|(_, other)| other.side == side && !other.gives_way)
        {
            if from.local(friend.rect.centre).x.abs()
                < from.half_width + friend.rect.half_width + friend.rect.half_depth
                && let Some((start, _)) =
                    small.sweep(from.ahead, &friend.rect.shrunk(SLACK / 2.0)).filter(|span| span.1 > 0.0)
            {
                inches = inches.min(start - 2.0 * SLACK);
            }
        }
        legs.extend(
            (inches >= LEAST_MARCH)
                .then_some(Leg::Go { inches: (inches * 1000.0).floor() / 1000.0, bearing: 0.0 }),
        );
        legs
    }

    pub(crate) fn lines_of_attack(&self, unit: UnitId, target: UnitId, oblique: Degrees) -> Vec<Leg> {
        let (rect, enemy, facing) = (self.rect(unit), self.rect(target), self.pose(unit).facing());
        let [left, right, ..] = rect.corners();
        let (mark, near) = (enemy.nearest(rect.front()), |from: Point| enemy.nearest(from) - from);
        // A little past the enemy's corner, so as to strike with the front and not to graze.
        let inward = (enemy.centre - mark).unit() * enemy.half_depth.min(rect.half_width);
        let edge = mark.nearest_on(left, right);
        let ways = [
            rect.ahead,
            near(edge) + inward,
            near(rect.front()),
            enemy.centre - rect.front(),
            near(left),
            near(right),
        ];
        let mut bearings: SmallVec<[Degrees; 6]> = SmallVec::new();
        for way in ways {
            let bearing = (signed(way.bearing() - facing).clamp(-oblique, oblique) * 100.0).round() / 100.0;
            if bearings.iter().all(|other| (other - bearing).abs() > LEAST_WHEEL) {
                bearings.push(bearing);
            }
        }
        bearings.into_iter().map(|bearing| Leg::Charge { target, bearing }).collect()
    }

    pub(crate) fn gone_through(&self, unit: UnitId, path: &[Pose], among: &[UnitId]) -> Units {
        let (Some(&from), Some(to)) = (path.first(), path.last()) else { return Units::new() };
        let (rect, way) = (Rect::new(from, self.shape(unit).outline()).shrunk(FRINGE), to.at() - from.at());
        let lane = rect.swept(way.unit(), way.length());
        // One that it only brushed, or began against, is not gone through.
        let crossed = |&other: &UnitId| {
            let theirs = self.rect(other);
            other != unit
                && lane.meets(&theirs.bounds())
                && rect
                    .sweep(way.unit(), &theirs.shrunk(FRINGE))
                    .is_some_and(|span| span.0 > 0.0 && span.0 < way.length())
        };
        among.iter().copied().filter(crossed).collect()
    }
}
