//! Indented, bulleted or plain lists.

use crate::item::{BARE_HEADING, Item, Sort};
use crate::limits::{self, TEXT_LIMIT};
use crate::notes::{Notes, assumed, doubt};
use crate::page::Row;
use crate::tokens::digits;
use crate::{phrase, words};
use linstock_core::Problem;
use linstock_core::scenario::UNIT_LIMIT;
use std::collections::BTreeMap;

const BULLETS: &str = "-*+•◦▪▫■□●○‣⁃·–—>§\u{f0b7}\u{f0a7}├└│─";
const GERMAN_NOUNS: [&str; 7] =
    ["Corps", "Korps", "Brigade", "Division", "Bataillon", "Regiment", "Batterie"];
/// Depths below this are for Markdown's headings, and each space of indent is worth as much again.
const STEP: usize = 64;

/// What stands before a line's words.
struct Margin<'a> {
    indent: usize,
    /// Its bullet, with any number as "1" and any letter as "a".
    bullet: Option<String>,
    /// The level of a heading in Markdown or a wiki.
    hashes: Option<usize>,
    text: &'a str,
}

fn margin(line: &str) -> Margin<'_> {
    let text = line.trim();
    let blank = &line[..line.len() - line.trim_start().len()];
    let indent =
        blank.chars().fold(0, |width, space| if space == '\t' { width / 4 * 4 + 4 } else { width + 1 });
    let run = |marks: &str| text.len() - text.trim_start_matches(|mark| marks.contains(mark)).len();
    let (word, rest) = text.split_once([' ', '\t', '\u{a0}']).unwrap_or((text, ""));
    if run("#") == word.len() || (run("=") > 1 && text.ends_with('=')) {
        let hashes = Some(run("#=").min(STEP - 1));
        return Margin { indent, bullet: None, hashes, text: text.trim_matches(['#', '=', ' ']) };
    }
    let label = word.trim_start_matches('(').strip_suffix(['.', ')']).unwrap_or("");
    let outline = |label: &str| {
        label.split('.').all(|part| (1..=2).contains(&part.len()) && digits(part) == part.len())
    };
    // "1. Garde-Regiment" is German for the first, and "I. Corps" is a name.
    let ordinal = word.ends_with('.')
        && rest.split(' ').next().is_some_and(|noun| GERMAN_NOUNS.iter().any(|end| noun.ends_with(end)));
    let (bullet, text) = if ordinal || rest.is_empty() && run(BULLETS) == 0 {
        (None, text)
    } else if outline(label) || (word.contains('.') && outline(word)) {
        (Some("1".repeat(word.trim_end_matches('.').split('.').count())), rest)
    } else if label.len() == 1 && word != "c." && label.bytes().all(|letter| letter.is_ascii_alphabetic()) {
        (Some(if label.to_lowercase() == label { "a" } else { "A" }.to_owned()), rest)
    } else if word == "o" {
        (Some(word.to_owned()), rest)
    } else if run(BULLETS) > 0
        && !(text.starts_with("**") && text[2..].contains("**") && run("*") < word.len())
    {
        let (bullet, rest) = text.split_at(run(&format!("{BULLETS} \u{a0}")));
        (Some(bullet.trim_end().replace('└', "├").replace('│', " ")), rest)
    } else {
        (None, text)
    };
    Margin { indent, bullet, hashes: None, text: text.trim() }
}

pub fn is_bulleted(line: &str) -> bool {
    let Margin { bullet, hashes, text, .. } = margin(line);
    (bullet.is_some() || hashes.is_some()) && text.starts_with(char::is_alphanumeric)
}

/// Where most steps are wider, an indent one space from a commoner one is a slip.
fn straighten(margins: &mut [Margin]) {
    let (mut uses, mut steps) = (BTreeMap::new(), [0, 0]);
    margins.iter().for_each(|margin| *uses.entry(margin.indent).or_insert(0) += 1);
    for pair in margins.windows(2).filter(|pair| pair[1].indent > pair[0].indent) {
        steps[usize::from(pair[1].indent > pair[0].indent + 1)] += 1;
    }
    for margin in margins.iter_mut().filter(|_| steps[1] >= steps[0].max(1)) {
        let near = uses.range(margin.indent.saturating_sub(1)..=margin.indent + 1);
        let commonest = near.max_by_key(|&(indent, uses)| (uses, indent % 2 == 0));
        margin.indent = commonest.map_or(margin.indent, |(indent, _)| *indent);
    }
}

