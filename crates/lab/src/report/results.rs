//! Who won, how long it took, and what really happened.

use super::{Subject, percent};
use crate::words::{self, Measure};
use crate::{Estimate, Fought};
use linstock_core::Side;
use linstock_pack::{coat, prose};
use maud::{Markup, html};

/// With more turns than this, only every fifth is numbered.
const NUMBERED: u16 = 20;

pub fn wins(Subject { battle, findings, .. }: &Subject) -> Markup {
    let row = |class: String, name: &str, count: u64, rate: Estimate| {
        let whisker = format!("left:{:.1}%;width:{:.1}%", rate.low * 100.0, (rate.high - rate.low) * 100.0);
        html! {
            tr class=(class) {
                th scope="row" { (name) }
                td.number { (count) }
                td.number { b { (Measure::Share.value(rate.value)) } }
                td.wide { span.bar.tall aria-hidden="true" {
                    i style=(format!("width:{:.1}%", rate.value * 100.0)) {} u style=(whisker) {}
                } }
                td.number.faint { (Measure::Share.interval(rate)) }
            }
        }
    };
    html! {
        h2 { "Who wins" }
        table {
            thead { tr { th { "Side" } th.number { "Wins" } th.number { "Share" } td.wide {} th.number { "95% interval" } } }
            @for side in Side::BOTH {
                @let nth = side.index();
                (row(coat(battle.scenario(), side), &findings.sides[nth], findings.wins[nth], findings.win_rates[nth]))
            }
            (row(String::new(), "Drawn", findings.draws, findings.draw_rate))
        }
    }
}

pub fn history(Subject { battle, findings, .. }: &Subject) -> Markup {
    let (told, real) = (&battle.scenario().history, findings.history);
    html! {
        h2 { @if real.is_some() { "Losses, beside history" } @else { "Losses" } }
        @if let Some(sentence) = words::history(findings) { p { (sentence) } }
        table {
            thead { tr {
                th { "Side" } th.number { "Mean loss" } th.number { "95% interval" }
                @if real.is_some() { th.number { "Really lost" } }
            } }
            @for side in 0..2 {
                tr {
                    th scope="row" { (findings.sides[side]) }
                    td.number { b { (Measure::Share.value(findings.losses[side].value)) } }
                    td.number.faint { (Measure::Share.interval(findings.losses[side])) }
                    @if let Some(real) = real { td.number { (real.losses[side].map_or("not known".to_owned(), percent)) } }
                }
            }
        }
        @if real.is_some() {
            p.faint { "A game counts troops who have fled or will fight no more, as well as the dead, wounded and taken." }
        }
        @if let Some(told) = told { blockquote { (prose(told)) } }
    }
}

pub fn lengths(Subject { battle, findings, .. }: &Subject) -> Markup {
    let last = findings.lengths.keys().copied().fold(battle.scenario().turns, u16::max);
    let count = |turn| findings.lengths.get(&turn).copied().unwrap_or(0);
    let (most, share) =
        ((1..=last).map(count).max().unwrap_or(1), |turn| count(turn) as f64 / findings.games as f64);
    html! {
        h2 { "How long it lasts" }
        p {
            (Measure::Turns.value(findings.turns.value)) " turns on average. "
            @if count(last) == 0 { "No battle" } @else { (percent(share(last))) " of battles" }
            " went on to the last turn, the limit being " (last) "."
        }
        ol.columns aria-label="Battles that ended in each turn" {
            @for turn in 1..=last {
                li title=(format!("Turn {turn}: {}", words::battles(count(turn)))) {
                    @if count(turn) > 0 && last <= NUMBERED { small { (count(turn)) } }
                    i style=(format!("height:{:.1}em", 6.0 * count(turn) as f64 / most.max(1) as f64)) {}
                    span { @if last <= NUMBERED || turn % 5 == 0 { (turn) } }
                }
            }
        }
    }
}

pub fn replays(Subject { findings, files, .. }: &Subject) -> Markup {
    let [first, second] = findings.generals.map(|general| general.id());
    html! {
        section.replays {
            h2 { "Battles to look at" }
            p.faint {
                "Each command tells one battle again. Add " code { "--save battle.json" }
                " and open that file on Linstock’s start page to watch it. The CSV has the seed of every battle."
            }
            dl {
                @for (why, Fought { game, seed, .. }) in findings.notable() {
                    dt { (why) ": battle " (game) }
                    dd { code { "linstock battle " (files) " --generals " (first) "," (second) " --seed " (seed) } }
                }
            }
        }
    }
}
