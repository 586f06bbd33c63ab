//! The map's answers to the rules' questions.

use crate::geometry::{Bounds, distance_to};
use crate::land::FRINGE;
use crate::map::SLACK;
use crate::{Map, Rect};
use linstock_core::action::{Hand, Leg};
use linstock_core::ground::{
    Aim, Crowded, Discovery, Dressing, Facing, Fall, Flight, Footing, Ground, Heading, Miss, Nearby, Retired,
    Retirement, Search, Shelter, Shot, Sight,
};
use linstock_core::measure::{HAIR, Shape};
use linstock_core::route::{Patch, Patches, Route};
use linstock_core::terrain::{FeatureId, Terrains};
use linstock_core::{Asked, Degrees, Inches, Point, Pose, UnitId, Units};
use smallvec::SmallVec;

fn nearest_first(found: impl Iterator<Item = (Inches, UnitId)>) -> Units {
    let mut found: SmallVec<[(Inches, UnitId); 8]> = found.collect();
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.into_iter().map(|(_, unit)| unit).collect()
}

impl Map {
    /// Moves a piece to a pose if one was found, and gives its path.
    pub(crate) fn shift(&mut self, unit: UnitId, to: Option<Pose>, shape: Shape) -> Option<Vec<Pose>> {
        let from = self.has(unit).then(|| self.pose(unit));
        self.settle(unit, to?, shape);
        Some(from.into_iter().chain(to).collect())
    }
}

impl Ground for Map {
    fn measures(&self) -> bool {
        true
    }

    fn picture(&self) -> Option<Box<dyn Ground>> {
        Some(Box::new(self.clone()))
    }

    fn pose(&self, unit: UnitId) -> Pose {
        Map::pose(self, unit)
    }

    fn behind(&self, unit: UnitId, other: UnitId) -> Asked<bool> {
        Ok(self.rect(unit).corners().into_iter().all(|corner| self.rect(other).has_behind_front(corner)))
    }

    fn enfilades(&self, unit: UnitId, other: UnitId, within: Degrees) -> Asked<bool> {
        Ok(self.rect(other).is_enfiladed_from(self.rect(unit).front(), within))
    }

    fn near(&self, of: UnitId, reach: Inches, among: &[UnitId]) -> Asked<Units> {
        let rect = self.rect(of);
        let others = among.iter().copied().filter(|&other| other != of);
        Ok(nearest_first(
            others.filter_map(|other| Some((rect.gap_within(self.rect(other), reach + HAIR)?, other))),
        ))
    }

    fn around(&self, unit: UnitId, reach: Inches) -> Option<Nearby> {
        let bounds = self.rect(unit).bounds().grown(reach + SLACK);
        Some(
            self.within(bounds)
                .filter(|(_, piece)| piece.rect.bounds().meets(&bounds))
                .map(|(id, _)| id)
                .collect(),
        )
    }

    fn nearest(&self, to: UnitId, among: &[UnitId]) -> Asked<Option<UnitId>> {
        let (rect, mut nearest) = (self.rect(to), (f64::MAX, None));
        for &other in among.iter().filter(|&&other| other != to) {
            if let Some(gap) =
                rect.gap_within(self.rect(other), nearest.0 + HAIR).filter(|&gap| gap < nearest.0)
            {
                nearest = (gap, Some(other));
            }
        }
        Ok(nearest.1)
    }

    fn near_objective(&self, objective: usize, reach: Inches, among: &[UnitId]) -> Asked<Units> {
        let at = self.land().objectives[objective];
        let distances = among.iter().map(|&unit| (self.rect(unit).distance(at), unit));
        Ok(nearest_first(distances.filter(|near| near.0 <= reach + HAIR)))
    }

    fn shot(&self, firer: UnitId, target: UnitId, aim: &Aim) -> Asked<Result<Shot, Miss>> {
        Ok(self.shot_between((firer, self.rect(firer)), (target, self.rect(target)), aim))
    }

