//! The chain of command: puts each unit under its side, its commands and its leader.

use crate::item::{Item, OWN_OFFICER, Sort, shortened};
use crate::limits::{self, DEPTH_LIMIT};
use crate::notes::{Notes, assumed, doubt, quoted};
use crate::{ListedUnit, totals, words};
use linstock_core::Problem;
use linstock_core::scenario::UNIT_LIMIT;
use std::collections::{BTreeMap, BTreeSet};

/// With no indents to say so, more headings than these in a row are not so many levels.
const MOST_FLAT: usize = 6;

pub fn units(mut items: Vec<Item>, notes: &mut Notes) -> Result<Vec<ListedUnit>, Problem> {
    totals::unmask(&mut items);
    for item in items.iter_mut().filter(|item| item.sort == Sort::Unit && item.keeps_officer) {
        item.remarks.extend(item.head.leader.take().map(|_| assumed(OWN_OFFICER)));
    }
    if let Some(surplus) = items.iter().filter(|item| item.sort == Sort::Unit).nth(UNIT_LIMIT) {
        return Err(limits::too_many_units(surplus.line));
    }
    name_all(&mut items);
    let over = headings_over(&mut items, notes)?;
    let used = place(&mut items, &over, notes);
    for (nth, item) in items.iter_mut().enumerate().filter(|(_, item)| item.is_heading()) {
        if !used.contains(&nth) {
            notes.skip(item.line, "a title, or a heading with no units");
            if !over.values().any(|headings| headings.contains(&nth)) {
                notes.at(
                    item.line,
                    doubt(format!("{} has no units under it, and is skipped", quoted(&item.head.name))),
                );
            }
            (item.head.men, item.head.guns) = (None, 0);
            item.remarks.clear();
        }
    }
    items.iter_mut().filter(|item| item.sort == Sort::Unit).for_each(Item::complete);
    totals::check(&items, notes);
    for item in &mut items {
        item.remarks.drain(..).for_each(|remark| notes.at(item.line, remark));
    }
    let units = items.into_iter().filter(|item| item.sort == Sort::Unit);
    let units: Vec<ListedUnit> = units.map(|item| ListedUnit { line: item.line, unit: item.head }).collect();
    review(&units, notes);
    Ok(units)
}

/// Spells out "2nd ditto", names a bare "Brigade" for its leader, and cuts what is too long.
fn name_all(items: &mut [Item]) {
    let mut before = String::new();
    for Item { head, remarks, sort, .. } in items {
        if let Some((number, mark)) = head.name.split_once(' ')
            && number.starts_with(|first: char| first.is_ascii_digit())
            && words::is_ditto(mark)
            && let Some((_, rest)) = before.split_once(' ')
        {
            head.name = format!("{number} {rest}");
            remarks.push(assumed("a ditto in a name repeats the name above"));
        }
        if *sort != Sort::Unit
            && matches!(&*words::fold(&head.name), "brigade" | "division" | "column")
            && let Some(surname) = head.leader.as_ref().and_then(|leader| leader.rsplit(' ').next())
        {
            head.name = format!("{} {surname}", head.name);
        }
        head.name = shortened(&head.name, remarks);
        for text in [&mut head.leader, &mut head.nation, &mut head.weapon].into_iter().flatten() {
            *text = shortened(text, remarks);
        }
        if *sort == Sort::Unit {
            before.clone_from(&head.name);
        }
    }
}