pub fn items(rows: &[Row], notes: &mut Notes) -> Result<Vec<Item>, Problem> {
    let rows: Vec<&Row> = rows.iter().filter(|row| !row.is_blank()).collect();
    let mut margins: Vec<Margin> = rows.iter().map(|row| margin(row.cell(0))).collect();
    straighten(&mut margins);
    let (mut items, mut bullets, mut counted) = (Vec::<Item>::new(), Vec::new(), 0);
    for (row, Margin { indent, bullet, hashes, text }) in rows.iter().zip(margins) {
        if text.len() > TEXT_LIMIT {
            notes.skip(row.line, "too long");
            notes.at(row.line, doubt("it is too long to be a unit, and is skipped"));
            continue;
        }
        if !text.contains(char::is_alphanumeric) {
            notes.skip(row.line, "no words");
            continue;
        }
        // Bullets at one indent are levels, in the order that they first appear.
        let nested = bullet.map_or(0, |bullet| {
            let known = bullets.iter().position(|known| *known == bullet);
            bullets.extend(Some(bullet).filter(|_| known.is_none() && bullets.len() < STEP - 2));
            known.map_or(bullets.len(), |nth| nth + 1)
        });
        let depth = hashes.unwrap_or(STEP * (indent + 1) + nested);
        let text = phrase::unmarked(text);
        for mut item in line(&text, row.line, notes) {
            (item.line, item.depth) = (row.line, depth + item.depth);
            if item.sort == Sort::Unit && (hashes.is_some() || (text.ends_with(':') && !item.counts())) {
                item.sort = Sort::Heading;
            }
            counted += usize::from(item.counts());
            match items.last_mut() {
                // A strength on a line of its own.
                Some(last) if item.head.name.is_empty() && last.sort == Sort::Unit && !last.counts() => {
                    (last.head.men, last.head.estimate) = (item.head.men, item.head.estimate);
                    notes.at(row.line, assumed("a number alone is the strength of the line above"));
                }
                _ if item.head.name.is_empty() => items.push(Item { sort: Sort::Total, ..item }),
                _ => items.push(item),
            }
        }
        if counted > 3 * UNIT_LIMIT {
            return Err(limits::too_many_lines());
        }
    }
    find_headings(&mut items);
    items.iter_mut().for_each(|item| item.keeps_officer = true);
    Ok(items)
}

/// What one line says by itself.
pub fn line(text: &str, line: u32, notes: &mut Notes) -> Vec<Item> {
    let named = |name: String, sort| {
        let mut item = Item { line, sort, ..Item::default() };
        item.head.name = name;
        vec![item]
    };
    if let Some((label, name)) = text.split_once(':')
        && matches!(&*words::fold(label.trim()), "side" | "army" | "command")
        && words::officer(name).is_none()
        && name.contains(char::is_alphabetic)
    {
        return vec![Item { line, sort: Sort::FlatHeading, ..phrase::item(name) }];
    }
    let mut items = phrase::items(text);
    let [item] = &mut items[..] else { return items };
    // A year looks like a strength, unless it is in brackets or has its noun.
    let dated =
        item.head.men.is_some_and(|men| (1600..2100).contains(&men) && text.contains(&men.to_string()));
    let unit = words::is_unit(&item.head.name)
        || words::is_formation(&item.head.name)
        || item.head.service.is_some();
    let mut bare = words::words(&item.head.name);
    bare.truncate(1);
    let noted = matches!(bare.first().map(String::as_str), Some("source" | "sources" | "note" | "notes"));
    let titled = words::is_title(&item.head.name) && (!item.counts() || dated);
    let date = dated
        && item.head.name.rsplit(' ').next().is_some_and(|month| matches!(month, "March" | "May" | "August"));
    if words::is_total(&item.head.name) && item.head.quality.is_none() {
        item.sort = Sort::Total;
    } else if noted || date || text.starts_with("//") || (titled && (dated || !unit)) {
        if let Some(side) = words::side_in_title(text) {
            notes.at(line, assumed("the title names the side"));
            return named(side, Sort::FlatHeading);
        }
        notes.skip(line, "a title or a note");
        return Vec::new();
    } else if let Some(officer) = words::officer(text).filter(|_| !item.counts()) {
        return named(officer, Sort::Officer);
    } else if dated && !unit && !text.contains("men") {
        item.remarks
            .push(doubt(format!("{} is read as its men, but may be a year", item.head.men.unwrap_or(0))));
    }
    items
}