    fn shots(&self, firer: UnitId, among: &[UnitId], aim: &Aim) -> Asked<Vec<Shot>> {
        let from = (firer, self.rect(firer));
        let shot = |&target: &UnitId| self.shot_between(from, (target, self.rect(target)), aim).ok();
        let mut shots: Vec<Shot> = among.iter().filter_map(shot).collect();
        shots.sort_by(|a, b| a.range.total_cmp(&b.range));
        Ok(shots)
    }

    fn struck(&self, fall: &Fall, among: &[UnitId]) -> Asked<Option<UnitId>> {
        Ok(self.under_fall(fall, among))
    }

    fn nearest_stand(&self, of: UnitId, to: UnitId) -> Asked<Option<u16>> {
        let (rect, from) = (self.rect(of), self.rect(to).front());
        let distances = self.shape(of).places().map(|(place, _)| rect.world(place.x, place.y).distance(from));
        let mut stands: SmallVec<[(Inches, u16); 8]> = distances.zip(0..).collect();
        stands.sort_by(|a, b| a.0.total_cmp(&b.0));
        let tied = stands.get(1).is_some_and(|next| next.0 - stands[0].0 < HAIR);
        Ok(stands.first().filter(|_| !tied).map(|stand| stand.1))
    }

    fn footing(&self, unit: UnitId, against: UnitId) -> Asked<Footing> {
        let (rect, enemy, land) = (self.rect(unit), self.rect(against).centre, self.land());
        Ok(Footing { cover: land.cover(rect, enemy), higher: land.level(rect.centre) > land.level(enemy) })
    }

    fn standing_in(&self, unit: UnitId) -> Asked<Patches> {
        let rect = self.rect(unit).shrunk(FRINGE);
        let areas = self.land().areas.meeting(rect.bounds()).filter(|area| rect.meets_polygon(&area.points));
        Ok(areas.map(|area| Patch { kind: area.kind, feature: area.feature }).collect())
    }

    fn flanks_rest(&self, unit: UnitId, reach: Inches, on: &[UnitId], or_on: Terrains) -> Asked<bool> {
        let rect = self.rect(unit);
        Ok(Hand::BOTH.into_iter().all(|hand| {
            let centre = rect.world(hand.sign() * (rect.half_width + reach / 2.0 + HAIR), 0.0);
            let beside = Rect { centre, half_width: reach / 2.0, ..*rect };
            on.iter().any(|&friend| friend != unit && self.rect(friend).overlaps(&beside))
                || self.land().under(&beside, or_on).is_some()
        }))
    }

    fn backing(
        &self,
        body: &[UnitId],
        reach: Inches,
        friends: &[UnitId],
        or_on: Terrains,
    ) -> Asked<[bool; 3]> {
        let Some(&first) = body.first() else { return Ok([false; 3]) };
        // The rectangle round the body, facing as most of it does.
        let ahead = body.iter().fold(Point::default(), |sum, &unit| sum + self.rect(unit).ahead).unit();
        let frame = Rect { ahead, ..*self.rect(first) };
        let corners = body.iter().flat_map(|&unit| self.rect(unit).corners());
        let Bounds { min, max } = Bounds::of(corners.map(|corner| frame.local(corner)));
        let (middle, half) = ((min + max) * 0.5, (max - min) * 0.5);
        let has = |right: Inches, ahead: Inches, half_width, half_depth, or_on| {
            let strip = Rect { centre: frame.world(right, ahead), half_width, half_depth, ..frame };
            friends.iter().any(|&friend| self.rect(friend).overlaps(&strip))
                || self.land().under(&strip, or_on).is_some()
        };
        let out = reach / 2.0;
        Ok([
            has(min.x - out, middle.y, out, half.y, or_on),
            has(max.x + out, middle.y, out, half.y, or_on),
            has(middle.x, min.y - out, half.x, out, Terrains::NONE),
        ])
    }

