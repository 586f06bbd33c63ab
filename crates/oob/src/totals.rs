//! Stated totals: finding those that pass for units, and checking them all.

use crate::Concern;
use crate::item::{Item, Sort};
use crate::notes::{Notes, assumed, doubt, figure, quoted};
use crate::words;
use linstock_core::head_count::HeadCount;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Default)]
struct Sum {
    men: u64,
    guns: u64,
    units: usize,
    /// How many have a stated type.
    typed: usize,
}

impl Sum {
    fn add(&mut self, head: &HeadCount) {
        self.men += u64::from(head.men.unwrap_or(0));
        self.guns += u64::from(head.guns);
        self.units += 1;
        self.typed += usize::from(head.service.is_some());
    }

    /// Whether they all have a type, and this has none.
    fn sets_apart(&self, head: &HeadCount) -> bool {
        self.units > 0 && self.typed == self.units && head.service.is_none() && head.quality.is_none()
    }
}

/// Its side and its commands.
pub fn path(head: &HeadCount) -> Vec<String> {
    [&head.side].into_iter().chain(&head.above).chain([&head.command]).cloned().collect()
}

/// Finds the lines that look like units, but are the sum of those before or after them.
pub fn unmask(items: &mut [Item]) {
    let (mut run, mut all, mut command) = (Sum::default(), Sum::default(), Vec::new());
    let mut heading = String::new();
    for item in items.iter_mut() {
        if item.sort != Sort::Unit || item.commands != command {
            (run, command) = (Sum::default(), item.commands.clone());
        }
        if item.is_heading() {
            heading.clone_from(&item.head.name);
        }
        if item.sort != Sort::Unit {
            continue;
        }
        let head = &item.head;
        let adds_up =
            |sum: &Sum| sum.units > 1 && head.men.map(u64::from) == Some(sum.men) && head.service.is_none();
        if let Some(sum) = [run, all].iter().find(|sum| adds_up(sum)).filter(|_| !words::is_unit(&head.name))
        {
            if sum.sets_apart(head) || head.name == *command.last().unwrap_or(&heading) {
                item.sort = Sort::Total;

                run = Sum::default();
                continue;
            }
            item.remarks.push(doubt("it is read as a unit, but its men are the sum of those above it"));
        }
        run.add(head);
        all.add(head);
    }
    unmask_headings(items);
}

fn unmask_headings(items: &mut [Item]) {
    let (mut run, mut place, mut next_level) = (Sum::default(), None, None);
    for item in items.iter_mut().rev().filter(|item| item.sort != Sort::Officer) {
        let here = Some((item.depth, item.commands.clone()));
        if here != place {
            (run, next_level, place) = (Sum::default(), None, here);
        }
        let head = &item.head;
        let (level, commands) =
            (words::level(&head.name), words::is_formation(&head.name) || words::is_side(&head.name));
        if let Some(men) = head.men.map(u64::from).filter(|_| item.sort == Sort::Unit) {
            let (exact, near) = (men == run.men, run.units > 0 && men.abs_diff(run.men) * 10 <= men);
            let outranks = run.units == 0 && level.is_some() && level < next_level;
            let sure = (commands && (near || outranks || run.sets_apart(head)))
                || (exact && run.units > 1 && run.sets_apart(head));
            let likely = exact && run.units > 1 && head.service.is_none() && !words::is_unit(&head.name);
            if item.commands.last() == Some(&head.name) && near && head.service.is_none() {
                item.sort = Sort::Total;
            } else if !item.commands.is_empty() {
                item.remarks.extend(
                    likely.then(|| doubt("it is read as a unit, but its men are the sum of those below it")),
                );
            } else if sure || likely {
                item.sort = Sort::FlatHeading;
                let remark =
                    format!("{} is read as a command, and its number as a total", quoted(&head.name));
                item.remarks.push(if sure { assumed(remark) } else { doubt(remark) });
            } else if commands && run.units > 0 {
                item.remarks.push(doubt(format!(
                    "{} is read as a unit; if it is a command, take out its number",
                    quoted(&head.name)
                )));
            }
        }
        match item.sort {
            Sort::Unit if !(commands && item.commands.is_empty()) => run.add(&item.head),
            Sort::Unit | Sort::Total => (run, next_level) = (Sum::default(), None),
            _ => (run, next_level) = (Sum::default(), level),
        }
    }
}