/// For each unit, the headings that it is under, the highest first. All go by their places in `items`.
fn headings_over(items: &mut [Item], notes: &mut Notes) -> Result<BTreeMap<usize, Vec<usize>>, Problem> {
    let levels: Vec<Option<u8>> =
        items.iter().map(|item| item.is_heading().then(|| words::level(&item.head.name))?).collect();
    let (mut over, mut open) = (BTreeMap::new(), Vec::<usize>::new());
    // Whether no unit has come since the last heading, and the last unit's side.
    let (mut fresh, mut side) = (false, String::new());
    for nth in 0..items.len() {
        let (depth, line) = (items[nth].depth, items[nth].line);
        if items[nth].sort == Sort::Officer {
            let officer = items[nth].head.name.clone();
            match open.last().map(|&last| &mut items[last].head.leader) {
                Some(leader @ None) if fresh => *leader = Some(officer),
                _ => notes.skip(line, "an officer who leads no command"),
            }
        }
        if matches!(items[nth].sort, Sort::Officer | Sort::Total) {
            continue;
        }
        let stays = |&over: &usize| {
            items[over].depth < depth || (items[over].depth == depth && items[over].sort == Sort::FlatHeading)
        };
        let kept = open.iter().take_while(|over| stays(over)).count();
        let replaced = open.drain(kept..).any(|closed| items[closed].depth == depth);
        if items[nth].sort == Sort::Unit {
            if items[nth].head.side != side && !fresh {
                open.clear();
            }
            over.insert(nth, open.clone());
            (fresh, side) = (false, items[nth].head.side.clone());
            if items[nth].commands.len() > DEPTH_LIMIT {
                return Err(limits::over(&format!("{DEPTH_LIMIT} levels of command at line {line}")));
            }
            continue;
        }
        // Among headings at one depth, "Division" is over "Brigade", and of two in a row the first is higher.
        let beside = open.iter().position(|&over| items[over].depth == depth).unwrap_or(open.len());
        let peer = (beside..open.len()).find(|&at| levels[nth].is_some() && levels[open[at]] >= levels[nth]);
        let outranked = levels[nth].is_some() && open.last().is_some_and(|&last| levels[last].is_some());
        if let Some(peer) = peer {
            open.truncate(peer);
        } else if !fresh && !outranked {
            let run = items[nth..]
                .iter()
                .take(DEPTH_LIMIT)
                .take_while(|item| item.is_heading() && item.depth == depth)
                .count();
            let side = open.iter().rposition(|&over| levels[over] == Some(0)).map_or(0, |at| at + 1);
            open.truncate(open.len().saturating_sub(run - usize::from(replaced)).max(beside).max(side));
        }
        open.truncate(beside + MOST_FLAT - 1);
        open.push(nth);
        fresh = true;
        if open.len() > DEPTH_LIMIT {
            return Err(limits::over(&format!("{DEPTH_LIMIT} levels of command at line {line}")));
        }
    }
    Ok(over)
}

/// Gives each unit its side, commands and leader. Returns the headings that served.
fn place(items: &mut [Item], over: &BTreeMap<usize, Vec<usize>>, notes: &mut Notes) -> BTreeSet<usize> {
    let seems = |test: fn(&str) -> bool| -> Vec<bool> {
        items.iter().map(|item| item.is_heading() && test(&item.head.name)).collect()
    };
    let (sides, formations) = (seems(words::is_side), seems(words::is_formation));
    // What is over every unit and over a side too can only be a title.
    let is_title =
        |heading: usize| !formations[heading] && over.values().all(|headings| headings.contains(&heading));
    let titles: BTreeSet<usize> =
        over.values().take(1).flatten().copied().filter(|&heading| is_title(heading)).collect();
    let (mut used, mut led) = (BTreeSet::new(), BTreeSet::new());
    for (&nth, headings) in over {
        let side = headings
            .iter()
            .position(|&heading| sides[heading])
            .filter(|&at| headings[..at].iter().all(|over| titles.contains(over)));
        let mut headings = &headings[side.unwrap_or(0)..];
        used.extend(headings);
        let seniors = headings.iter().map(|&heading| &items[heading].head);
        let seniors: Vec<_> =
            seniors.filter_map(|head| Some((head.name.clone(), head.leader.clone()?))).collect();
        items[nth].head.seniors.extend(seniors);
        let levels = headings.len() + items[nth].commands.len();
        if let Some((&first, rest)) = headings.split_first() {
            let (name, unplaced) = (items[first].head.name.clone(), items[nth].head.side.is_empty());
            if unplaced && side.is_none() && levels > 1 && !formations[first] {
                notes.at(items[first].line, assumed(format!("{} is a side", quoted(&name))));
                (items[nth].head.side, headings) = (name, rest);
            } else if unplaced && side.is_some() {
                (items[nth].head.side, headings) = (name, rest);
            } else if side.is_some() || name.eq_ignore_ascii_case(&items[nth].head.side) {
                headings = rest;
            }
        }
        let mut commands: Vec<String> =
            headings.iter().map(|&heading| items[heading].head.name.clone()).collect();
        let (leader, own) = (
            headings.last().and_then(|&last| items[last].head.leader.clone()),
            std::mem::take(&mut items[nth].commands),
        );
        if own
            .first()
            .is_some_and(|first| commands.last().is_some_and(|last| last.eq_ignore_ascii_case(first)))
        {
            commands.pop();
        }
        let leader = leader.filter(|_| commands.len() + own.len() == headings.len());
        commands.extend(own);
        let head = &mut items[nth].head;
        (head.command, head.above) = (commands.pop().unwrap_or_default(), commands);
        if leader.is_some() {
            head.leader = leader;
            led.insert(nth);
        }
    }
    spell_alike(items);
    share_leaders(items, &led, notes);
    used
}

