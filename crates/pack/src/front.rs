//! The pages that everybody reads first: the situation, the terms and the set-up map.

use crate::map::{self, Sight};

use crate::page::{HEADING_DEPTH, capital, coat, heading, prose, prose_depth};

use crate::{Common, stores};
use linstock_core::Side;
use linstock_core::text::counted;
use linstock_core::view::Remark;
use maud::{Markup, html};

/// How much of its room the front page takes when it is set close.
const CLOSE: f64 = 0.84;

/// `sides` are those whose own pages follow.
pub fn pages(common: &Common, sides: &[Side]) -> Markup {
    let Common { scenario, about, .. } = common;
    let names: Vec<&str> = sides.iter().map(|side| scenario.sides[side.index()].name.as_str()).collect();
    // A long story is set smaller, and what still runs over takes room from the map.
    let (paper, depth) = (common.options.paper.depth(), front_depth(common));
    let spill = if depth * CLOSE > paper { (depth * CLOSE) % paper } else { 0.0 };
    html! {
        section #front .sheet.close[depth > paper] {
            header.title {
                p.over { (about.title) }
                h1 { (scenario.title) }
                @if let Some(date) = &scenario.date { p.date { (date) } }
                @if !scenario.summary.is_empty() { p.summary { (scenario.summary) } }
            }
            (particulars(common))
            @if !scenario.briefing.is_empty() {
                h3 { "The situation" }
                .prose { (prose(&common.options.measure.said(&scenario.briefing))) }
            }
            (victory(common))
            (turn_track(common, &[]))
            (provenance(common))
            p.contents {
                b { "In this pack. " }
                "For everybody: this page, " @if common.has_map { "the set-up map, " }
                "and the quick reference. Then, to be handed to that side alone, "
                "the briefing, roster, figures and base labels of: "
                (names.join("; ")) "."
            }
            @if common.has_map { (set_up(common, spill)) } @else { (stores::terrain(common)) }
        }
    }
}

/// About how many millimetres the front page takes.
fn front_depth(common: &Common) -> f64 {
    let scenario = common.scenario;
    let title =
        14.8 * scenario.title.chars().count().div_ceil(26) as f64 + 0.9 * prose_depth(&scenario.summary);
    let terms: f64 = terms(common).map(|term| prose_depth(&term.text) - 1.9).sum();
    let asides = [&scenario.history, &scenario.notes, &Some(scenario.sources.join(" · "))]
        .map(|it| it.as_deref().map_or(0.0, prose_depth));
    128.0
        + title
        + prose_depth(&scenario.briefing)
        + terms
        + turns_depth(common)
        + 0.72 * asides.iter().sum::<f64>()
}

pub fn turns_depth(common: &Common) -> f64 {
    11.0 + 10.0 * f64::from(common.scenario.turns.div_ceil(16))
}

fn particulars(common: &Common) -> Markup {
    let (scenario, measure) = (common.scenario, common.options.measure);
    let (table, scale) = (scenario.table, &scenario.measure);
    let ground = measure.on_the_ground(scale);
    let scales: Vec<String> =
        ground.into_iter().chain(scale.scale.iter().map(|it| capital(&measure.said(it)))).collect();
    html! {
        dl.particulars {
            div {
                dt { "Sides" }
                @for side in Side::BOTH {
                    dd { span class={ "swatch " (coat(scenario, side)) } {} (scenario.sides[side.index()].name) }
                }
            }
            @if common.has_map {
                div { dt { "Table" } dd { (measure.rough(table.width)) " × " (measure.rough(table.depth)) } }
            }
            @if !scales.is_empty() { div { dt { "Scale" } @for scale in &scales { dd { (scale) } } } }
            div {
                dt { "Length" }
                dd { (counted(scenario.turns, "turn")) }
                @if let Some(side) = scenario.first { dd { "First move: " (scenario.sides[side.index()].name) } }
            }
        }
    }
}

/// The first remark on victory only says who is ahead.
fn terms<'a>(common: &'a Common) -> impl Iterator<Item = &'a Remark> {
    common.view.standing.remarks.iter().skip(1).chain(&common.view.conditions)
}

fn victory(common: &Common) -> Markup {
    html! {
        h3 { "Victory, and how things stand at the start" }
        ul.terms { @for term in terms(common) { li { (common.options.measure.said(&term.text)) } } }
    }
}

/// A box for each turn, with a mark on those that are `marked`.
pub fn turn_track(common: &Common, marked: &[u16]) -> Markup {
    html! {
        .whole {
            h3 { "Turn track" }
            ol.turns {
                @for turn in 1..=common.scenario.turns {
                    li { (turn) @if marked.contains(&turn) { small { "arrival" } } }
                }
            }
        }
    }
}

fn provenance(common: &Common) -> Markup {
    let scenario = common.scenario;
    html! {
        @if let Some(history) = &scenario.history { h3 { "What happened" } .aside { (prose(history)) } }
        @if scenario.notes.is_some() || !scenario.sources.is_empty() {
            h3 { "Notes and sources" }
            .aside {
                @if let Some(notes) = &scenario.notes { (prose(&common.options.measure.said(notes))) }
                @if !scenario.sources.is_empty() { p.sources { (scenario.sources.join(" · ")) } }
            }
        }
    }
}

/// `spill` is how far the front page runs onto this one.
fn set_up(common: &Common, spill: f64) -> Markup {
    let sight = Sight { tokens: common.view.tokens.iter().collect(), ..Sight::default() };
    let besides = HEADING_DEPTH + map::FRAME_DEPTH + map::key_depth(common) + stores::terrain_depth(common);
    let room = common.options.paper.depth() - spill - besides;
    html! {
        .whole #set-up {
            (heading("What both sides know", "The set-up"))
            (map::overview(common, &sight, room))
            (map::key(common))
        }
        (stores::terrain(common))
    }
}
