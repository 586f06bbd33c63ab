//! What to bring: the terrain, and each side's figures.

use crate::army::{Army, Piece, kind};
use crate::map::Grid;
use crate::page::capital;
use crate::{Arm, Common};
use linstock_core::terrain::{Feature, Figure, Terrain};
use linstock_core::{Inches, Point};
use maud::{Markup, html};
use std::collections::BTreeMap;

/// Each kind of terrain, with the size and place of every piece of it.
fn pieces(common: &Common) -> BTreeMap<Terrain, Vec<String>> {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for feature in &common.scenario.terrain {
        let size = common.has_map.then(|| size(common, feature)).flatten();
        let words: Vec<String> = feature.name.iter().cloned().chain(size).collect();
        kinds.entry(feature.kind).or_default().push(words.join(", "));
    }
    kinds
}

/// Of the part that is on the table.
fn size(common: &Common, feature: &Feature) -> Option<String> {
    let (table, measure, grid) = (common.scenario.table, common.options.measure, Grid::of(common));
    let on_table = |at: &Point| Point::new(at.x.clamp(0.0, table.width), at.y.clamp(0.0, table.depth));
    let points: Vec<Point> = feature.points.iter().map(on_table).collect();
    let (first, last) = (*points.first()?, *points.last()?);
    Some(match feature.figure {
        Figure::Area => {
            let low = points.iter().fold(first, |low, at| Point::new(low.x.min(at.x), low.y.min(at.y)));
            let high = points.iter().fold(first, |high, at| Point::new(high.x.max(at.x), high.y.max(at.y)));
            let [width, depth] = [high.x - low.x, high.y - low.y].map(|side| measure.rough(side));
            format!("{width}\u{a0}×\u{a0}{depth} ({})", grid.square((low + high) * 0.5))
        }
        Figure::Line => {
            let length: Inches = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
            let mut ends = vec![grid.square(first), grid.square(last)];
            ends.dedup();
            format!("{} ({})", measure.rough(length), ends.join("–"))
        }
        Figure::Crossing => format!("in {}", grid.square(first)),
    })
}

/// About how many millimetres of the page the list takes.
pub fn terrain_depth(common: &Common) -> f64 {
    let lines =
        pieces(common).into_values().map(|all| 4.0 * (all.join("; ").chars().count() / 95) as f64 + 5.2);
    lines.sum::<f64>() + 11.0
}

pub fn terrain(common: &Common) -> Markup {
    let kinds = pieces(common);
    html! {
        @if !kinds.is_empty() {
            h3 { "Terrain needed" }
            table.stores.whole #terrain {
                @for (kind, all) in &kinds {
                    tr {
                        th { (capital(kind.words())) }
                        td.count { (all.len()) }
                        td { (all.iter().filter(|it| !it.is_empty()).cloned().collect::<Vec<_>>().join("; ")) }
                    }
                }
            }
        }
    }
}

pub fn figures(common: &Common, army: &Army) -> Markup {
    let mut lots = BTreeMap::<(Arm, String), Vec<&Piece>>::new();
    for piece in &army.pieces {
        let size = piece.base(common.options).words(common.options.measure);
        lots.entry((piece.arm(), size)).or_default().push(piece);
    }
    let bases = |pieces: &[&Piece]| pieces.iter().map(|piece| piece.token.stands.len()).sum::<usize>();
    let counts_figures = army.pieces.iter().any(Piece::counts_figures);
    let figures = |pieces: &[&Piece]| {
        pieces.iter().map(|piece| u32::from(piece.card.full_strength.max(1))).sum::<u32>()
    };
    let all: Vec<&Piece> = army.pieces.iter().collect();
    let counts = |pieces: &[&Piece]| {
        html! {
            td.count { (pieces.len()) }
            td.count { (bases(pieces)) }
            @if counts_figures { td.count { (figures(pieces)) } }
        }
    };
    html! {
        h3 { "Figures needed" }
        table.stores.figures {
            thead {
                tr {
                    th { "Arm" } th.count { "Units" } th.count { "Bases" }
                    @if counts_figures { th.count { "Figures" } }
                    th { "Base" } th { "Which are" }
                }
            }
            @for ((arm, size), pieces) in &lots {
                tr { th { (capital(arm.id())) } (counts(pieces)) td.size { (size) } td { (kinds(pieces)) } }
            }
            tr.total { th { "In all" } (counts(&all)) td colspan="2" {} }
        }
    }
}

/// "fast infantry ×4; slow infantry ×2".
fn kinds(pieces: &[&Piece]) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    pieces.iter().for_each(|piece| *counts.entry(kind(&piece.card)).or_default() += 1);
    counts.iter().map(|(kind, count)| format!("{kind}\u{a0}×{count}")).collect::<Vec<_>>().join("; ")
}
