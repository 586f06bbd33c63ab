//! A side's own pages: its briefing, its map, its roster and its break points.

use crate::army::Army;
use crate::map::{self, Sight};

use crate::page::{HEADING_DEPTH, boxes, coat, heading, prose, prose_depth};
use crate::{Common, front, roster};
use linstock_core::view::Meter;
use maud::{Markup, html};

/// In millimetres.
const CAPTION_DEPTH: f64 = 12.0;

pub fn pages(common: &Common, army: &Army) -> Markup {
    let (listed, paper) = (&common.scenario.sides[army.side.index()], common.options.paper.depth());
    let arrivals: Vec<u16> = army.pieces.iter().filter_map(|piece| piece.arrives).collect();
    let tracks = html! { (front::turn_track(common, &arrivals)) (break_points(&army.meters)) };
    let tracks_depth = front::turns_depth(common) + meters_depth(&army.meters);
    let records = tracks_depth + roster::depth(army);
    let room = paper - HEADING_DEPTH - prose_depth(&listed.briefing) - map::FRAME_DEPTH - CAPTION_DEPTH;
    // All on one page; or all that is ticked on a second; or else the tracks under the map, if it can spare the room.
    let together = records < 0.8 * paper;
    let share = if together { records } else { tracks_depth };
    let least = map::least_depth(common).filter(|_| common.has_map);
    let most = least.map(|least| if room - share >= least { room - share } else { room.max(least) });
    // The roster may start a page only if the one before is sure to be well filled.
    let apart = least.is_some_and(|least| room >= least && (together || room - share >= least));
    html! {
        section id={ "side-" (army.side.index()) } class={ "sheet own " (coat(common.scenario, army.side)) } {
            (heading("Briefing and roster: not for the enemy", &listed.name))
            .prose { (prose(&common.options.measure.said(&listed.briefing))) }
            @if common.has_map { (own_map(common, army, most)) }

            @if together {
                .whole[apart] { (roster::roster(common, army)) .whole.tail { (tracks) } }
            } @else {
                (tracks)
                .whole[apart] { (roster::roster(common, army)) }
            }
        }
    }
}

/// One map so many millimetres deep, or else several of its own ground.
fn own_map(common: &Common, army: &Army, most: Option<f64>) -> Markup {
    let (late, present): (Vec<_>, Vec<_>) = army.pieces.iter().partition(|piece| piece.arrives.is_some());
    let sight = Sight {
        tokens: present.iter().map(|piece| &piece.token).chain(&army.foes).collect(),
        late,
        zone: &common.scenario.sides[army.side.index()].deployment,
        arrows: &army.arrows,
        blots: &[],
    };
    let places: Vec<_> = army.pieces.iter().map(|piece| piece.token.pose.at()).collect();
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
        @if let Some(most) = most {
            (map::overview(common, &sight, most))
        } @else {
            (map::details(common, &sight, &places))
        }
        p.caption {
            "The table as you know it. The roster gives each piece’s square, and its centre in "
            (common.options.measure.name()) " from the left edge and from the bottom."
            @for (_, note) in notes.iter().filter(|note| note.0) { " " (note) }
        }
    }
}

/// Break points that need no more boxes than this go two to a line.
fn are_short(meters: &[Meter]) -> bool {
    meters.iter().all(|meter| meter.limit <= 10)
}

/// About how many millimetres of the page the break points take.
fn meters_depth(meters: &[Meter]) -> f64 {
    let row = |meter: &Meter| {
        1.8 + 4.1 * f64::from(meter.limit.div_ceil(30).clamp(1, 3)).max((meter.label.len() / 28 + 1) as f64)
    };
    let group = |group: &[Meter]| {
        7.0 + group.iter().step_by(if are_short(group) { 2 } else { 1 }).map(row).sum::<f64>()
    };
    10.0 + meters.chunk_by(|a, b| a.group == b.group).map(group).sum::<f64>()
}

fn break_points(meters: &[Meter]) -> Markup {
    html! {
        @if !meters.is_empty() { h3 { "Break points" } }
        @for group in meters.chunk_by(|a, b| a.group == b.group) {
            h4 { (group[0].group) }
            ul.meters.short[are_short(group)] {
                @for meter in group {
                    li {
                        b { (meter.label) @if let Some(note) = &meter.note { " " small { "(" (note) ")" } } }
                        b.limit { (meter.limit) }
                        span { (boxes(meter.limit, meter.value)) }
                    }
                }
            }
        }
    }
}
