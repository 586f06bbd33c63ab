//! Laying the ground, and naming its key features.

use super::plan::{Plan, outline};
use super::{Council, Went, capital};
use crate::book::{Book, rule};
use crate::terms::Engagement;
use linstock_core::dice::{Draw, Read, Seeded};
use linstock_core::form::{Field, FieldKind, Form};
use linstock_core::pre_battle::{Question, Review};
use linstock_core::scenario::{Label, Objective};
use linstock_core::terrain::{Feature, Figure, Terrain};
use linstock_core::text::counted;
use linstock_core::{Degrees, Inches, Point, Side};
use linstock_field::geometry::{Bounds, crossing, distance_to, segments};
use serde_json::json;

/// What may be laid, its name, and how often the computer lays it.
const KINDS: [(Terrain, &str, usize); 8] = [
    (Terrain::Hill, "hill", 4),
    (Terrain::Woods, "wood", 3),
    (Terrain::Village, "village", 2),
    (Terrain::Crops, "fields", 1),
    (Terrain::Broken, "brush", 1),
    (Terrain::Marsh, "marsh", 1),
    (Terrain::Hedge, "hedge", 1),
    (Terrain::Stream, "stream", 1),
];
/// How far out each corner of a natural outline lies, as a share of its oval.
const WOBBLE: [f64; 12] = [0.93, 0.82, 0.96, 1.0, 0.9, 0.97, 0.84, 0.92, 0.86, 1.0, 0.94, 0.99];
const TRIES: usize = 300;
pub const CAMP: &str = "the camp";

/// To a twentieth of an inch, which keeps the file readable.
pub fn neat(point: Point) -> Point {
    Point::new((point.x * 20.0).round() / 20.0, (point.y * 20.0).round() / 20.0)
}

pub fn point_field(name: &str, label: &str, at: Point) -> Field {
    Field::new(name, label, json!(neat(at)), FieldKind::Point)
}

pub fn line(kind: Terrain, points: Vec<Point>, width: Inches) -> Feature {
    Feature { kind, figure: kind.figure(), name: None, points: points.into_iter().map(neat).collect(), width }
}

#[derive(Clone, Copy)]
struct Piece {
    kind: Terrain,
    at: Point,
    paces: u16,
    turned: Degrees,
}

impl Piece {
    fn feature(self, book: &Book) -> Feature {
        // Rounding must not carry it over its size.
        let radius = book.inches(self.paces) / 2.0 - 0.04;
        let place = |(x, y): (f64, f64)| self.at + (Point::new(x, y) * radius).turned(self.turned);
        let oval = |(nth, out): (usize, &f64)| {
            let round = Point::toward(30.0 * nth as f64) * *out;
            (round.x, round.y * 0.75)
        };
        let (points, width): (Vec<_>, _) = match self.kind {
            Terrain::Village => (vec![(-0.8, -0.6), (0.8, -0.6), (0.8, 0.6), (-0.8, 0.6)], 0.0),
            Terrain::Hedge => (vec![(-1.0, 0.0), (0.0, 0.05), (1.0, 0.0)], 0.5),
            Terrain::Stream => (vec![(-1.0, 0.0), (-0.45, 0.14), (0.0, 0.0), (0.45, -0.14), (1.0, 0.0)], 0.5),
            _ => (WOBBLE.iter().enumerate().map(oval).collect(), 0.0),
        };
        line(self.kind, points.into_iter().map(place).collect(), width)
    }
}

pub fn distance(feature: &Feature, from: Point) -> Inches {
    let middle = match feature.figure {
        Figure::Crossing => feature.points[0].distance(from),
        figure => distance_to(&feature.points, figure, from),
    };
    (middle - feature.width / 2.0).max(0.0)
}

pub fn gap(a: &Feature, b: &Feature) -> Inches {
    let crosses = |(from, to)| segments(&b.points).any(|(c, d)| crossing(from, to, c, d).is_some());
    if segments(&a.points).any(crosses) {
        return 0.0;
    }
    let from = |a: &Feature, b: &Feature| {
        a.points.iter().map(|&point| distance(b, point) - a.width / 2.0).fold(f64::MAX, f64::min)
    };
    from(a, b).min(from(b, a)).max(0.0)
}

fn noun(kind: Terrain) -> &'static str {
    KINDS.iter().find(|it| it.0 == kind).map_or(kind.id(), |it| it.1)
}

fn centre(feature: &Feature) -> Point {
    let Bounds { min, max } = Bounds::of(feature.points.iter().copied());
    (min + max) * 0.5
}