    fn nearest_feature(&self, to: UnitId, among: &[FeatureId]) -> Asked<Option<FeatureId>> {
        let (land, from) = (self.land(), self.rect(to).centre);
        let listed = land.areas.iter().chain(land.lines.iter()).filter(|it| among.contains(&it.feature));
        let distances = listed.map(|it| (distance_to(&it.points, it.kind.figure(), from), it.feature));
        Ok(distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|nearest| nearest.1))
    }

    fn saw(&self, unit: UnitId, other: UnitId, sight: &Sight) -> Asked<bool> {
        Ok(self.land().spots(&self.began(unit), self.rect(other), sight).is_ok())
    }

    fn closes(&self, unit: UnitId, to: Pose, enemies: &[UnitId], sight: &Sight) -> Asked<bool> {
        // Centres, so that turning on the spot is never an advance.
        let (began, to) = (self.began(unit), to.at());
        let seen = |enemy: &UnitId| self.land().spots(&began, self.rect(*enemy), sight).is_ok();
        let nearest_seen = |from| {
            let apart = enemies.iter().map(|&enemy| (self.rect(enemy).distance(from), enemy));
            let nearest = apart.clone().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, enemy)| enemy);
            let seen = nearest.filter(seen).or_else(|| nearest_first(apart).into_iter().skip(1).find(seen));
            seen.map(|enemy| self.rect(enemy).distance(from))
        };
        Ok(nearest_seen(began.centre)
            .is_some_and(|before| nearest_seen(to).is_some_and(|after| after < before - 0.05)))
    }

    fn moved(&self, _: &[UnitId]) -> Asked<Units> {
        Ok(Units::new())
    }

    fn survey(&self, unit: UnitId, legs: &[Leg], reshape: &mut dyn FnMut(&str) -> Shape) -> Asked<Route> {
        Ok(self.walk(unit, legs, reshape))
    }

    fn discovers(&self, search: &Search, hidden: &[UnitId]) -> Asked<Option<Discovery>> {
        Ok(self.search(search, hidden))
    }

    fn sighted(&self, unit: UnitId, among: &[UnitId], aim: &Aim) -> Asked<Option<Shot>> {
        let (rect, targets) = (self.rect(unit), self.near(unit, aim.range, among)?);
        let first = |targets: &[UnitId], aim: &Aim| {
            let shot =
                |&target: &UnitId| self.shot_between((unit, rect), (target, self.rect(target)), aim).ok();
            targets.iter().find_map(shot)
        };
        let (nearest, rest) = targets.split_at(targets.len().min(4));
        // A piece that is masked is mostly masked by its neighbours, so those are tried first.
        Ok(first(nearest, aim).or_else(|| {
            let reach =
                rest.iter().map(|&it| self.rect(it)).map(|it| it.centre.distance(rect.centre) + it.radius());
            let reach = reach.reduce(f64::max)? + rect.radius();
            let apart = aim.blockers.iter().map(|&other| (self.rect(other).distance(rect.centre), other));
            let blockers = nearest_first(apart.filter(|it| it.0 <= reach));
            first(rest, &Aim { blockers: &blockers, ..*aim })
        }))
    }

    fn sees(&self, unit: UnitId, among: &[UnitId], aim: &Aim) -> Asked<bool> {
        Ok(self.sighted(unit, among, aim)?.is_some())
    }

    fn foremost(&self, among: &[UnitId], enemies: &[UnitId]) -> Asked<Option<UnitId>> {
        let gap = |unit: UnitId| {
            let nearer = |least, &enemy| self.rect(unit).gap_within(self.rect(enemy), least).unwrap_or(least);
            enemies.iter().fold(f64::MAX, nearer)
        };
        Ok(nearest_first(among.iter().map(|&unit| (gap(unit), unit))).first().copied())
    }

    fn near_ground(&self, feature: FeatureId, reach: Inches, among: &[UnitId]) -> Asked<Units> {
        let area =
            self.land().areas.iter().chain(self.land().hills.iter()).find(|area| area.feature == feature);
        let near = |&unit: &UnitId| {
            area.is_some_and(|area| self.rect(unit).near_polygon(&area.points, reach + HAIR))
        };
        Ok(among.iter().copied().filter(near).collect())
    }

    fn group(&self, unit: UnitId, among: &[UnitId], dressing: &Dressing) -> Asked<Units> {
        Ok(self.body_with(unit, among, dressing))
    }

    fn head_for(&self, unit: UnitId, heading: &Heading) -> Vec<Leg> {
        self.press_on(unit, heading)
    }

    fn ways_in(&self, unit: UnitId, target: UnitId, oblique: Degrees) -> Vec<Leg> {
        self.lines_of_attack(unit, target, oblique)
    }

    fn passed(&self, unit: UnitId, path: &[Pose], among: &[UnitId]) -> Asked<Units> {
        Ok(self.gone_through(unit, path, among))
    }

    fn room(&self, unit: UnitId, pose: Pose, shape: Shape, barred: Terrains) -> Result<(), Crowded> {
        self.fits(unit, &Rect::new(pose, shape.outline()), barred)
    }

    fn room_near(&self, unit: UnitId, pose: Pose, shape: Shape, barred: Terrains) -> Option<Pose> {
        self.free_near(unit, pose, shape, barred)
    }

    fn room_ahead(&self, unit: UnitId, inches: Inches, barred: Terrains) -> Inches {
        let rect = self.rect(unit);
        let mut back = std::iter::successors(Some(inches), |inches| Some(inches - 0.125))
            .take_while(|&inches| inches > 0.0);
        back.find(|&inches| self.fits(unit, &rect.at(rect.world(0.0, inches)), barred).is_ok()).unwrap_or(0.0)
    }

    fn begin_moves(&mut self) {
        self.mark_starts();
    }

    fn place(&mut self, unit: UnitId, pose: Pose, shape: Shape) {
        self.settle(unit, pose, shape);
    }

    fn halt(&mut self, unit: UnitId, path: Vec<Pose>, shape: Shape, barred: Terrains) -> Vec<Pose> {
        self.stop_along(unit, &path, shape, barred)
    }

    fn hide(&mut self, unit: UnitId) {
        self.set_hidden(unit, true);
    }

    fn reveal(&mut self, unit: UnitId, barred: Terrains) {
        self.set_hidden(unit, false);
        if self.has(unit) {
            self.stop_along(unit, &[self.pose(unit)], self.shape(unit), barred);
        }
    }

    fn arrive(&mut self, unit: UnitId, shape: Shape, barred: Terrains) -> bool {
        let to = self.free_near(unit, self.land().homes[unit.index()], shape, barred);
        self.shift(unit, to, shape).is_some()
    }

    fn set_beside(
        &mut self,
        unit: UnitId,
        shape: Shape,
        host: UnitId,
        barred: Terrains,
    ) -> Option<Vec<Pose>> {
        let mut places = self.places_beside(host, shape);
        if !self.piece(unit).gives_way {
            // Troops extend the line; a commander stands behind it.
            places[..3].rotate_left(1);
        }
        let open = |to: &Pose| self.land().open(self.pose(host).at(), to.at(), barred);
        let flush = places.into_iter().filter(open).find(|&to| self.room(unit, to, shape, barred).is_ok());
        let to = flush.or_else(|| self.free_near(unit, self.pose(host), shape, barred));
        self.shift(unit, to, shape)
    }

    fn face(&mut self, unit: UnitId, facing: Facing, barred: Terrains) -> Vec<Pose> {
        let (pose, shape) = (self.pose(unit), self.shape(unit));
        let turned = match facing {
            Facing::Toward(other) => Pose::new(pose.at(), (self.pose(other).at() - pose.at()).bearing()),
            Facing::TurnBy(degrees) => pose.turned(degrees),
        };
        let to = self
            .free_near(unit, turned, shape, barred)
            .filter(|to| to.at().distance(pose.at()) <= self.rect(unit).radius());
        self.shift(unit, to, shape).unwrap_or_default()
    }

    fn retire(&mut self, unit: UnitId, retirement: &Retirement) -> Asked<Retired> {
        Ok(self.fall_back(unit, retirement))
    }

    fn flee(&mut self, unit: UnitId, flight: &Flight) -> Asked<Retired> {
        Ok(self.run_home(unit, flight))
    }

    fn shelter(&mut self, unit: UnitId, shelter: &Shelter) -> Asked<Option<Vec<Pose>>> {
        Ok(self.run_for(unit, shelter))
    }

    fn remove(&mut self, unit: UnitId) {
        self.lift(unit);
    }
}
