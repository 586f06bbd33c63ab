//! Countryside from a seed: roads, a stream, a village, hills, woods and fields, laid round any troops.

use crate::Staff;
use crate::array::outline;
use crate::doc::{Path, neat};
use crate::trial::Trial;
use crate::wire::{Density, Doc};
use linstock_core::dice::Seeded;
use linstock_core::measure::Size;
use linstock_core::terrain::{Figure, Terrain, Terrains};
use linstock_core::{Inches, Point, Pose, Problem};
use linstock_field::Rect;
use linstock_field::geometry::{crossing, distance_to, segments};
use serde_json::{Value, json};

/// Square inches of table to each hill, wood or field, by density.
const ROOM: [f64; 3] = [600.0, 330.0, 190.0];
const MOST_PATCHES: usize = 300;
const TRIES: usize = 40;
/// What a patch may be, and how often.
const PATCHES: [(Terrain, usize); 6] = [
    (Terrain::Hill, 6),
    (Terrain::Woods, 7),
    (Terrain::Crops, 4),
    (Terrain::Orchard, 1),
    (Terrain::Broken, 1),
    (Terrain::Marsh, 1),
];
const FENCES: [Terrain; 3] = [Terrain::Hedge, Terrain::Fence, Terrain::Wall];

struct Surveyor {
    dice: Seeded,
    table: Size,
    kinds: Terrains,
    troops: Vec<Rect>,
    /// Roads and streams, which patches keep clear of.
    ways: Vec<Vec<Point>>,
    /// Each patch's middle and reach.
    patches: Vec<(Point, Inches)>,
    terrain: Vec<Value>,
}