pub fn objective(name: &str, at: Point) -> Objective {
    Objective { name: name.into(), at: neat(at), held_by: None, points: None, counts_for: None }
}

impl Plan {
    fn whole_table(&self) -> Bounds {
        Bounds::of([Point::default(), Point::new(self.table.width, self.table.depth)])
    }

    /// The feature that this one would be too near.
    fn crowds<'a>(&self, book: &Book, feature: &Feature, others: &'a [Feature]) -> Option<&'a Feature> {
        let apart = book.inches(book.pre_terrain.apart);
        others.iter().find(|other| other.figure != Figure::Crossing && gap(feature, other) < apart)
    }

    /// Where the computer would lay so many features.
    fn scatter(&self, book: &Book, count: usize, whim: &mut Seeded) -> Vec<Piece> {
        let (most, mut laid) = (book.pre_terrain.across, self.terrain.clone());
        let bag: Vec<Terrain> = KINDS.iter().flat_map(|&(kind, _, often)| vec![kind; often]).collect();
        let mut random = |tries: usize| {
            let mut share = || 0.12 + 0.76 * whim.below(101) as f64 / 100.0;
            let at = Point::new((share() * self.table.width).round(), (share() * self.table.depth).round());
            let paces = if tries > TRIES / 2 { most / 4 } else { most - most / 8 * whim.below(4) as u16 };
            Piece { kind: bag[whim.below(bag.len())], at, paces, turned: 15.0 * whim.below(7) as f64 - 45.0 }
        };
        let next = |_| {
            let fits = |piece: &Piece| self.crowds(book, &piece.feature(book), &laid).is_none();
            let piece = (0..TRIES).map(&mut random).find(fits)?;
            laid.push(piece.feature(book));
            Some(piece)
        };
        (0..count).filter_map(next).collect()
    }

    /// "the south-western hill".
    fn key_name(&self, at: Point) -> String {
        let what =
            self.terrain.iter().find(|it| distance(it, at) == 0.0).map_or("ground", |it| noun(it.kind));
        let half = if at.y < self.table.depth / 2.0 { "south" } else { "north" };
        let third = ["-western", "ern", "-eastern"][((at.x / self.table.width * 3.0) as usize).min(2)];
        let name = format!("the {half}{third} {what}");
        if self.keys.iter().any(|key| key.name == name) { name.replacen("the", "the other", 1) } else { name }
    }

    /// Whether a place is on or beside a key feature.
    fn is_key(&self, book: &Book, at: Point) -> bool {
        let shared = |key: Point| self.terrain.iter().any(|it| distance(it, at) + distance(it, key) == 0.0);
        self.keys
            .iter()
            .any(|key| key.at.distance(at) < book.inches(book.pre_terrain.apart) || shared(key.at))
    }
}

