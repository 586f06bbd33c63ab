//! A variant beside its baseline.

use super::Subject;
use super::rules::{named, times, times_a_battle};
use crate::Difference;
use crate::words::{battles, changes, measures};
use linstock_core::rulebook::RuleView;
use maud::{Markup, html};

pub fn sections(baseline: &Subject, variant: &Subject, difference: &Difference) -> Markup {
    let rows =
        measures(baseline.findings).into_iter().zip(measures(variant.findings)).zip(changes(difference));
    html! {
        h2 { "The difference" }
        table.difference {
            thead { tr {
                td {} th.number { "Without" } th.number { "With" } th { "Change (95% interval)" }
            } }
            @for (((name, measure, without), (_, _, with)), change) in rows {
                tr {
                    th scope="row" { (name) }
                    td.number { (measure.value(without.value)) }
                    td.number { (measure.value(with.value)) }
                    td.marked[change.clear] {
                        (measure.change(change)) " "
                        small { @if change.clear { "clear" } @else { "no clear difference" } }
                    }
                }
            }
        }
        p.faint {
            "Of " (battles(baseline.findings.games)) ", " (difference.overturned) " had another result and "
            (difference.identical) " ended exactly alike. A difference is clear if its interval leaves out zero, "
            "which one in twenty will do by chance. Four times the battles would halve each interval."
        }
        (what_changed(baseline, variant))
    }
}

fn what_changed(baseline: &Subject, variant: &Subject) -> Markup {
    let same_game = baseline.about.id == variant.about.id;
    let mut rules = variant.battle.rules().rules();
    rules.retain(|rule| {
        let was = baseline.battle.rules().rule(&rule.id);
        same_game && was.is_none_or(|was| (&was.values, was.on) != (&rule.values, rule.on))
    });
    let unused = rules.iter().any(|rule| times(baseline, rule) + times(variant, rule) == 0);
    let other_scenario = baseline.source != variant.source;
    html! {
        h2 { "What was changed" }
        @if other_scenario { p { "The scenario. The changed one is “" (variant.findings.title) "”, for " (variant.about.title) "." } }
        @if !rules.is_empty() {
            table {
                thead { tr { th { "Rule" } th.number { "Times a battle, without" } th.number { "With" } } }
                @for rule in &rules {
                    tr {
                        td {
                            (named(rule))
                            @for change in changed_values(baseline, rule) { p { code { (change) } } }
                            @if rule.on != Some(false) { p.faint { (rule.text) } }
                        }
                        td.number { (times_a_battle(baseline, rule)) }
                        td.number { (times_a_battle(variant, rule)) }
                    }
                }
            }
            @if unused { p.faint { "To weigh a rule that never came into play, try a scenario that calls on it." } }
        } @else if !other_scenario {
            p { "Nothing: the scenario and every rule are the same both ways." }
        }
    }
}

/// "muskets-hit: 6 → 5".
fn changed_values(baseline: &Subject, rule: &RuleView) -> Vec<String> {
    let Some(was) = baseline.battle.rules().rule(&rule.id) else { return Vec::new() };
    let switch =
        rule.on.filter(|_| was.on != rule.on).map(|on| format!("switched {}", if on { "on" } else { "off" }));
    let values = rule.values.iter().filter(|(key, _)| *key != "on").filter_map(|(key, value)| {
        let old = was.values.get(key).filter(|old| *old != value)?;
        Some(format!("{key}: {old} → {value}"))
    });
    switch.into_iter().chain(values).collect()
}