impl Surveyor {
    fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.dice.below(1001) as f64 / 1000.0
    }

    fn lay(&mut self, kind: Terrain, points: &[Point]) {
        self.terrain
            .push(json!({ "kind": kind, "points": points.iter().copied().map(neat).collect::<Vec<_>>() }));
    }

    /// A winding line from edge to edge, up the table or across it.
    fn course(&mut self, across: bool, winding: Inches) -> Vec<Point> {
        let Size { width, depth } = self.table;
        let (length, breadth) = if across { (width, depth) } else { (depth, width) };
        let [from, to] = [(); 2].map(|()| self.between(0.25, 0.75) * breadth);
        let (legs, mut drift) = ((length / 6.0).ceil().max(2.0), 0.0);
        let point = |nth: u16| {
            drift = drift * 0.7 + self.between(-winding, winding);
            let share = f64::from(nth) / legs;
            let (along, aside) = (
                share * (length + 2.0) - 1.0,
                (from + (to - from) * share + drift).clamp(1.0, breadth - 1.0),
            );
            if across { Point::new(along, aside) } else { Point::new(aside, along) }
        };
        (0..=legs as u16).map(point).collect()
    }

    fn road(&mut self, across: bool) -> Vec<Point> {
        let road = self.course(across, 1.2);
        self.lay(Terrain::Road, &road);
        self.ways.push(road.clone());
        road
    }

    fn stream(&mut self) {
        for _ in 0..TRIES {
            let across = self.dice.below(2) == 0;
            let stream = self.course(across, 2.2);
            let is_clear = self
                .troops
                .iter()
                .all(|rect| segments(&stream).all(|(a, b)| !rect.shrunk(-1.0).cut_by(a, b)))
                && self
                    .patches
                    .iter()
                    .all(|&(at, reach)| distance_to(&stream, Figure::Line, at) > reach + 1.0);
            let bridges: Vec<Point> = self.ways.iter().flat_map(|road| meetings(road, &stream)).collect();
            let on_table = |at: &Point| {
                (0.5..self.table.width - 0.5).contains(&at.x) && (0.5..self.table.depth - 0.5).contains(&at.y)
            };
            if is_clear && bridges.len() <= self.ways.len() && bridges.iter().all(on_table) {
                self.lay(Terrain::Stream, &stream);
                let bridges = bridges.into_iter().filter(|_| self.kinds.has(Terrain::Bridge));
                self.terrain.extend(bridges.map(|at| json!({ "kind": Terrain::Bridge, "at": neat(at) })));
                return self.ways.push(stream);
            }
        }
    }

    fn is_free(&self, at: Point, reach: Inches, from_troops: bool) -> bool {
        self.patches.iter().all(|&(other, theirs)| at.distance(other) > reach + theirs)
            && (!from_troops || self.troops.iter().all(|rect| rect.distance(at) > reach + 0.2))
    }

    /// A village on the road, or in rules that have none, a few houses beside it.
    fn village(&mut self, road: &[Point]) {
        for _ in 0..TRIES {
            let leg = self.dice.below(road.len() - 1);
            let (at, facing) =
                ((road[leg] + road[leg + 1]) * 0.5, (road[leg + 1] - road[leg]).bearing().round());
            let inland = at.x.min(self.table.width - at.x).min(at.y).min(self.table.depth - at.y);
            if inland < 6.0 || !self.is_free(at, 4.5, true) {
                continue;
            }
            let mut build = |kind, at, size: [f64; 2]| {
                self.terrain.push(json!({ "kind": kind, "at": neat(at), "size": size, "facing": facing }))
            };
            if self.kinds.has(Terrain::Village) {
                build(Terrain::Village, at, [5.0, 6.0]);
            } else if self.kinds.has(Terrain::Building) {
                for (right, ahead) in [(-2.2, -1.0), (2.2, 0.5), (-2.2, 1.8)] {
                    build(Terrain::Building, at + Point::new(right, ahead).turned(facing), [1.5, 2.0]);
                }
            }
            return self.patches.push((at, 4.5));
        }
    }

    fn field(&mut self, at: Point, reach: Inches) {
        let size = Size { width: reach * self.between(1.3, 1.6), depth: reach * self.between(0.9, 1.2) };
        let corners = Rect::new(Pose::new(at, self.between(-25.0, 25.0)), size).corners();
        if self.kinds.has(Terrain::Crops) {
            self.lay(Terrain::Crops, &corners);
        }
        let fence = FENCES[self.dice.below(FENCES.len())];
        if self.kinds.has(fence) && self.is_free(at, reach, true) {
            self.lay(fence, &corners[..3]);
        }
    }

    fn patch(&mut self) {
        let known = PATCHES.into_iter().filter(|it| it.0 == Terrain::Crops || self.kinds.has(it.0));
        let pack: Vec<Terrain> = known.flat_map(|(kind, often)| vec![kind; often]).collect();
        let kind = pack[self.dice.below(pack.len())];
        let largest = (self.table.width.min(self.table.depth) / 5.0).min(if kind == Terrain::Hill {
            10.0
        } else {
            7.0
        });
        for tried in 0..TRIES {
            let reach = largest * self.between(0.55, 1.0) * (1.0 - 0.4 * tried as f64 / TRIES as f64);
            let at = Point::new(
                self.between(0.03, 0.97) * self.table.width,
                self.between(0.03, 0.97) * self.table.depth,
            );
            let off_ways = self.ways.iter().all(|way| distance_to(way, Figure::Line, at) > reach + 0.5);
            if !off_ways || !self.is_free(at, reach, !matches!(kind, Terrain::Hill | Terrain::Crops)) {
                continue;
            }
            if kind == Terrain::Crops {
                self.field(at, reach);
            } else {
                let (turned, narrow) = (self.between(0.0, 180.0), self.between(0.6, 0.9));
                let mut corner = |nth: u8| {
                    let round = Point::toward(30.0 * f64::from(nth)) * self.between(0.84, 1.0);
                    Point::new(round.x, round.y * narrow).turned(turned) * reach
                };
                let shape: Vec<Point> = (0..12).map(&mut corner).collect();
                let contours: &[f64] =
                    if kind == Terrain::Hill && reach > 6.5 { &[1.0, 0.5] } else { &[1.0] };
                for &share in contours {
                    self.lay(kind, &shape.iter().map(|&corner| at + corner * share).collect::<Vec<_>>());
                }
            }
            return self.patches.push((at, reach));
        }
    }
}

fn meetings<'a>(a: &'a [Point], b: &'a [Point]) -> impl Iterator<Item = Point> + 'a {
    segments(a).flat_map(move |(from, to)| {
        segments(b).filter_map(move |(c, d)| crossing(from, to, c, d).map(|share| from + (to - from) * share))
    })
}

impl Staff<'_> {
    /// The scenario with new terrain in place of its own.
    pub fn ground(self, doc: &Doc, seed: u64, density: Density) -> Result<Doc, Problem> {
        let mut doc = doc.clone();
        doc.set(&[], "terrain", Value::Null);
        let (mustering, _) = Trial::needed(self, &doc)?;
        let table = mustering.battle.scenario().table;
        let mut surveyor = Surveyor {
            dice: Seeded::new(seed),
            table,
            kinds: mustering.pages.get(&Path::new()).map_or(Terrains::NONE, |page| page.ground),
            troops: mustering.pieces().values().flatten().map(outline).collect(),
            ways: Vec::new(),
            patches: Vec::new(),
            terrain: Vec::new(),
        };
        let road = surveyor.road(false);
        if surveyor.dice.below(3) > 0 {
            surveyor.road(true);
        }
        surveyor.village(&road);
        if surveyor.dice.below(4) <= density as usize {
            surveyor.stream();
        }
        let patches = (table.width * table.depth / ROOM[density as usize]).ceil() as usize;
        (0..patches.min(MOST_PATCHES)).for_each(|_| surveyor.patch());
        doc.set(&[], "terrain", surveyor.terrain);
        Ok(doc)
    }
}