impl Council<'_> {
    /// What the kind of battle puts on the table.
    pub(super) fn fixed_ground(&mut self) {
        let (book, plan) = (self.book, &mut self.plan);
        let (width, middle) = (plan.table.width, plan.table.depth / 2.0);
        match plan.engagement {
            Engagement::RiverCrossing => {
                // It winds between the crossings, and passes them on the centre line.
                let bend = |nth: u8| [0.0, 0.5, 0.0, -0.5][usize::from(nth % 4)];
                let course =
                    (0..=16).map(|nth| Point::new(width * f64::from(nth) / 16.0, middle + bend(nth)));
                plan.terrain.push(line(Terrain::River, course.collect(), 1.0));
                let ford = book.inches(book.pre_set_up.ford).max(0.5);
                let crossings = [
                    (Terrain::Ford, "the western ford", 0.25, ford),
                    (Terrain::Bridge, "the bridge", 0.5, 1.0),
                    (Terrain::Ford, "the eastern ford", 0.75, ford),
                ];
                for (kind, name, along, span) in crossings {
                    let at = Point::new(width * along, middle);
                    plan.terrain.push(line(kind, vec![at], span));
                    plan.keys.push(objective(name, at));
                }
            }
            Engagement::SiegeRelief => {
                let at = plan.inward(plan.attacker.enemy(), width / 2.0, book.inches(100));
                plan.keys.push(objective(CAMP, at));
            }
            Engagement::Amphibious => {
                let at = neat(plan.inward(plan.attacker, width / 2.0, book.inches(50)));
                plan.labels.push(Label { text: "The beach".into(), at });
            }
            _ => {}
        }
    }

    pub(super) fn features(&mut self, side: Side) -> Went {
        let (book, name, rule) = (self.book, self.plan.name(side), rule::pre_terrain);
        let count = self.host.roll(&Draw::d6(1u8, Read::Sum, Some(side)), rule, "Features to lay");
        self.host.tell(rule, format!("The {name} have {} to lay", counted(count as u16, "feature")));
        let (plan, limits) = (&mut self.plan, &book.pre_terrain);
        let pieces = plan.scatter(book, count as usize, &mut self.host.whim);
        let form = |(piece, nth): (&Piece, usize)| {
            let kinds = KINDS.map(|(kind, noun, _)| (kind.id(), capital(noun)));
            let (least, most) = (i32::from(limits.across / 4), limits.across.into());
            let fields = vec![
                Field::choice(&format!("kind-{nth}"), "Kind", kinds).or(piece.kind.id()),
                Field::whole(&format!("paces-{nth}"), "Paces across", piece.paces.into(), least, most),
                Field::whole(&format!("turned-{nth}"), "Turned (°)", piece.turned as i32, -180, 180),
                point_field(&format!("at-{nth}"), "Place", piece.at),
            ];
            Form::new(format!("Feature {nth}"), fields)
        };
        let prompt =
            format!("Drag each feature to its place, {} paces or more from any other.", limits.apart);
        let question =
            Question::new(Some(side), rule, "The ground", prompt, pieces.iter().zip(1..).map(form).collect());
        let first = plan.terrain.len();
        self.host.ask(question, |answer| {
            let mut review = Review::default();
            for (piece, nth) in pieces.iter().zip(1..) {
                let piece = Piece {
                    kind: answer.get(&format!("kind-{nth}")).unwrap_or(piece.kind),
                    at: answer.get(&format!("at-{nth}")).unwrap_or(piece.at),
                    paces: answer.number(&format!("paces-{nth}")) as u16,
                    turned: answer.number(&format!("turned-{nth}")),
                };
                let feature = piece.feature(book);
                if !plan.whole_table().holds(piece.at) {
                    review.fault(rule, format!("Feature {nth} is off the table"));
                    continue;
                }
                if let Some(other) = plan.crowds(book, &feature, &plan.terrain) {
                    let (apart, other) = (limits.apart, noun(other.kind));
                    review.fault(rule, format!("Feature {nth} is within {apart} paces of the {other}"));
                }
                plan.terrain.push(feature);
            }
            review
        })?;
        let laid: Vec<&str> = plan.terrain[first..].iter().map(|feature| noun(feature.kind)).collect();
        let laid = if laid.is_empty() { "nothing, for want of room".into() } else { laid.join(", ") };
        self.host.tell(rule, format!("The {name} lay: {laid}"));
        Ok(())
    }

    pub(super) fn key_feature(&mut self, side: Side) -> Went {
        let (book, plan, rule) = (self.book, &mut self.plan, rule::pre_terrain);
        if plan.engagement == Engagement::RiverCrossing {
            return Ok(());
        }
        let (middle, width) = (plan.table.depth / 2.0, plan.table.width);
        let reach = book.inches(book.pre_terrain.key).min(middle);
        let band = Bounds::of([Point::new(0.0, middle - reach), Point::new(width, middle + reach)]);
        // The computer wants ground on its own half, before its centre.
        let wish = plan.inward(side, width / 2.0, middle - reach / 3.0);
        let areas = plan.terrain.iter().filter(|it| it.figure == Figure::Area && it.kind != Terrain::Marsh);
        let near = areas.map(centre).filter(|at| at.distance(wish) < width / 5.0);
        let spots = [0.0, -0.1, 0.1].map(|aside| wish + Point::new(width * aside, 0.0));
        let usual = near.chain(spots).map(neat).find(|&at| band.holds(at) && !plan.is_key(book, at));
        let forms = vec![Form::new("", vec![point_field("at", "Key feature", usual.unwrap_or(wish))])];
        let prompt =
            "Point at a feature or a bare spot in the marked band. It will score for whoever holds it.";
        let question = Question::new(Some(side), rule::terrain_key, "A key feature", prompt.into(), forms);
        let mut name = String::new();
        self.host.ask(Question { zone: outline(band), ..question }, |answer| {
            let (mut review, at) = (Review::default(), neat(answer.get("at").unwrap_or(wish)));
            if !band.holds(at) {
                review.fault(rule, format!("Keep within {} paces of the centre line", book.pre_terrain.key));
            } else if plan.is_key(book, at) {
                review.fault(rule, "That is a key feature already".into());
            } else {
                name = plan.key_name(at);
                review.note("at", capital(&name));
                plan.keys.push(objective(&name, at));
            }
            review
        })?;
        self.host.tell(rule::terrain_key, format!("The {} name {name} as a key feature", plan.name(side)));
        Ok(())
    }
}
