//! An army by its commands, with each unit's ratings and its boxes to tick.

use crate::army::{Army, Piece};
use crate::map::Grid;
use crate::page::{boxes, capital, ems};
use crate::{Arm, Common};

use linstock_core::view::{Fact, Track};
use maud::{Markup, html};

/// The millimetres that ratings and losses have between them, and the most that one rating takes before it wraps.
const ROOM: f64 = 118.0;
const WIDEST: f64 = 21.0;
/// So many units at the end of a roster keep together, so that its last page is never a line or two.
const TAIL: usize = 7;

/// The ratings that most units have, as far as there is room to give each a column.
fn columns(army: &Army) -> Vec<&str> {
    let troops: Vec<&Piece> = army.pieces.iter().filter(|piece| piece.arm() != Arm::Leaders).collect();
    let facts = || troops.iter().flat_map(|piece| &piece.card.facts).filter(|fact| !fact.value.is_empty());
    let mut labels: Vec<&str> = Vec::new();
    for fact in facts() {
        if !labels.contains(&fact.label.as_str()) {
            labels.push(&fact.label);
        }
    }
    // The boxes show strength already, so it is the first to give way.
    labels.sort_by_key(|&label| label == "Strength");
    let strongest = troops.iter().map(|piece| piece.card.full_strength).max().unwrap_or(0);
    let mut room = ROOM - 4.0 * f64::from(strongest.clamp(3, 10));
    labels.retain(|&label| {
        let values: Vec<f64> =
            facts().filter(|fact| fact.label == label).map(|fact| 2.7 * ems(&fact.value)).collect();
        let widest = values.iter().copied().fold(0.0, f64::max);
        let width = widest.min(WIDEST).max(2.2 * ems(&label.to_uppercase())) + 2.2;
        let fits = values.len() * 2 >= troops.len() && widest <= 2.0 * WIDEST && width <= room;
        room -= if fits { width } else { 0.0 };
        fits
    });
    labels
}

/// About how many millimetres of the page it takes.
pub fn depth(army: &Army) -> f64 {
    let unit = |piece: &Piece| match piece.arm() {
        Arm::Leaders => 15.0,
        _ => 8.8 + 1.9 * piece.card.tracks.len() as f64,
    };
    14.0 + army.pieces.iter().map(unit).sum::<f64>()
}

pub fn roster(common: &Common, army: &Army) -> Markup {
    let (commands, columns) = (&common.scenario.commands, columns(army));
    let span = columns.len() + 3 + usize::from(common.has_map);
    let mut pieces: Vec<&Piece> = army.pieces.iter().collect();
    pieces.sort_by_key(|piece| piece.card.command);
    let order: Vec<usize> = (0..pieces.len()).collect();
    let heads = |nth: usize| nth == 0 || pieces[nth - 1].card.command != pieces[nth].card.command;
    // A page does not end just after a command's leader, nor among the last few units.
    let is_bound = |nth: usize| (heads(nth - 1) && !heads(nth)) || nth + TAIL > pieces.len();
    html! {
        h3 { "Roster" }
        table.roster {
            thead {
                tr {
                    th { "No." }
                    th { "Unit" }
                    @if common.has_map { th { "At" } }
                    @for column in &columns { th { (column) } }
                    th { "Losses" }
                }
            }
            @for group in order.chunk_by(|_, &next| is_bound(next)) {
                tbody {
                    @for &nth in group {
                        @let command = &commands[pieces[nth].card.command.index()];
                        @if heads(nth) {
                            tr.command {
                                th colspan=(span) {
                                    (command.name)
                                    @if let Some(over) = command.under {
                                        " " small { "under " (commands[over.index()].name) }
                                    }
                                }
                            }
                        }
                        (rows(common, pieces[nth], &columns))
                    }
                }
            }
        }
    }
}

/// A line of ratings, and under it whatever has no column.
fn rows(common: &Common, piece: &Piece, columns: &[&str]) -> Markup {
    let (card, measure, leader) = (&piece.card, common.options.measure, piece.arm() == Arm::Leaders);
    let in_column =
        |fact: &&Fact| !leader && !fact.value.is_empty() && columns.contains(&fact.label.as_str());
    let others: Vec<&Fact> = card.facts.iter().filter(|fact| !in_column(fact)).collect();
    let facts = html! {
        @for fact in &others {
            span.fact {
                @if fact.value.is_empty() { b { (fact.label) } }
                @else { (fact.label) " " b { (measure.said(&fact.value)) } }
            }
            " "
        }
    };
    // Its arrival and its hiding are flagged by its name instead, and its command is over it.
    let turn = piece.arrives.map(|turn| format!("turn {turn}"));
    let told = |part: &&str| {
        !["hidden", "in command"].contains(part)
            && !part.starts_with("leads ")
            && turn.as_ref().is_none_or(|turn| !part.ends_with(turn))
    };
    let summary = card.summary.split(" · ").filter(told).collect::<Vec<_>>().join(" · ");
    let second_line = !leader && (!others.is_empty() || !card.tracks.is_empty());
    let lines = 1 + usize::from(second_line);
    let at = piece.token.pose.at();
    html! {
        tr.unit.leader[leader] {
            td.number rowspan=(lines) { @if let Some(number) = card.number { (number) } }
            td.name rowspan=(lines) {
                b { (card.name) }
                @if let Some(turn) = &turn { " " span.flag { (turn) } }
                @if piece.token.hidden { " " span.flag { "hidden" } }
                " " small { (capital(&measure.said(&summary))) }
            }
            @if common.has_map {
                td.at rowspan=(lines) { b { (Grid::of(common).square(at)) } " " small { (measure.place(at)) } }
            }
            @if leader {
                td.more colspan=(columns.len() + 1) { (facts) (tracks(&card.tracks)) }
            } @else {
                @for column in columns {
                    td.rating {
                        @for fact in card.facts.iter().filter(in_column).filter(|fact| fact.label == *column) {
                            div { (measure.said(&fact.value)) }
                        }
                    }
                }
                td.losses { (boxes(card.full_strength, card.full_strength.saturating_sub(card.strength))) }
            }
        }
        @if second_line { tr { td.more colspan=(columns.len() + 1) { (facts) (tracks(&card.tracks)) } } }
    }
}

fn tracks(tracks: &[Track]) -> Markup {
    html! {
        @for group in tracks.chunk_by(|a, b| a.group == b.group) {
            span.tracks {
                em { (group[0].group) ":" }
                @for track in group.iter().filter(|track| track.limit > 0) {
                    " " span.track { (track.label) " " (boxes(track.limit, 0)) }
                }
            }
            " "
        }
    }
}