/// "Main Line" and "MAIN LINE." are one command.
fn spell_alike(items: &mut [Item]) {
    let mut spellings = BTreeMap::new();
    for Item { head, remarks, .. } in items.iter_mut().filter(|item| item.sort == Sort::Unit) {
        for name in [&mut head.side, &mut head.command].into_iter().chain(&mut head.above) {
            let first =
                spellings.entry(name.trim_end_matches('.').to_lowercase()).or_insert_with(|| name.clone());
            if first != name {
                remarks.push(assumed(format!("{} is the same as {}", quoted(name), quoted(first))));
                if let Some(leader) = head.seniors.get(name).cloned() {
                    head.seniors.insert(first.clone(), leader);
                }
                name.clone_from(first);
            }
        }
        head.seniors.retain(|name, _| !name.is_empty() && (*name == head.side || head.above.contains(name)));
    }
}

/// An officer named beside a unit leads its command, unless the units of a command have different ones.
fn share_leaders(items: &mut [Item], led: &BTreeSet<usize>, notes: &mut Notes) {
    let mut commands: BTreeMap<_, Vec<&mut Item>> = BTreeMap::new();
    for (_, item) in
        items.iter_mut().enumerate().filter(|(nth, item)| item.sort == Sort::Unit && !led.contains(nth))
    {
        commands.entry(totals::path(&item.head)).or_default().push(item);
    }
    let leaders = |units: &[&mut Item]| -> BTreeSet<String> {
        units.iter().filter_map(|item| item.head.leader.clone()).collect()
    };
    let their_own = commands.values().any(|units| leaders(units).len() > 1);
    for units in commands.values_mut() {
        let leader = leaders(units).pop_first().filter(|_| !their_own);
        for item in units {
            if their_own && item.head.leader.is_some() {
                notes.at(item.line, assumed(OWN_OFFICER));
            }
            item.head.leader.clone_from(&leader);
        }
    }
}

/// Doubts about the force as a whole.
fn review(units: &[ListedUnit], notes: &mut Notes) {
    let (mut sides, mut seen) = (BTreeSet::new(), BTreeSet::new());
    let commanded = units.iter().any(|listed| !listed.unit.command.is_empty());
    for ListedUnit { line, unit } in units {
        if unit.side.is_empty() {
            notes.at(*line, doubt("no side is named"));
        } else if sides.insert(&unit.side) && sides.len() > 2 {
            notes.at(
                *line,
                doubt(format!("{} is a side beyond the two that a battle has", quoted(&unit.side))),
            );
        }
        if unit.command.is_empty() {
            notes.at(
                *line,
                if commanded { doubt("it is in no command") } else { assumed("there are no commands") },
            );
        }
        if !seen.insert((totals::path(unit), &unit.name)) {
            notes.at(
                *line,
                doubt(format!(
                    "{} is in its command more than once, and each is counted",
                    quoted(&unit.name)
                )),
            );
        }
    }
}
