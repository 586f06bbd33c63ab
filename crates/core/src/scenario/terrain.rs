//! Reads a scenario's ground.

use crate::entry::Entry;
use crate::measure::{Size, TABLE_LIMIT};
use crate::problem::Place;
use crate::terrain::{Feature, Figure, Terrain, VERGE};
use crate::{Point, Problem};

const FEATURE_LIMIT: usize = 2000;
const VERTEX_LIMIT: usize = 50_000;
/// Ground may run this far past the edge, so that woods and roads look as if they go on.
const OVERHANG: f64 = 24.0;

/// A roster's table, on which everything has a place of its own that nobody is shown.
pub const NOWHERE: Size = Size { width: TABLE_LIMIT, depth: TABLE_LIMIT };

/// Reads places, or in a roster makes them up.
pub struct Places {
    table: Option<Size>,
    no_table: Problem,
    made: u32,
}

impl Places {
    pub fn new(table: Option<Size>, file: &Entry) -> Places {
        Places { table, no_table: file.missing("table"), made: 0 }
    }

    pub fn at(&mut self, entry: &mut Entry) -> Result<Point, Problem> {
        match self.table {
            Some(table) => on_table(entry, "at", table),
            None if entry.keys().iter().any(|key| key == "at" || key == "points") => {
                Err(self.no_table.clone())
            }
            None => {
                self.made += 1;
                Ok(Point::new(f64::from(1 + self.made % 100), f64::from(1 + self.made / 100)) * 10.0)
            }
        }
    }
}

/// The features, and where the file gives the kind of each.
pub fn read(file: &mut Entry, table: &mut Places) -> Result<(Vec<Feature>, Vec<Place>), Problem> {
    let entries = file.tables("terrain")?;
    if entries.len() > FEATURE_LIMIT {
        return Err(file.problem(
            "terrain",
            "there is more terrain than the limit of 2,000 features",
            "merge some",
        ));
    }
    let mut vertices = 0;
    let places: Vec<Place> = entries.iter().map(|entry| entry.place_of("at").clone()).collect();
    let kinds = entries.iter().map(|entry| entry.place_of("kind").clone()).collect();
    let features = entries.into_iter().map(|mut entry| {
        let feature = feature(&mut entry, table)?;
        vertices += feature.points.len();
        if vertices > VERTEX_LIMIT {
            return Err(entry
                .place
                .problem("the terrain passes the limit of 50,000 vertices", "use simpler outlines"));
        }
        Ok(feature)
    });
    let features: Vec<Feature> = features.collect::<Result<_, _>>()?;
    let dry = |way: &Feature| way.figure == Figure::Crossing && !over_water(way, &features);
    match features.iter().position(dry).filter(|_| table.table.is_some()) {
        Some(nth) => Err(places[nth].problem(
            format!("this {} crosses no water", features[nth].kind.words()),
            "put it on a river or stream",
        )),
        None => Ok((features, kinds)),
    }
}

fn over_water(crossing: &Feature, features: &[Feature]) -> bool {
    let at = crossing.points[0];
    let under = |pair: &[Point]| at.distance(at.nearest_on(pair[0], pair[1])) <= crossing.width / 2.0 + VERGE;
    let water = |it: &&Feature| matches!(it.kind, Terrain::River | Terrain::Stream | Terrain::MarshyStream);
    features.iter().filter(water).any(|line| line.points.windows(2).any(under))
}

