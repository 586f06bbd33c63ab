//! Terrain. Each kind has a mark of its own, so that none depends on colour.

use super::pen::{Lens, crossings, edges, fine, length, path, placed, slope, stations, wobble};
use linstock_core::Point;
use linstock_core::terrain::{Feature, Figure, Terrain};
use maud::{Markup, html};

/// Between one tree, tuft or house and the next.
const GAP: f64 = 3.3;
/// Marks along lines are spread out once there would be more than this.
const MOST_MARKS: f64 = 20_000.0;
const WATERS: [Terrain; 3] = [Terrain::Stream, Terrain::MarshyStream, Terrain::River];

/// A feature, on paper.
pub struct Plot<'a> {
    pub kind: Terrain,
    pub name: Option<&'a str>,
    pub points: Vec<Point>,
    pub width: f64,
}

impl Plot<'_> {
    pub fn of(feature: &Feature, lens: Lens) -> Plot<'_> {
        Plot {
            kind: feature.kind,
            name: feature.name.as_deref(),
            points: feature.points.iter().map(|&at| lens.draw(at)).collect(),
            width: feature.width * lens.scale,
        }
    }

    pub fn is_area(&self) -> bool {
        self.kind.figure() == Figure::Area
    }

    fn line(&self) -> String {
        path(self.points.iter().copied(), self.is_area())
    }

    /// How wide it is drawn: a stream's width is its banks and bed, and a river's is all water.
    fn gauge(&self) -> f64 {
        match self.kind {
            Terrain::River => self.width.max(1.6),
            Terrain::Road => (self.width * 0.55).max(0.9),
            _ => (self.width * 0.35).max(0.6),
        }
    }
}

/// Nothing grows but where the paper is `clear`, so that stands and names stay legible.
pub fn draw(plots: &[Plot], size: Point, clear: &dyn Fn(Point) -> bool) -> Markup {
    let of = |kinds: &'static [Terrain]| plots.iter().filter(move |plot| kinds.contains(&plot.kind));
    let ink: f64 = plots.iter().map(|plot| length(&plot.points, plot.is_area())).sum();
    let step = |usual: f64| usual.max(ink / MOST_MARKS);
    // Coat by coat, the junctions of roads and streams come out clean.
    let coat = |kinds: &'static [Terrain], class: &str, extra: f64| {
        html! {
            g class={ "way " (class) } {
                @for plot in of(kinds) { path d=(plot.line()) stroke-width=(fine(plot.gauge() + extra)) {} }
            }
        }
    };
    let washed = |plot: &&Plot| plot.is_area() && !matches!(plot.kind, Terrain::Hill | Terrain::Building);
    html! {
        @for plot in of(&[Terrain::Hill]) { path.hill d=(plot.line()) {} }
        @for plot in plots.iter().filter(washed) { path class={ "wash " (plot.kind.id()) } d=(plot.line()) {} }
        @for (symbol, at) in growth(plots, size).into_iter().filter(|it| clear(it.1)) { (sprig(symbol, at)) }
        @for plot in of(&[Terrain::Hill]) { path.hachures d=(hachures(plot, size, step(0.75))) {} }
        (coat(&WATERS, "shore", 0.36)) (coat(&WATERS, "water", 0.0))
        (coat(&[Terrain::Road], "kerb", 0.36)) (coat(&[Terrain::Road], "metal", 0.0))
        @for plot in plots {
            @match plot.kind {
                Terrain::Ford | Terrain::Bridge => { (crossing(plot, of(&WATERS))) }
                Terrain::Building => { path.building d=(plot.line()) {} }
                Terrain::TreeLine | Terrain::MarshyStream => {
                    @for (nth, (at, along)) in stations(&plot.points, false, step(2.4)).into_iter().enumerate() {
                        @if plot.kind == Terrain::TreeLine {
                            (sprig("tree", at))
                        } @else {
                            (sprig("tuft", at + along.right() * if nth % 2 == 0 { 2.0 } else { -1.8 }))
                        }
                    }
                }
                Terrain::HastyWorks => { path.rails d=(zigzag(plot, step(1.1))) {} }
                Terrain::Hedge | Terrain::Fence | Terrain::Wall | Terrain::Works | Terrain::Fort => {
                    @let line = plot.line();
                    g class={ "way " (plot.kind.id()) } { path d=(line) {} path d=(line) {} }
                }
                _ => {}
            }
        }
    }
}

fn sprig(symbol: &str, at: Point) -> Markup {
    html! { use href={ "#" (symbol) } x=(fine(at.x)) y=(fine(at.y)) {} }
}

/// Strokes that taper down the slope from the contour. One that runs along the table's edge falls nowhere.
fn hachures(hill: &Plot, size: Point, step: f64) -> String {
    let area: f64 = edges(&hill.points, true).map(|(a, b)| a.cross(b)).sum::<f64>() / 2.0;
    let fall = (area.abs().sqrt() / 10.0).clamp(1.1, 2.0);
    let on_paper = |at: &Point| at.x > 0.4 && at.y > 0.4 && at.x < size.x - 0.4 && at.y < size.y - 0.4;
    let marks = stations(&hill.points, true, step);
    let stroke = |(nth, &(at, _)): (usize, &(Point, Point))| {
        // Its neighbours' directions fan the strokes round a corner.
        let near = (0..5).map(|ahead| marks[(nth + ahead + 2 * marks.len() - 2) % marks.len()]);
        let along =
            near.filter(|mark| on_paper(&mark.0)).fold(Point::default(), |sum, mark| sum + mark.1).unit();
        let down = along.right() * (area.signum() * fall * (1.0 + 0.4 * wobble(nth, 0)));
        path([at + along * 0.15, at + down, at - along * 0.15], true)
    };
    marks.iter().enumerate().filter(|(_, mark)| on_paper(&mark.0)).map(stroke).collect()
}

