//! The engraved map. Everything is drawn in millimetres of paper, with y running down the page.

mod grid;
mod ground;
mod lettering;
mod pen;
mod troops;

pub use grid::Grid;

use crate::army::Piece;
use crate::options::PRINT_WIDTH;
use crate::page::{capital, coat};
use crate::{Arm, Common};
use ground::Plot;
use lettering::Lettering;
use linstock_core::terrain::{Feature, Figure, Terrain, Terrains};
use linstock_core::view::{Arrow, Token};
use linstock_core::{Inches, Point, Side};
use maud::{Markup, html};
use pen::{Lens, bounds, fine, path};

/// Room beside the table for the grid's letters and distances.
const MARGIN: f64 = 8.0;
/// The same above and below it, with the scale bar.
pub const FRAME_DEPTH: f64 = 17.0;
const WIDTH: f64 = PRINT_WIDTH - 2.0 * MARGIN;
/// More pieces than this need at least so many millimetres to the inch for their numbers.
const CROWD: (usize, f64) = (60, 1.75);
/// The least and the most millimetres that a map of the whole table is given.
const DEPTHS: [f64; 2] = [112.0, 190.0];
/// The most table that a larger map shows, in inches, and how many of them may go along an army.
const DETAIL: Point = Point::new(60.0, 40.0);
const MOST_DETAILS: f64 = 5.0;
/// In the key.
const SAMPLE: Point = Point::new(11.0, 6.0);

/// What a map shows besides the ground.
#[derive(Default)]
pub struct Sight<'a> {
    pub tokens: Vec<&'a Token>,
    pub late: Vec<&'a Piece>,
    pub zone: &'a [Point],
    pub arrows: &'a [Arrow],
    pub blots: &'a [Blot],
}

/// How much of something happened at a place. The second side's is square, and any other is round.
pub struct Blot {
    pub at: Point,
    pub radius: Inches,
    pub side: Option<Side>,
}

fn whole_table(common: &Common, most: f64) -> Lens {
    let table = common.scenario.table;
    Lens::new(
        Point::default(),
        Point::new(table.width, table.depth),
        Point::new(WIDTH, most.clamp(DEPTHS[0], DEPTHS[1])),
    )
}

fn has_room_for_numbers(common: &Common, lens: Lens) -> bool {
    common.view.tokens.len() <= CROWD.0 || lens.scale >= CROWD.1
}

/// The least depth at which one map can number every piece, if any can.
pub fn least_depth(common: &Common) -> Option<f64> {
    let depths = [DEPTHS[0], common.scenario.table.depth * CROWD.1 + 0.1];
    depths.into_iter().find(|&depth| has_room_for_numbers(common, whole_table(common, depth)))
}

/// The whole table, in about `room` millimetres of depth.
pub fn overview(common: &Common, sight: &Sight, room: f64) -> Markup {
    let lens = whole_table(common, room);
    let numbered = has_room_for_numbers(common, lens);
    html! {
        (plate(common, sight, lens, numbered))
        @if !numbered { p.caption { "Each side’s own pages show its ground larger, with its units’ numbers." } }
    }
}

pub fn blotted(common: &Common, sight: &Sight) -> Markup {
    plate(common, sight, whole_table(common, DEPTHS[1]), false)
}

fn blot(common: &Common, blot: &Blot, lens: Lens) -> Markup {
    let (at, radius) = (lens.draw(blot.at), blot.radius * lens.scale);
    let class = format!("blot {}", blot.side.map_or(String::new(), |side| coat(common.scenario, side)));
    // A square of the same area.
    let half = radius * 0.886;
    html! {
        @if blot.side == Some(Side::SECOND) {
            rect class=(class) x=(fine(at.x - half)) y=(fine(at.y - half)) width=(fine(2.0 * half)) height=(fine(2.0 * half)) {}
        } @else {
            circle class=(class) cx=(fine(at.x)) cy=(fine(at.y)) r=(fine(radius)) {}
        }
    }
}

/// The ground round these places, in stretches that overlap a little.
pub fn details(common: &Common, sight: &Sight, places: &[Point]) -> Markup {
    const ROUND: Point = Point::new(4.0, 4.0);
    let (table, (low, high)) = (common.scenario.table, bounds(places.iter().copied()));
    let on_table = |at: Point| Point::new(at.x.clamp(0.0, table.width), at.y.clamp(0.0, table.depth));
    let (low, high) = (on_table(low - ROUND), on_table(high + ROUND));
    let span = high - low - ROUND;
    let [across, up] =
        [span.x / DETAIL.x, span.y / DETAIL.y].map(|count| count.ceil().clamp(1.0, MOST_DETAILS));
    let stretch = Point::new(span.x / across, span.y / up);
    let lens = |column: u8, row: u8| {
        let corner = low + Point::new(stretch.x * f64::from(column), stretch.y * f64::from(row));
        let lens = Lens::new(corner, corner + stretch + ROUND, Point::new(WIDTH, 90.0));
        // Any width that is left over shows more ground.
        let more = Point::new((WIDTH - lens.size().x) / lens.scale / 2.0, 0.0);
        let holds = places.iter().any(|&at| lens.shows(at));
        holds.then(|| Lens { low: on_table(lens.low - more), high: on_table(lens.high + more), ..lens })
    };
    let lenses =
        (0..up as u8).rev().flat_map(|row| (0..across as u8).filter_map(move |column| lens(column, row)));
    html! {
        @for lens in lenses { (plate(common, sight, lens, true)) }
    }
}

