//! Where the armies fought, what each unit lost, and who stood by.

use super::{Subject, bar, percent};
use crate::words::IDLE;
use linstock_core::Side;
use linstock_pack::{Blot, blotted_map, coat};
use maud::{Markup, html};

/// A command that is idle less often than this goes unmentioned.
const NOW_AND_THEN: f64 = 0.1;

pub fn maps(Subject { battle, about, findings, .. }: &Subject) -> Markup {
    let fighting: Vec<Blot> = findings.fighting.blots(findings.fighting.most(), None).collect();
    let most = findings.fallen[0].most().max(findings.fallen[1].most());
    let mut fallen: Vec<Blot> = Side::BOTH
        .into_iter()
        .flat_map(|side| findings.fallen[side.index()].blots(most, Some(side)))
        .collect();
    fallen.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    html! {
        h2 { "Where the fighting is" }
        figure {
            (blotted_map(*battle, about, &fighting))
            figcaption { "The larger the mark, the more volleys fell and melees were fought there. The armies are shown as they begin." }
        }
        h2 { "Where the losses fall" }
        figure {
            (blotted_map(*battle, about, &fallen))
            figcaption {
                "The larger the mark, the more strength was lost there by the "
                @for side in Side::BOTH {
                    @if side == Side::SECOND { " or the " }
                    span class={ "swatch " (coat(battle.scenario(), side)) } {} (findings.sides[side.index()])
                }
                "."
            }
        }
    }
}

pub fn idle(Subject { battle, findings, .. }: &Subject) -> Markup {
    let mut idle: Vec<_> = findings.commands.iter().filter(|command| command.idle >= NOW_AND_THEN).collect();
    idle.sort_by(|a, b| b.idle.total_cmp(&a.idle));
    html! {
        h2 { "Commands that sat idle" }
        @if idle.is_empty() {
            p { "None. Every command fired, came under fire or fought in at least nine battles of ten." }
        } @else {
            p { "The share of battles in which a command never fired, came under fire or fought. Its player may have a dull evening." }
            table {
                @for command in idle {
                    tr class=(coat(battle.scenario(), command.side)) {
                        th scope="row" { (command.name) " " small { (findings.sides[command.side.index()]) } }
                        td.wide { (bar(command.idle)) }
                        td.number.marked[command.idle > IDLE] { (percent(command.idle)) }
                    }
                }
            }
        }
    }
}

pub fn losses(Subject { battle, findings, .. }: &Subject) -> Markup {
    let army = |side: Side| {
        let units: Vec<_> = findings.units.iter().filter(|unit| unit.side == side).collect();
        html! {
            table class=(coat(battle.scenario(), side)) {
                thead { tr {
                    th { (findings.sides[side.index()]) } th.number colspan="2" { "Loss" } th.number { "All lost" } th.number { "Idle" }
                } }
                @for command in units.chunk_by(|a, b| a.command == b.command) {
                    tbody {
                        tr { th.command colspan="5" scope="rowgroup" { (command[0].command) } }
                        @for unit in command {
                            tr {
                                td { (unit.name) }
                                td.short { (bar(unit.lost)) }
                                td.number { (percent(unit.lost)) }
                                td.number.faint { (percent(unit.destroyed)) }
                                td.number.faint { (percent(unit.idle)) }
                            }
                        }
                    }
                }
            }
        }
    };
    html! {
        h2 { "Losses by unit" }
        p.faint {
            "The mean share of its strength; then the share of battles in which all of it was killed, taken or "
            "driven from the field, and in which it took no part."
        }
        .halves { (army(Side::FIRST)) (army(Side::SECOND)) }
    }
}