fn zigzag(plot: &Plot, step: f64) -> String {
    let turns = stations(&plot.points, false, step).into_iter().enumerate();
    path(turns.map(|(nth, (at, along))| at + along.right() * if nth % 2 == 0 { 0.5 } else { -0.5 }), false)
}

/// One mark at most in each cell of the paper, from the last feature that covers it.
fn growth(plots: &[Plot], size: Point) -> Vec<(&'static str, Point)> {
    let pitch = GAP * 0.8;
    let (columns, rows) = ((size.x / GAP) as usize + 1, (size.y / pitch) as usize + 1);
    let mut sprigs = Vec::new();
    for row in 0..rows {
        let (y, first) = ((row as f64 + 0.6) * pitch, GAP * if row % 2 == 0 { 0.55 } else { 1.05 });
        let mut kinds = vec![None; columns];
        for plot in plots.iter().filter(|plot| plot.is_area() && plot.kind != Terrain::Hill) {
            for span in crossings(&plot.points, y).chunks_exact(2) {
                let [from, to] =
                    [span[0] + 0.7, span[1] - 0.7].map(|x| ((x - first) / GAP).ceil().max(0.0) as usize);
                kinds.iter_mut().take(to).skip(from).for_each(|kind| *kind = Some(plot.kind));
            }
        }
        for (column, kind) in kinds.into_iter().enumerate() {
            let Some((symbol, stray)) = kind.and_then(|kind| planting(kind, wobble(row, column + 500)))
            else {
                continue;
            };
            let astray = Point::new(wobble(column, row), wobble(row + 300, column)) * stray;
            sprigs.push((symbol, Point::new(first + column as f64 * GAP, y) + astray));
        }
    }
    // Where woods cover most of the table they are thinned, or they would hide the lie of the land.
    let is_tree = |symbol: &str| symbol == "tree" || symbol == "pine";
    if sprigs.iter().filter(|it| is_tree(it.0)).count() * 3 > columns * rows {
        sprigs.retain(|&(symbol, at)| !is_tree(symbol) || wobble(at.x as usize, at.y as usize) < -0.2);
    }
    sprigs
}

/// What grows on a kind of ground, and how far it strays from its rows.
fn planting(kind: Terrain, luck: f64) -> Option<(&'static str, f64)> {
    Some(match kind {
        Terrain::Woods if luck < 0.2 => ("tree", 1.2),
        Terrain::Forest => (if luck < 0.1 { "pine" } else { "tree" }, 1.0),
        Terrain::Orchard => ("fruit", 0.0),
        Terrain::Crops => ("furrow", 0.0),
        Terrain::Marsh if luck < 0.25 => ("tuft", 1.0),
        Terrain::Swamp => (if luck < 0.0 { "tuft" } else { "ripple" }, 0.8),
        Terrain::Broken if luck < 0.25 => ("scrub", 1.4),
        Terrain::Boulders => ("boulder", 1.2),
        Terrain::Steep => ("scarp", 0.4),
        Terrain::Village if luck < 0.3 => ("house", 0.7),
        Terrain::Town => ("block", 0.0),
        _ => return None,
    })
}

/// A ford or a bridge, square to the nearest water.
fn crossing<'a>(plot: &Plot, waters: impl Iterator<Item = &'a Plot<'a>>) -> Markup {
    let at = plot.points.first().copied().unwrap_or_default();
    let reaches = waters.flat_map(|water| edges(&water.points, false).map(move |(a, b)| (water, a, b)));
    let gap = |&(_, a, b): &(&Plot, Point, Point)| at.distance(at.nearest_on(a, b));
    let nearest = reaches.min_by(|a, b| gap(a).total_cmp(&gap(b)));
    let (turn, water) = nearest.map_or((0.0, 1.0), |(water, a, b)| (slope((b - a).right()), water.gauge()));
    let (end, side) = (fine(water / 2.0 + 1.0), fine((plot.width / 2.0).clamp(0.9, 4.0)));
    let parapet = |y: f64| {
        let splay = y + 0.6 * y.signum();
        path(
            [(-end - 0.6, splay), (-end, y), (end, y), (end + 0.6, splay)].map(|(x, y)| Point::new(x, y)),
            false,
        )
    };
    html! {
        g transform=(placed(at, turn)) {
            rect.deck x=(-end) y=(-side) width=(2.0 * end) height=(2.0 * side) {}
            @if plot.kind == Terrain::Bridge {
                path.rails d={ (parapet(side)) (parapet(-side)) } {}
            } @else {
                path.stones d=(format!("M{0} {side}H{end}M{0} 0H{end}M{0} {1}H{end}", -end, -side)) {}
            }
        }
    }
}
