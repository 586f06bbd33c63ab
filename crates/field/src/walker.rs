//! The one walker: turns a list of legs into the steps that a rule set prices.

use crate::Map;
use crate::geometry::{Bounds, Rect, Span, Spans, crossing, edges, merge, segments};
use crate::land::FRINGE;
use crate::map::SLACK;
use linstock_core::action::{Hand, Leg};
use linstock_core::measure::{Shape, Size, signed};
use linstock_core::route::{Patch, Route, Step, Waypoint};
use linstock_core::{Degrees, Inches, Point, Pose, UnitId};
use smallvec::SmallVec;

/// Where a piece of this size is after a leg that needs no map.
pub fn after(pose: Pose, size: Size, leg: &Leg) -> Pose {
    match *leg {
        Leg::Go { inches, bearing } => {
            pose.moved_to(pose.at() + Point::toward(pose.facing() + bearing) * inches)
        }
        Leg::Wheel { degrees, on } => {
            let corner = Rect::new(pose, size).world(on.sign() * size.width / 2.0, size.depth / 2.0);
            Pose::new(corner + (pose.at() - corner).turned(degrees), pose.facing() + degrees)
        }
        Leg::Pivot { degrees } => pose.turned(degrees),
        Leg::About => pose.turned(180.0),
        Leg::Change { .. } | Leg::Charge { .. } => pose,
    }
}

struct Walker<'a> {
    map: &'a Map,
    unit: UnitId,
    pose: Pose,
    shape: Shape,
    waypoints: Vec<Waypoint>,
}

/// Something met at a distance along a straight leg.
type Met = SmallVec<[(Inches, Option<Step>); 8]>;

impl Map {
    /// Every step of a move, including those past an enemy or the table's edge.
    pub fn walk(&self, unit: UnitId, legs: &[Leg], reshape: &mut dyn FnMut(&str) -> Shape) -> Route {
        let start = self.pose(unit);
        let mut walker = Walker {
            map: self,
            unit,
            pose: start,
            shape: self.shape(unit),
            waypoints: Vec::with_capacity(8),
        };
        for leg in legs {
            match *leg {
                Leg::Go { inches, bearing } => walker.go(inches, signed(bearing), None),
                Leg::Wheel { degrees, on } => walker.turn(leg, degrees, Some(on)),
                Leg::Pivot { degrees } => walker.turn(leg, degrees, None),
                Leg::About => walker.turn(leg, 180.0, None),
                Leg::Change { ref to } => {
                    walker.shape = reshape(to);
                    walker.push(Step::Change { to: to.clone() });
                }
                Leg::Charge { target, bearing } => walker.charge(target, signed(bearing)),
            }
        }
        Route { start, waypoints: walker.waypoints }
    }

    /// The same, for legs that change no shape.
    pub fn trace(&self, unit: UnitId, legs: &[Leg]) -> Route {
        self.walk(unit, legs, &mut |_| self.shape(unit))
    }
}