/// Tells headings from units, by what lies under them.
fn find_headings(items: &mut [Item]) {
    let listed = |item: &&Item| item.sort == Sort::Unit;
    let mostly_counted = items.iter().filter(listed).filter(|item| item.counts()).count() * 5 >= items.len();
    let shallowest = items.iter().filter(listed).map(|item| item.depth).min();
    // Working upward: the depth and men of each later line that has found no heading yet.
    let mut below: Vec<(usize, u64)> = Vec::new();
    let mut next: Option<(usize, Option<u8>)> = None;
    for nth in (0..items.len()).rev() {
        let [before @ .., item] = &mut items[..=nth] else { continue };
        let under = below.iter().rev().take_while(|(depth, _)| *depth > item.depth).count();
        // One officer alone under a brigade leads it; several side by side each lead a command.
        let alone = below.iter().rev().nth(under).is_none_or(|(depth, _)| *depth < item.depth);
        let leads = || {
            alone && before.last().is_some_and(|last| words::is_formation(&last.head.name) && !last.counts())
        };
        if item.sort == Sort::Total || (item.sort == Sort::Officer && (under == 0 || leads())) {
            continue;
        }
        let sum: u64 = below[below.len() - under..].iter().map(|(_, men)| men).sum();
        let (name, men) = (&item.head.name, item.head.men.map(u64::from));
        let (level, commands) = (words::level(name), words::is_formation(name) || words::is_side(name));
        item.sort = match item.sort {
            Sort::Officer => {
                item.head.leader = Some(name.clone());
                Sort::Heading
            }
            Sort::Unit if under > 0 && item.counts() && !commands => {
                let near = men
                    .is_some_and(|men| men.abs_diff(sum) * 5 <= men && (under > 1 || !words::is_unit(name)));
                if !near && men.is_some() {
                    item.remarks.push(doubt(
                        "it has lines under it, but is read as a unit, since they do not add up to it",
                    ));
                }
                if near || men.is_none() { Sort::Heading } else { Sort::Unit }
            }
            _ if under > 0 => Sort::Heading,
            Sort::Heading => Sort::FlatHeading,
            Sort::Unit if !item.counts() => {
                let beside = next.filter(|(depth, ..)| *depth == item.depth);
                let heads = beside.is_some_and(|(_, other)| match (level, other) {
                    (Some(level), Some(other)) => level < other,
                    _ => commands || mostly_counted,
                });
                let stray = (commands || Some(item.depth) == shallowest) && mostly_counted;
                let unit = words::is_unit(name) || item.head.service.is_some() || item.head.quality.is_some();
                let plain = !commands && item.depth % STEP > 0;
                let heads = (heads || stray) && !unit && !plain;
                item.remarks.extend((heads && !commands).then(|| assumed(BARE_HEADING)));
                if heads { Sort::FlatHeading } else { Sort::Unit }
            }
            sort => sort,
        };
        if item.sort == Sort::Heading {
            below.truncate(below.len() - under);
        }
        let own = if item.sort == Sort::Heading { men.unwrap_or(sum) } else { men.unwrap_or(0) };
        below.push((item.depth, own));
        next = Some((item.depth, level));
    }
}
