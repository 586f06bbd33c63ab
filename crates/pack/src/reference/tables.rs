//! The sheet's tables: a rule's own charts, and the moves and ranges of the troops in this battle.

use crate::Common;
use crate::army::kind;
use crate::page::{capital, runs};
use linstock_core::chart::{cell, is_chart};
use linstock_core::rulebook::RuleView;
use linstock_core::terrain::Terrain;
use linstock_core::view::{Fact, Presence, UnitCard};
use maud::{Markup, html};
use toml::{Table, Value};

/// A chart is no wider than this, and is turned on its side if it would be.
const MOST_COLUMNS: usize = 5;

/// An army with more kinds of troops than this is better looked up in its roster.
const MOST_REACHES: usize = 14;

/// Distances as the cards give them, at this battle's scale. Troops that are hidden or late are left out.
pub fn reaches(common: &Common) -> Markup {
    let mut rows: Vec<(Vec<&Fact>, Vec<&UnitCard>)> = Vec::new();
    let troops =
        common.view.units.iter().filter(|card| card.presence == Presence::Present && card.number.is_some());
    for card in troops {
        let distances: Vec<&Fact> =
            card.facts.iter().filter(|fact| fact.value.contains('″') && fact.label != "Frontage").collect();
        let alike = |known: &[&Fact]| {
            known
                .iter()
                .map(|it| (&it.label, &it.value))
                .eq(distances.iter().map(|it| (&it.label, &it.value)))
        };
        match rows.iter_mut().find(|(known, _)| alike(known)) {
            Some((_, cards)) => cards.push(card),
            None if distances.is_empty() => {}
            None => rows.push((distances, vec![card])),
        }
    }
    html! {
        @if (1..=MOST_REACHES).contains(&rows.len()) {
            h3 { "Moves and ranges in this battle" }
            table.reaches {
                @for (distances, cards) in &rows {
                    tr {
                        th { (who(cards)) }
                        td {
                            @for fact in distances {
                                span.fact { (fact.label) " " b { (common.options.measure.said(&fact.value)) } } " "
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Their kind, and their numbers if those are brief: two batteries of a kind may have different guns.
fn who(cards: &[&UnitCard]) -> String {
    let mut kinds: Vec<&str> = cards.iter().map(|card| kind(card)).collect();
    kinds.sort_unstable();
    kinds.dedup();
    let numbers = runs(cards.iter().filter_map(|card| card.number).collect());
    let kinds =
        capital(&if kinds.len() > 2 { format!("{} and the like", kind(cards[0])) } else { kinds.join(", ") });
    if numbers.chars().count() > 16 { kinds } else { format!("{kinds} ({numbers})") }
}

/// The tables of a rule that its text does not spell out, with changed entries marked. Ground that is not on
/// this table is left out.
pub fn charts(common: &Common, rule: &RuleView, usual: &RuleView) -> Markup {
    let charted = |values: &Table| -> Table {
        let unquoted = |(key, _): &(&String, &Value)| is_chart(&usual.values[key.as_str()], &usual.text);
        values.iter().filter(unquoted).map(|(key, value)| (key.clone(), value.clone())).collect()
    };
    // A rule with one table of tables is that table.
    let unwrapped = |tables: Table| match tables.values().next() {
        Some(Value::Table(only)) if tables.len() == 1 && only.values().all(Value::is_table) => only.clone(),
        _ => tables,
    };
    let [now, before] = [rule, usual].map(|rule| unwrapped(charted(&rule.values)));
    let outer: Vec<&str> = now.keys().map(String::as_str).collect();
    let mut inner: Vec<&str> = Vec::new();
    for key in now.values().filter_map(Value::as_table).flat_map(Table::keys) {
        if !inner.contains(&key.as_str()) {
            inner.push(key);
        }
    }
    let turned = inner.len() > MOST_COLUMNS;
    let (rows, columns) = if turned { (&inner, &outer) } else { (&outer, &inner) };
    let entry = |table: &Table, row: &str, column: &str| {
        let (outer, inner) = if turned { (column, row) } else { (row, column) };
        table.get(outer).and_then(|it| it.get(inner)).map(cell).unwrap_or_default()
    };
    let title =
        |key: &str| capital(&key.replace("-pdr", "\u{2011}pdr").replace('-', " ").replace('\u{2011}', "-"));
    let blank = |row: &str| {
        [&now, &before].iter().all(|it| columns.iter().all(|column| entry(it, row, column).is_empty()))
    };
    let terrain = &common.scenario.terrain;
    let absent = |row: &str| {
        let unchanged = columns.iter().all(|column| entry(&now, row, column) == entry(&before, row, column));
        let kind = Terrain::ALL.into_iter().find(|kind| kind.id() == row);
        common.has_map
            && unchanged
            && kind.is_some_and(|kind| terrain.iter().all(|feature| feature.kind != kind))
    };
    let rows: Vec<&str> = rows.iter().copied().filter(|row| !blank(row) && !absent(row)).collect();
    html! {
        @if !rows.is_empty() {
            table.chart {
                @if columns.len() > 1 { tr { td {} @for column in columns { th { (title(column)) } } } }
                @for row in rows {
                    tr {
                        th { (title(row)) }
                        @for column in columns {
                            @let words = entry(&now, row, column);
                            td.changed[words != entry(&before, row, column)] {
                                @if words.is_empty() { "–" } @else { (words) }
                            }
                        }
                    }
                }
            }
        }
    }
}