impl<'a> Walker<'a> {
    /// The enemy's troops that may be in a box.
    fn foes(&self, bounds: Bounds) -> impl Iterator<Item = (UnitId, &'a Rect)> + use<'a> {
        let (map, side) = (self.map, self.map.piece(self.unit).side);
        let foes =
            map.others(self.unit, bounds).filter(move |(_, other)| other.side != side && !other.gives_way);
        foes.map(|(id, other)| (id, &other.rect))
    }

    fn rect(&self) -> Rect {
        if self.pose == self.map.pose(self.unit) && self.shape == self.map.shape(self.unit) {
            return *self.map.rect(self.unit);
        }
        Rect::new(self.pose, self.shape.outline())
    }

    fn push(&mut self, step: Step) {
        self.waypoints.push(Waypoint { step, pose: self.pose });
    }

    fn turn(&mut self, leg: &Leg, degrees: Degrees, on: Option<Hand>) {
        let (land, before, size) = (self.map.land(), self.rect(), self.shape.outline());
        let halfway = match on {
            Some(on) => after(self.pose, size, &Leg::Wheel { degrees: degrees / 2.0, on }),
            None => self.pose,
        };
        let end = after(self.pose, size, leg);
        let swung = [halfway, end].map(|pose| Rect::new(pose, size).shrunk(SLACK));
        let about = Bounds::between(halfway.at(), end.at()).grown(before.radius());
        let struck = self.foes(about).find(|(_, other)| swung.iter().any(|rect| rect.overlaps(other)));
        if let Some((enemy, _)) = struck {
            self.push(Step::Meet { enemy });
        }
        for &berth in &land.berths {
            for (enemy, other) in self.foes(about.grown(berth)) {
                let nearest =
                    swung.iter().filter_map(|rect| rect.gap_within(other, berth)).fold(berth, f64::min);
                // The swung footprints are a little small.
                if nearest < berth && nearest < berth.min(before.gap(other)) - SLACK {
                    self.push(Step::Near { enemy, berth });
                }
            }
        }
        // A wheel can carry a piece into ground, or over a line, as a march can.
        let on_road = land.on_road(before.centre);
        let (was, is) = (before.shrunk(FRINGE), swung[1].shrunk(FRINGE - SLACK));
        for area in land.areas.meeting(is.bounds()) {
            if is.meets_polygon(&area.points) && !was.meets_polygon(&area.points) {
                self.push(Step::Enter { patch: Patch { kind: area.kind, feature: area.feature }, on_road });
            }
        }
        let mut met = Met::new();
        if on.is_some() {
            self.lines(before.centre, end.at(), &|_| on_road, &mut met);
        }
        met.into_iter().filter_map(|(_, step)| step).for_each(|step| self.push(step));
        self.pose = end;
        self.push(Step::Turn { degrees: signed(degrees), on, on_road });
    }

    /// `target` is the enemy that the leg ends against, if any.
    fn go(&mut self, length: Inches, bearing: Degrees, target: Option<UnitId>) {
        if length <= 0.0 {
            return;
        }
        let (land, rect, start) = (self.map.land(), self.rect(), self.pose);
        let way = if bearing == 0.0 { rect.ahead } else { rect.ahead.turned(bearing) };
        let pose_at = |inches: Inches| start.moved_to(rect.centre + way * inches);
        let swept = rect.swept(way, length);
        let mut met = Met::new();

        let mut road = Spans::new();
        for line in land.roads.meeting(swept) {
            let tread = Rect {
                centre: rect.centre,
                ahead: way,
                half_width: line.half_way(),
                half_depth: line.half_way(),
            };
            road.extend(tread.spans_on(way, length, segments(&line.points)));
        }
        merge(&mut road);
        let on_road = |inches: Inches| road.iter().any(|span| span.0 <= inches && inches <= span.1);
        met.extend(road.iter().flat_map(|span| [(span.0, None), (span.1, None)]));

        let mut patches: SmallVec<[(Span, Patch); 4]> = SmallVec::new();
        for area in land.areas.meeting(swept) {
            let patch = Patch { kind: area.kind, feature: area.feature };
            for span in rect.shrunk(FRINGE).spans_in(way, length, &area.points) {
                patches.push((span, patch));
                met.push((span.0, (span.0 > 0.0).then(|| Step::Enter { patch, on_road: on_road(span.0) })));
                met.push((span.1, None));
            }
        }
        self.lines(rect.centre, pose_at(length).at(), &on_road, &mut met);
        self.pieces(&rect, way, length, target, &mut met);
        for &berth in &land.berths {
            let nears = |(enemy, other)| {
                Some((rect.nears(way, length, other, berth)?, Some(Step::Near { enemy, berth })))
            };
            met.extend(self.foes(swept.grown(berth)).filter_map(nears));
        }
        if !land.holds(&rect.at(rect.centre + way * length)) {
            met.push((to_edge(&rect, way, land.table).min(length), Some(Step::Edge)));
        }

        met.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut gone = 0.0;
        for (at, step) in met.into_iter().chain([(length, None)]) {
            let at = at.min(length);
            if at > gone {
                let middle = (gone + at) / 2.0;
                let within = patches
                    .iter()
                    .filter(|(span, _)| span.0 < middle && middle < span.1)
                    .map(|(_, patch)| *patch);
                self.pose = pose_at(at);
                self.push(Step::Stretch {
                    inches: at - gone,
                    bearing,
                    within: within.collect(),
                    on_road: on_road(middle),
                });
                gone = at;
            }
            if let Some(step) = step {
                self.push(step);
            }
        }
    }

    /// The water, works and contours that the centre crosses.
    fn lines(&self, from: Point, to: Point, on_road: &dyn Fn(Inches) -> bool, met: &mut Met) {
        let (land, length) = (self.map.land(), from.distance(to));
        for line in land.lines.along(from, to) {
            for share in line.crossed(from, to) {
                let by = land.crossing_at(from + (to - from) * share);
                met.push((
                    share * length,
                    Some(Step::Cross { kind: line.kind, by, on_road: on_road(share * length) }),
                ));
            }
        }
        for hill in land.hills.along(from, to) {
            for share in edges(&hill.points).filter_map(|(a, b)| crossing(from, to, a, b)) {
                let up = hill.holds(from + (to - from) * (share + 1e-6));
                met.push((share * length, Some(Step::Contour { up, on_road: on_road(share * length) })));
            }
        }
    }

    fn pieces(&self, rect: &Rect, way: Point, length: Inches, target: Option<UnitId>, met: &mut Met) {
        let (side, across) = (self.map.piece(self.unit).side, way.right());
        let (lane, small) = (rect.reach(across), rect.shrunk(SLACK));
        // A charger may touch its target's neighbours as it arrives; nobody else may march up to touch an enemy.
        let touch: Inches = if target.is_some() { -0.05 } else { 0.05 };
        for (id, other) in self.map.others(self.unit, rect.swept(way, length + touch.abs())) {
            let aside = (other.rect.centre - rect.centre).dot(across).abs();
            if aside > lane + other.rect.half_width + other.rect.half_depth || Some(id) == target {
                continue;
            }
            let last =
                if other.side != side && !other.gives_way { length + touch } else { length + touch.min(0.0) };
            let Some((from, _)) = small.sweep(way, &other.rect).filter(|span| span.1 > 0.0 && span.0 < last)
            else {
                continue;
            };
            if other.side != side {
                met.push((from.max(0.0), Some(Step::Meet { enemy: id })));
            } else if from >= 0.0 && goes_through(rect, across, &other.rect) {
                met.push((from, Some(Step::Pass { friend: id })));
            }
        }
    }

    fn charge(&mut self, target: UnitId, bearing: Degrees) {
        let (rect, enemy) = (self.rect(), self.map.rect(target));
        let way = rect.ahead.turned(bearing);
        let meets = rect.sweep(way, enemy).filter(|span| span.1 > SLACK).map(|span| span.0.max(0.0));
        let by_front = |&inches: &Inches| {
            let front = Rect { centre: rect.front() + way * inches, half_depth: 0.0, ..rect };
            front.gap(enemy) < 0.05
        };
        let Some(inches) = meets.filter(by_front) else {
            return self.push(Step::Astray { target, no_room: false });
        };
        self.go(inches, bearing, Some(target));
        let Some(squared) = self.map.square_up(self.unit, &self.rect(), target) else {
            return self.push(Step::Astray { target, no_room: true });
        };
        self.pose = squared;
        let began = self.map.began(self.unit).centre;
        for enemy in self.map.fronted(self.unit, &self.rect(), target) {
            self.push(Step::Contact { enemy, flank: self.map.rect(enemy).has_behind_front(began) });
        }
    }
}

/// Whether some line along the mover's lane crosses the friend from front to back, or flank to flank.
fn goes_through(mover: &Rect, across: Point, friend: &Rect) -> bool {
    let (wide, deep) = (
        friend.half_width * friend.right().dot(across).abs(),
        friend.half_depth * friend.ahead.dot(across).abs(),
    );
    (friend.centre - mover.centre).dot(across).abs() < mover.reach(across) + (wide - deep).abs() - FRINGE
}

/// How far a footprint can go before it leaves the table.
fn to_edge(rect: &Rect, way: Point, table: Size) -> Inches {
    let bounds = rect.bounds();
    let along = |speed: f64, low: f64, high: f64| match speed {
        _ if speed > 1e-9 => high / speed,
        _ if speed < -1e-9 => low / -speed,
        _ => f64::MAX,
    };
    along(way.x, bounds.min.x, table.width - bounds.max.x)
        .min(along(way.y, bounds.min.y, table.depth - bounds.max.y))
        .max(0.0)
}
