//! A side's own pages: its briefing, its map, its roster and its break points.

use crate::army::Army;
use crate::map::{self, Sight};
use crate::options::PRINT_DEPTH;
use crate::page::{HEADING_DEPTH, boxes, coat, heading, prose, prose_depth};
use crate::{Common, front, roster};
use linstock_core::view::Meter;
use maud::{Markup, html};

/// A map is not shrunk below this many millimetres to save a page.
const LEAST_MAP: f64 = 112.0;
const CAPTION_DEPTH: f64 = 12.0;

pub fn pages(common: &Common, army: &Army) -> Markup {
    let listed = &common.scenario.sides[army.side.index()];
    let arrivals: Vec<u16> = army.pieces.iter().filter_map(|piece| piece.arrives).collect();
    let tracks = 11.0 + 10.0 * f64::from(common.scenario.turns.div_ceil(16)) + meters_depth(&army.meters);
    let room = PRINT_DEPTH
        - HEADING_DEPTH
        - prose_depth(&listed.briefing)
        - map::FRAME_DEPTH
        - CAPTION_DEPTH
        - tracks;
    // A small army goes on the one page. Any other has its roster start the next, if the first is sure to be full.
    let beside_roster = room - roster::depth(army);
    let most = if beside_roster >= LEAST_MAP { beside_roster } else { room.max(LEAST_MAP) };
    let apart = common.has_map && room >= LEAST_MAP && !map::is_crowded(common);
    html! {
        section id={ "side-" (army.side.index()) } class={ "sheet own " (coat(common.scenario, army.side)) } {
            (heading("Briefing and roster: not for the enemy", &listed.name))
            .prose { (prose(&common.options.measure.said(&listed.briefing))) }
            @if common.has_map { (own_map(common, army, most)) }
            (front::turn_track(common, &arrivals))
            (break_points(&army.meters))
            .whole[apart] { (roster::roster(common, army)) }
        }
    }
}

fn own_map(common: &Common, army: &Army, most: f64) -> Markup {
    let (late, present): (Vec<_>, Vec<_>) = army.pieces.iter().partition(|piece| piece.arrives.is_some());
    let sight = Sight {
        tokens: present.iter().map(|piece| &piece.token).chain(&army.foes).collect(),
        late,
        zone: &common.scenario.sides[army.side.index()].deployment,
        arrows: &army.arrows,
    };
    let notes = [
        (
            sight.tokens.iter().any(|token| token.hidden),
            "A dotted ring marks your hidden troops: keep them off the table.",
        ),
        (!sight.late.is_empty(), "A broad arrow marks where late troops come on."),
        (!sight.zone.is_empty(), "If you play with free deployment, set up within the dashed line."),
        (!sight.arrows.is_empty(), "A thin arrow runs from a general to the goal of his order."),
    ];
    html! {
        @if map::is_crowded(common) {
            (map::details(common, &sight, army.pieces.iter().map(|piece| piece.token.pose.at())))
        } @else {
            (map::overview(common, &sight, most))
        }
        p.caption {
            "The table as you know it. The roster gives each piece’s square, and its centre in "
            (common.options.measure.name()) " from the left edge and from the bottom."
            @for (_, note) in notes.iter().filter(|note| note.0) { " " (note) }
        }
    }
}

/// About how many millimetres of the page the break points take.
fn meters_depth(meters: &[Meter]) -> f64 {
    let rows = meters.iter().map(|meter| 1.8 + 4.1 * f64::from(meter.limit.div_ceil(25).clamp(1, 4)));
    10.0 + 7.0 * meters.chunk_by(|a, b| a.group == b.group).count() as f64 + rows.sum::<f64>()
}

fn break_points(meters: &[Meter]) -> Markup {
    html! {
        @if !meters.is_empty() { h3 { "Break points" } }
        @for group in meters.chunk_by(|a, b| a.group == b.group) {
            h4 { (group[0].group) }
            table.meters {
                @for meter in group {
                    tr {
                        th { (meter.label) @if let Some(note) = &meter.note { " " small { "(" (note) ")" } } }
                        td.limit { (meter.limit) }
                        td { (boxes(meter.limit, meter.value)) }
                    }
                }
            }
        }
    }
}