/// Checks each total, and each heading's number, against what it is likeliest to be the sum of.
pub fn check(items: &[Item], notes: &mut Notes) {
    let paths: Vec<Option<Vec<String>>> =
        items.iter().map(|item| (item.sort == Sort::Unit).then(|| path(&item.head))).collect();
    let mut sums: BTreeMap<&[String], Sum> = BTreeMap::new();
    for (item, path) in items.iter().zip(&paths) {
        let scopes = path.iter().flat_map(|path| (0..=path.len()).map(|length| &path[..length]));
        scopes.for_each(|scope| sums.entry(scope).or_default().add(&item.head));
    }
    let key = |scope: &[String]| scope.last().map(|name| words::total_of(name)).unwrap_or_default();
    let by_name: BTreeMap<String, &[String]> = sums.keys().map(|scope| (key(scope), *scope)).collect();
    let (mut since, mut before) = (Sum::default(), None);
    for (nth, item) in items.iter().enumerate() {
        let head = &item.head;
        if let Some(path) = &paths[nth] {
            since.add(head);
            before = Some(path);
        }
        if item.sort == Sort::Total && !item.counts() {
            notes.skip(item.line, "a total with no number");
        }
        if item.sort == Sort::Unit || !item.counts() {
            continue;
        }
        let after = paths[nth..].iter().flatten().next();
        let around = if item.is_heading() { [after, None] } else { [before, after] };
        let near = around
            .into_iter()
            .flatten()
            .flat_map(|path| (0..=path.len()).rev().map(|length| &path[..length]));
        let of = words::total_of(&head.name);
        let mut scopes: Vec<&[String]> = near.filter(|scope| !of.is_empty() && key(scope) == of).collect();
        if scopes.is_empty() {
            scopes.extend(by_name.get(&of).filter(|_| !of.is_empty()));
        }
        let title = |scope: &[String]| match scope.last().filter(|name| !name.is_empty()) {
            Some(name) => format!("the units of {}", quoted(name)),
            None => "the units".to_owned(),
        };
        let mut choices: Vec<(String, Sum)> =
            scopes.iter().map(|scope| (title(scope), sums[scope])).collect();
        if choices.is_empty() {
            let path = around.into_iter().flatten().next().map_or(&[][..], |path| path);
            let deepest = if head.name.to_lowercase().contains("grand") { 1 } else { path.len() };
            let scopes = (0..=deepest.min(path.len())).map(|length| &path[..length]);
            choices.extend(scopes.map(|scope| (title(scope), sums.get(scope).copied().unwrap_or_default())));
            choices
                .extend((since.units > 0 && deepest > 1).then(|| ("the units above it".to_owned(), since)));
        }
        let off = |sum: &Sum| {
            (
                head.men.map_or(0, |men| sum.men.abs_diff(men.into())),
                if item.has_guns { sum.guns.abs_diff(head.guns.into()) } else { 0 },
            )
        };
        if let Some((whose, sum)) = choices.iter().min_by_key(|(_, sum)| off(sum)) {
            report(item, whose, sum, notes);
        }
        if item.sort == Sort::Total {
            since = Sum::default();
        }
    }
}

fn report(item: &Item, whose: &str, sum: &Sum, notes: &mut Notes) {
    let stated =
        [(item.head.men, sum.men, "men"), (item.has_guns.then_some(item.head.guns), sum.guns, "guns")];
    let mut agrees = true;
    for (stated, sum, what) in stated {
        if let Some(stated) = stated.map(u64::from).filter(|&stated| stated != sum) {
            let text = format!(
                "the stated total is {} {what}, but {whose} add up to {}",
                figure(stated),
                figure(sum)
            );
            notes.at(item.line, (Concern::Total, text));
            agrees = false;
        }
    }
    if item.sort == Sort::Total {
        notes.skip(item.line, if agrees { "a total, which agrees" } else { "a total, which differs" });
        if !words::is_total(&item.head.name) {
            let remark = "it has a number but no unit's name, and is read as a total";
            notes.at(item.line, if agrees { assumed(remark) } else { doubt(remark) });
        }
    }
}
