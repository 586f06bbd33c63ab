//! Which rules go on the sheet, and under what headings. A rule's id is `set.chapter.name`.

use super::Entry;
use crate::Common;
use crate::page::capital;
use std::collections::BTreeMap;

/// Chapters on making armies and laying a table, which are done with when the game begins.
const PREPARATION: &str = "base data deploy dice force org player pre scale scout stand troop type unit";

/// The fighting of a turn, in the order that the sheet gives it: each heading, and the chapters that go under it.
const FIGHTING: [(&str, &str); 11] = [
    ("The turn", "turn seq scale"),
    ("Tests", "test tq"),
    ("Command", "cmd command control"),
    ("Movement", "move"),
    ("Terrain and sight", "terrain ground sight vis"),
    ("Fire", "fire save"),
    ("Losses", "loss officer dp"),
    ("Reactions", "react result"),
    ("Charges", "charge assault close evade wave yell"),
    ("Melee", "melee cc"),
    ("Morale", "morale rally flee army panic exhaust"),
];

/// These follow, and after them any other chapter under its own word. Of these only rules with numbers are given.
const BESIDES: [(&str, &str); 11] = [
    ("Troops without orders", "unc"),
    ("Events", "event"),
    ("Guns", "art gun"),
    ("Troops", "base data force org stand troop type unit code inf cav attach"),
    ("Formations", "form column line loose square wedge"),
    ("Markers", "marker status"),
    ("Skirmishers", "skirmish sniper bush"),
    ("Works", "works"),
    ("Deployment", "deploy scout pre"),
    ("Options in force", "opt"),
    ("Victory", "victory post"),
];

fn is_among(chapters: &str, entry: &Entry) -> bool {
    chapters.split(' ').any(|word| word == chapter(entry))
}

fn chapter(entry: &Entry) -> &str {
    entry.rule.id.split('.').nth(1).unwrap_or(&entry.rule.id)
}

fn is_wanted(common: &Common, entry: &Entry) -> bool {
    let Entry { usual, rule, .. } = entry;
    if rule.on == Some(false) {
        return false;
    }
    let title = rule.title.to_lowercase();
    let taught = common.about.primer.iter().any(|lesson| lesson.rule == rule.id);
    if rule.values != usual.values || taught || common.scenario.measure.scale.as_ref() == Some(&title) {
        return true;
    }
    // Where a game has several scales, the rules named after them are for making armies too.
    let preparing = is_among(PREPARATION, entry) || title.ends_with(" scale");
    let fighting = FIGHTING.iter().any(|(_, chapters)| is_among(chapters, entry));
    rule.on.is_some() || (!rule.advice && !preparing && (fighting || !rule.values.is_empty()))
}

pub fn of<'a>(common: &Common, entries: &'a [Entry]) -> Vec<(String, Vec<&'a Entry>)> {
    let mut chapters = BTreeMap::<(usize, String), Vec<&Entry>>::new();
    for entry in entries.iter().filter(|entry| is_wanted(common, entry)) {
        let known =
            FIGHTING.iter().chain(&BESIDES).enumerate().find(|(_, (_, words))| is_among(words, entry));
        let place =
            known.map_or_else(|| (usize::MAX, capital(chapter(entry))), |(nth, it)| (nth, it.0.to_owned()));
        chapters.entry(place).or_default().push(entry);
    }
    chapters.into_iter().map(|((_, heading), entries)| (heading, entries)).collect()
}
