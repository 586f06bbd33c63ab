//! A variant beside its baseline.

use super::Subject;
use super::rules::{named, times, times_a_battle};
use crate::words::{battles, changes, measures, resets};
use crate::{Alteration, Difference};
use maud::{Markup, html};

pub fn sections(baseline: &Subject, variant: &Subject, difference: &Difference) -> Markup {
    let rows =
        measures(baseline.findings).into_iter().zip(measures(variant.findings)).zip(changes(difference));
    html! {
        @if let Some(warning) = resets(difference) { p.marked { (warning) } }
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
        (what_changed(baseline, variant, &difference.alterations))
    }
}

fn what_changed(baseline: &Subject, variant: &Subject, alterations: &[Alteration]) -> Markup {
    let of = |rule: Option<String>| alterations.iter().filter(move |it| it.rule == rule);
    let mut rules = variant.battle.rules().rules();
    rules.retain(|rule| of(Some(rule.id.clone())).next().is_some());
    let unused = rules.iter().any(|rule| times(baseline, rule) + times(variant, rule) == 0);
    html! {
        h2 { "What was changed" }
        @if alterations.is_empty() { p { "Nothing: the scenario and every rule are the same both ways." } }
        @for alteration in of(None) { p { (alteration.text) } }
        @if !rules.is_empty() {
            table {
                thead { tr { th { "Rule" } th.number { "Times a battle, without" } th.number { "With" } } }
                @for rule in &rules {
                    tr {
                        td {
                            (named(rule))
                            @for alteration in of(Some(rule.id.clone())) { p { code { (alteration.text) } } }
                            @if rule.on != Some(false) { p.faint { (rule.text) } }
                        }
                        td.number { (times_a_battle(baseline, rule)) }
                        td.number { (times_a_battle(variant, rule)) }
                    }
                }
            }
            @if unused { p.faint { "To weigh a rule that never came into play, try a scenario that calls on it." } }
        }
    }
}