fn plate(common: &Common, sight: &Sight, lens: Lens, numbered: bool) -> Markup {
    let in_sight = |feature: &&Feature| {
        let (low, high) = bounds(feature.points.iter().copied());
        let gap =
            (lens.low.x - high.x).max(low.x - lens.high.x).max(lens.low.y - high.y).max(low.y - lens.high.y);
        gap <= feature.width
    };
    let plots: Vec<Plot> =
        common.scenario.terrain.iter().filter(in_sight).map(|feature| Plot::of(feature, lens)).collect();
    // Whatever matters most is lettered first, and so gets the best place.
    let mut lettering = Lettering::new(lens.size());
    let stands = troops::stands(common, sight, lens, &mut lettering);
    let stars = troops::objectives(common, lens, &mut lettering);
    let plans = troops::plans(sight, lens, &mut lettering);
    if numbered {
        troops::names(sight, lens, &mut lettering);
    }
    lettering.places(common, &plots, lens);

    let (width, depth) = (fine(lens.size().x), fine(lens.size().y));
    let (left, tall) = (fine((PRINT_WIDTH - width) / 2.0), fine(depth + FRAME_DEPTH));
    html! {
        svg.map width={ (PRINT_WIDTH) "mm" } height={ (tall) "mm" } role="img" aria-label="The table"
            viewBox=(format!("{} -6 {PRINT_WIDTH} {tall}", -left)) {
            svg width=(width) height=(depth) {
                rect.paper width=(width) height=(depth) {}
                (ground::draw(&plots, lens.size(), &|at| lettering.is_clear(at)))
                (Grid::of(common).lines(lens))
                @if !sight.zone.is_empty() { path.zone d=(path(sight.zone.iter().map(|&at| lens.draw(at)), true)) {} }
                (plans) g.armies { (stands) }
                @for one in sight.blots { (blot(common, one, lens)) }
                (stars) (lettering.written())
            }
            (Grid::of(common).frame(common, lens))
        }
    }
}

fn kinds(common: &Common) -> Terrains {
    common.scenario.terrain.iter().map(|feature| feature.kind).collect()
}

/// About how many millimetres of the page the key takes.
pub fn key_depth(common: &Common) -> f64 {
    let samples = kinds(common).iter().count() + 4;
    7.4 * (samples.div_ceil(6) + 2) as f64 + 6.6 * common.scenario.objectives.len().div_ceil(2) as f64
}

pub fn key(common: &Common) -> Markup {
    let (scenario, grid) = (common.scenario, Grid::of(common));
    let swatch = |drawing: Markup| {
        html! { svg.map width="11mm" height="6mm" viewBox="0 0 11 6" aria-hidden="true" { (drawing) } }
    };
    let shown = |arm| common.view.tokens.iter().any(|token| Arm::of(token.symbol) == arm);
    html! {
        ul.key.sides {
            @for side in Side::BOTH {
                li {
                    (swatch(html! { g class=(coat(scenario, side)) { (troops::sample(Arm::Foot, SAMPLE)) } }))
                    b { (scenario.sides[side.index()].name) }
                }
            }
            li { "A unit faces the way that its small point does." }
        }
        ul.key {
            @for arm in Arm::ALL.into_iter().filter(|&arm| shown(arm)) {
                li {
                    (swatch(html! { g class=(coat(scenario, Side::FIRST)) { (troops::sample(arm, SAMPLE)) } }))
                    (capital(arm.id()))
                }
            }
            @for kind in kinds(common).iter() {
                li { (swatch(ground::draw(&sample(kind), SAMPLE, &|_| true))) (capital(kind.words())) }
            }
        }
        ul.key.objectives {
            @for (nth, objective) in scenario.objectives.iter().enumerate() {
                li {
                    (swatch(troops::star(SAMPLE * 0.5, nth)))
                    span { "Objective: " b { (objective.name) } ", in " (grid.square(objective.at)) }
                }
            }
        }
    }
}

fn sample(kind: Terrain) -> Vec<Plot<'static>> {
    let plot = |kind: Terrain, points: &[(f64, f64)], width: f64| Plot {
        kind,
        name: None,
        points: points.iter().map(|&(x, y)| Point::new(x, y)).collect(),
        width,
    };
    match kind.figure() {
        Figure::Area if matches!(kind, Terrain::Hill | Terrain::Building | Terrain::Fort) => {
            vec![plot(kind, &[(3.0, 1.6), (8.0, 1.6), (8.8, 3.0), (8.0, 4.4), (3.0, 4.4), (2.2, 3.0)], 0.0)]
        }
        Figure::Area => vec![plot(kind, &[(0.3, 0.3), (10.7, 0.3), (10.7, 5.7), (0.3, 5.7)], 0.0)],
        Figure::Line => vec![plot(kind, &[(0.3, 3.4), (5.5, 2.8), (10.7, 3.2)], 2.4)],
        Figure::Crossing => {
            vec![plot(Terrain::Stream, &[(5.5, 0.0), (5.5, 6.0)], 2.4), plot(kind, &[(5.5, 3.0)], 2.4)]
        }
    }
}