fn feature(entry: &mut Entry, places: &mut Places) -> Result<Feature, Problem> {
    let kind: Terrain = entry.need("kind")?;
    let name = entry.get("name")?;
    let figure = kind.figure();
    let (points, width) = match (figure, places.table) {
        (_, None) => {
            let at = places.at(entry)?;
            (vec![at, at + Point::new(0.1, 0.0), at + Point::new(0.0, 0.1)], None)
        }
        (Figure::Area, Some(table)) => (outline(entry, table)?, None),
        (Figure::Line, Some(table)) => {
            (points(entry, "points", 2, table)?, entry.within("width", 0.1..=TABLE_LIMIT)?)
        }
        (Figure::Crossing, Some(table)) => {
            (vec![on_table(entry, "at", table)?], entry.within("width", 0.5..=TABLE_LIMIT)?)
        }
    };
    entry.finish()?;
    let usual = match kind {
        Terrain::Ford => 3.0,
        _ if kind.is_breastwork() || kind == Terrain::TreeLine => 0.5,
        _ if figure == Figure::Area => 0.0,
        _ => 1.0,
    };
    Ok(Feature { kind, figure, name, points, width: width.unwrap_or(usual) })
}

/// An area is a list of corners, or a rectangle given by its centre and size.
fn outline(entry: &mut Entry, table: Size) -> Result<Vec<Point>, Problem> {
    let Some(size) = entry.get::<Point>("size")? else { return polygon(entry, "points", table) };
    if size.x <= 0.0 || size.y <= 0.0 {
        return Err(entry.problem("size", "a size must be above zero", "give [width, depth] in inches"));
    }
    let at = on_table(entry, "at", table)?;
    let facing = entry.within("facing", -360.0..=360.0)?.unwrap_or(0.0);
    let corner = |x: f64, y: f64| at + Point::new(x * size.x / 2.0, y * size.y / 2.0).turned(facing);
    Ok(vec![corner(-1.0, -1.0), corner(1.0, -1.0), corner(1.0, 1.0), corner(-1.0, 1.0)])
}

pub fn polygon(entry: &mut Entry, key: &str, table: Size) -> Result<Vec<Point>, Problem> {
    let corners = points(entry, key, 3, table)?;
    let next = corners.iter().cycle().skip(1);
    let mut sides: Vec<[Point; 2]> =
        corners.iter().zip(next).map(|(&a, &b)| if a.x <= b.x { [a, b] } else { [b, a] }).collect();
    // From left to right, so that a side is tried only against those beside it.
    sides.sort_by(|a, b| a[0].x.total_cmp(&b[0].x));
    let parts = |[a, b]: [Point; 2], [c, d]: [Point; 2]| (b - a).cross(c - a) * (b - a).cross(d - a) < -1e-9;
    for (nth, &side) in sides.iter().enumerate() {
        let mut beside = sides[nth + 1..].iter().take_while(|other| other[0].x <= side[1].x);
        if beside.any(|&other| parts(side, other) && parts(other, side)) {
            let [a, b] = side;
            let fault =
                format!("the outline crosses itself between [{}, {}] and [{}, {}]", a.x, a.y, b.x, b.y);
            return Err(entry.problem(key, fault, "list the corners in order round the edge"));
        }
    }
    Ok(corners)
}

fn points(entry: &mut Entry, key: &str, fewest: usize, table: Size) -> Result<Vec<Point>, Problem> {
    let mut points: Vec<Point> = entry.need(key)?;
    points.dedup();
    if points.len() < fewest {
        let cure = format!("give at least {fewest} different points, as [[x, y], ...]");
        return Err(entry.problem(key, format!("`{key}` has only {}", points.len()), cure));
    }
    points.iter().try_for_each(|&point| check(entry, key, point, table, OVERHANG))?;
    Ok(points)
}

fn on_table(entry: &mut Entry, key: &str, table: Size) -> Result<Point, Problem> {
    let point = entry.need(key)?;
    check(entry, key, point, table, 0.0).map(|()| point)
}

fn check(entry: &Entry, key: &str, point: Point, table: Size, margin: f64) -> Result<(), Problem> {
    if (-margin..=table.width + margin).contains(&point.x)
        && (-margin..=table.depth + margin).contains(&point.y)
    {
        return Ok(());
    }
    let cure = format!("keep x from 0 to {} and y from 0 to {}", table.width, table.depth);
    Err(entry.problem(key, format!("[{}, {}] is off the table", point.x, point.y), cure))
}
