//! Which rules came into play.

use super::Subject;
use linstock_core::rulebook::{Origin, RuleView};
use maud::{Markup, html};
use std::cmp::Reverse;

/// Its title and whose it is.
pub fn named(rule: &RuleView) -> Markup {
    let origin = match rule.origin {
        Origin::Source => "source",
        Origin::Base => "base game",
        Origin::House => "house default",
        Origin::User => "your own",
    };
    html! { span title=(rule.text) { (rule.title) } " " small { (origin) " · " (rule.id) } }
}

pub fn times(Subject { findings, .. }: &Subject, rule: &RuleView) -> u64 {
    findings.rules_used.get(rule.id.as_str()).copied().unwrap_or(0)
}

pub fn times_a_battle(subject: &Subject, rule: &RuleView) -> String {
    match times(subject, rule) as f64 / subject.findings.games as f64 {
        0.0 => "never".to_owned(),
        rare if rare < 0.1 => format!("1 in {:.0}", 1.0 / rare),
        often => format!("{often:.1}"),
    }
}

pub fn in_play(subject: &Subject) -> Markup {
    let (mut used, mut unused): (Vec<_>, Vec<_>) =
        subject.battle.rules().rules().into_iter().partition(|rule| times(subject, rule) > 0);
    used.sort_by_key(|rule| Reverse(times(subject, rule)));
    unused.retain(|rule| subject.findings.rules_unused.contains(&rule.id));
    html! {
        h2 { "Rules in play" }
        details {
            summary { (used.len()) " came into play" }
            table {
                thead { tr { th { "Rule" } th.number { "Times a battle" } } }
                @for rule in &used { tr { td { (named(rule)) } td.number { (times_a_battle(subject, rule)) } } }
            }
        }
        details {
            summary { (unused.len()) " were in force and never did" }
            p.faint { "Some of these act before a battle, or only ever forbid things." }
            ul { @for rule in &unused { li { (named(rule)) } } }
        }
    }
}
