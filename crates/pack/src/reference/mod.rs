//! The quick-reference sheet, made from the rules in force.

mod chapters;
mod tables;

use crate::page::{HEADING_DEPTH, heading};
use crate::{Common, PackMeasure};
use linstock_core::rulebook::{Origin, RuleView, Rulebook};
use maud::{Markup, html};

const ORIGINS: [(Origin, &str); 4] = [
    (Origin::Source, "source: the author’s document"),
    (Origin::Base, "base: the game that it amends"),
    (Origin::House, "house: Linstock’s own default"),
    (Origin::User, "user: changed for this battle"),
];

/// Phases that a view lists before the battle, and that are no part of a turn.
const BEFORE_THE_TURN: [&str; 2] = ["Deployment", "Set-up"];
/// In tenths of a point.
const TYPE_LIMITS: [u8; 2] = [62, 85];
/// A sentence with this many semicolons is set as a list.
const LIST: usize = 3;

/// One rule, at each step from the rulebook to the table.
pub struct Entry {
    usual: RuleView,
    /// With the scenario's changes.
    staged: RuleView,
    /// With the house rules as well.
    rule: RuleView,
}

/// `books` are the rule set's own, the scenario's, and the one in force.
pub fn sheet(common: &Common, books: [&Rulebook; 3]) -> Markup {
    let [usual, staged, in_force] = books.map(Rulebook::rules);
    let entries = usual.into_iter().zip(staged).zip(in_force);
    let entries: Vec<Entry> = entries.map(|((usual, staged), rule)| Entry { usual, staged, rule }).collect();
    let phases = common.view.phases.iter().filter(|phase| !BEFORE_THE_TURN.contains(&phase.as_str()));
    let measure = common.options.measure;
    let inch = (measure == PackMeasure::Cm)
        .then(|| "Where a rule counts in inches, an inch is 2.54\u{a0}cm".to_owned());
    let scales = measure.on_the_ground(&common.scenario.measure).into_iter().chain(inch);
    let rules = html! {
        p.scale { @for scale in scales { (scale) ". " } }
        (tables::reaches(common))
        @for (title, entries) in chapters::of(common, &entries) {
            h3 { (title) }
            @for entry in entries { (paragraph(common, entry)) }
        }
        p.credit { (common.about.credit) " Linstock’s rule reference has the rules that this sheet leaves out." }
    };
    let changes = changes(&entries);
    html! {
        section #reference .sheet {
            (heading(common.about.title, "Quick reference"))
            ol.phases { @for phase in phases { li { (phase) } } }
            p.origins { @for (origin, meaning) in ORIGINS { span { (mark(origin)) " " (meaning) } " " } }
            (changes)
            .rules style=(format!("font-size:{:.2}pt", points(common, &rules, &changes))) { (rules) }
        }
    }
}

/// The largest type that should keep the sheet to two pages.
fn points(common: &Common, rules: &Markup, changes: &Markup) -> f64 {
    let letters = |markup: &Markup| {
        let texts = markup.0.split('<').filter_map(|part| part.split_once('>'));
        texts.map(|(_, text)| text.chars().count()).sum::<usize>() as f64
    };
    let breaks: usize = ["<p", "<h3", "<tr", "\"item\""].iter().map(|tag| rules.0.matches(tag).count()).sum();
    let lost = if changes.0.is_empty() { 0.0 } else { 14.0 + letters(changes) / 32.0 };

    let column = 3.0 * (2.0 * common.options.paper.depth() - HEADING_DEPTH - 14.0 - lost);
    // A line holds about 335 letters for each point of its size, and a paragraph wastes most of its last.
    let depth = |points: f64| (letters(rules) * points / 335.0 + 0.85 * breaks as f64) * points * 0.43;
    let [least, most] = TYPE_LIMITS;
    (least..=most)
        .rev()
        .map(|tenths| f64::from(tenths) / 10.0)
        .find(|&it| depth(it) <= column)
        .unwrap_or(f64::from(least) / 10.0)
}

fn mark(origin: Origin) -> Markup {
    let name = match origin {
        Origin::Source => "source",
        Origin::Base => "base",
        Origin::House => "house",
        Origin::User => "user",
    };
    html! { abbr class={ "origin " (name) } title=(name) { (name[..1].to_uppercase()) } }
}

/// What an old hand needs to be told.
fn changes(entries: &[Entry]) -> Markup {
    let titles = |wanted: fn(&Entry) -> bool| {
        let title = |entry: &Entry| match entry.rule.on {
            Some(on) if entry.rule.on != entry.usual.on => {
                format!("{} ({})", entry.rule.title, if on { "on" } else { "off" })
            }
            _ => entry.rule.title.clone(),
        };
        entries.iter().filter(|entry| wanted(entry)).map(title).collect::<Vec<_>>().join("; ")
    };
    let lists = [
        ("The scenario changes", titles(|it| it.staged.values != it.usual.values)),
        ("Your house rules change", titles(|it| it.rule.values != it.staged.values)),
    ];
    html! {
        @for (who, titles) in lists.iter().filter(|list| !list.1.is_empty()) {
            p.changes { b { (who) ": " } (titles) "." }
        }
    }
}

fn paragraph(common: &Common, Entry { usual, rule, .. }: &Entry) -> Markup {
    let [text, usually] = [rule, usual].map(|rule| common.options.measure.said(&rule.text));
    let [new, old]: [Vec<&str>; 2] = [&text, &usually].map(|text| text.split(' ').collect());
    // A changed list has a different length, and then its words cannot be paired with the usual ones.
    let old = if old.len() == new.len() { &old } else { &new };
    let words: Vec<(&str, &str)> = new.iter().copied().zip(old.iter().copied()).collect();
    html! {
        .rule.changed[rule.origin == Origin::User] data-rule=(rule.id) {
            p {
                (mark(rule.origin)) " "
                strong { (rule.title) @if rule.on.is_some() { " (option)" } "." }
                @for words in words.split_inclusive(|word| word.0.ends_with('.')) { (sentence(words)) }
            }
            (tables::charts(common, rule, usual))
        }
    }
}

/// Each word comes with the one that is usually in its place.
fn sentence(words: &[(&str, &str)]) -> Markup {
    if words.iter().filter(|word| word.0.ends_with(';')).count() < LIST {
        return run(words);
    }
    let first = words.iter().position(|word| word.0.ends_with([':', ';'])).unwrap_or(0);
    let (lead, items) = words.split_at(if words[first].0.ends_with(':') { first + 1 } else { 0 });
    html! { (run(lead)) @for item in items.split_inclusive(|word| word.0.ends_with(';')) { span.item { (run(item)) } } }
}

fn run(words: &[(&str, &str)]) -> Markup {
    let bare = |word: &str| word.trim_matches(['.', ',', ';', ':', '(', ')']).to_owned();
    html! {
        @for &(word, usual) in words {
            " "
            @if word != usual {
                @let (before, after) = word.split_once(&bare(word)).unwrap_or_default();
                (before) b { (bare(word)) } " " i { "(usually " (bare(usual)) ")" } (after)
            } @else if word.contains(|letter: char| letter.is_ascii_digit()) {
                b { (word) }
            } @else {
                (word)
            }
        }
    }
}
