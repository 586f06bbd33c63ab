//! The pages that everybody reads first: the situation, the terms and the set-up map.

use crate::map::{self, Sight};
use crate::options::PRINT_DEPTH;
use crate::page::{HEADING_DEPTH, capital, coat, heading, prose};
use crate::yardstick::tenths;
use crate::{Common, PackMeasure, stores};
use linstock_core::Side;
use linstock_core::text::counted;
use maud::{Markup, html};

/// `sides` are those whose own pages follow.
pub fn pages(common: &Common, sides: &[Side]) -> Markup {
    let Common { scenario, about, .. } = common;
    let names: Vec<&str> = sides.iter().map(|side| scenario.sides[side.index()].name.as_str()).collect();
    html! {
        section #front .sheet {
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
                "and the quick reference. Then, to be handed to that side alone, the briefing, roster, figures and base labels of: "
                (names.join("; ")) "."
            }
            @if common.has_map { (set_up(common)) } @else { (stores::terrain(common)) }
        }
    }
}

fn particulars(common: &Common) -> Markup {
    let (scenario, measure) = (common.scenario, common.options.measure);
    let (table, scale) = (scenario.table, &scenario.measure);
    let one = if measure == PackMeasure::Cm { "1\u{a0}cm" } else { "1″" };
    let ground =
        |per_inch: f64, name: &str| format!("{one} is {} {name}", tenths(per_inch / measure.per_inch()));
    let own = scale.own.as_ref().map(|own| ground(own.per_inch, &own.name));
    let ground = own.or(scale.yards_per_inch.map(|yards| ground(yards, "yards")));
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

fn victory(common: &Common) -> Markup {
    // The first remark only says who is ahead.
    let terms = common.view.standing.remarks.iter().skip(1).chain(&common.view.conditions);
    html! {
        h3 { "Victory, and how things stand at the start" }
        ul.terms { @for term in terms { li { (common.options.measure.said(&term.text)) } } }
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

fn set_up(common: &Common) -> Markup {
    let sight = Sight { tokens: common.view.tokens.iter().collect(), ..Sight::default() };
    let room = PRINT_DEPTH
        - HEADING_DEPTH
        - map::FRAME_DEPTH
        - map::key_depth(common)
        - stores::terrain_depth(common);
    html! {
        .whole #set-up {
            (heading("What both sides know", "The set-up"))
            (map::overview(common, &sight, room.clamp(120.0, 190.0)))
            (map::key(common))
        }
        (stores::terrain(common))
    }
}
