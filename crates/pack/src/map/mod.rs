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
use linstock_core::terrain::{Figure, Terrain, Terrains};
use linstock_core::view::{Arrow, Token};
use linstock_core::{Inches, Point, Side};
use maud::{Markup, html};
use pen::{Lens, bounds, fine, path};

/// Room beside the table for the grid's letters and distances.
const MARGIN: f64 = 8.0;
/// The same above and below it, with the scale bar.
pub const FRAME_DEPTH: f64 = 17.0;
const WIDTH: f64 = PRINT_WIDTH - 2.0 * MARGIN;
/// With more pieces than this on a table wider than this, one map has no room for their numbers.
const CROWD: (usize, Inches) = (60, 80.0);
const MOST_DETAILS: f64 = 6.0;
/// In the key.
const SAMPLE: Point = Point::new(11.0, 6.0);

/// What a map shows besides the ground.
#[derive(Default)]
pub struct Sight<'a> {
    pub tokens: Vec<&'a Token>,
    pub late: Vec<&'a Piece>,
    pub zone: &'a [Point],
    pub arrows: &'a [Arrow],
}

pub fn is_crowded(common: &Common) -> bool {
    common.view.tokens.len() > CROWD.0 && common.scenario.table.width > CROWD.1
}

/// The whole table, no more than `most` millimetres deep.
pub fn overview(common: &Common, sight: &Sight, most: f64) -> Markup {
    let table = common.scenario.table;
    let lens = Lens::new(Point::default(), Point::new(table.width, table.depth), Point::new(WIDTH, most));
    html! {
        (plate(common, sight, lens, !is_crowded(common)))
        @if is_crowded(common) { p.caption { "Each side’s own pages have larger maps, with its units’ numbers." } }
    }
}

/// The ground round these places, in stretches from left to right that overlap a little.
pub fn details(common: &Common, sight: &Sight, places: impl Iterator<Item = Point>) -> Markup {
    const ROUND: Inches = 4.0;
    let (table, (low, high)) = (common.scenario.table, bounds(places));
    let on_table = |at: Point| Point::new(at.x.clamp(0.0, table.width), at.y.clamp(0.0, table.depth));
    let (low, high) = (on_table(low - Point::new(ROUND, ROUND)), on_table(high + Point::new(ROUND, ROUND)));
    let count = ((high.x - low.x) / (0.7 * CROWD.1)).ceil().clamp(1.0, MOST_DETAILS);
    let stretch = (high.x - low.x - ROUND) / count;
    html! {
        @for nth in 0..count as u8 {
            @let left = low.x + stretch * f64::from(nth);
            @let lens = Lens::new(Point::new(left, low.y), Point::new(left + stretch + ROUND, high.y), Point::new(WIDTH, 170.0));
            (plate(common, sight, lens, true))
        }
    }
}

fn plate(common: &Common, sight: &Sight, lens: Lens, numbered: bool) -> Markup {
    let plots: Vec<Plot> = common.scenario.terrain.iter().map(|feature| Plot::of(feature, lens)).collect();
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
                (plans) (stands) (stars) (lettering.written())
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
    7.0 * (samples.div_ceil(6) + 1) as f64 + 6.6 * common.scenario.objectives.len().div_ceil(2) as f64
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
