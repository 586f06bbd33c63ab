//! The rows under one header: units, totals and headings, with what they take from the rows above.

use super::plan::Plan;
use super::{cells, straighten};
use crate::clean::unguarded;
use crate::columns::is_count;
use crate::item::{BARE_HEADING, Item, Sort, shortened};
use crate::limits::{self, TEXT_LIMIT};
use crate::notes::{Notes, assumed, doubt, quoted};
use crate::page::Row;
use crate::{Holds, Layout, list, phrase, words};
use linstock_core::Problem;
use linstock_core::scenario::UNIT_LIMIT;
use std::collections::BTreeMap;

struct Reader<'a> {
    plan: &'a Plan,
    /// The columns of the side and the commands, the highest first.
    levels: Vec<usize>,
    names: Vec<usize>,
    /// For each column, what a ditto or a blank would repeat.
    above: Vec<String>,
    /// A leader named on a command's own row.
    leader: Option<String>,
    /// By the column of a side or a higher command, its leader.
    seniors: BTreeMap<usize, String>,
    notes: &'a mut Notes,
}

pub fn read(
    plan: &Plan,
    rows: &[&Row],
    layout: Layout,
    items: &mut Vec<Item>,
    notes: &mut Notes,
) -> Result<(), Problem> {
    let levels = plan.one(Holds::Side).into_iter().chain(plan.commands()).collect();
    let above = vec![String::new(); plan.holds.len()];
    let mut reader = Reader {
        plan,
        levels,
        names: plan.all(Holds::Name),
        above,
        leader: None,
        seniors: BTreeMap::new(),
        notes,
    };
    for (nth, row) in rows.iter().enumerate() {
        let cells = straighten::cells(plan, row, layout, reader.notes);
        let read = reader.row(row, cells, &rows[nth + 1..]);
        items.extend(read.into_iter().map(|item| Item { line: row.line, ..item }));
        if items.len() > 3 * UNIT_LIMIT + 100 {
            return Err(limits::too_many_lines());
        }
    }
    Ok(())
}

impl Reader<'_> {
    fn row(&mut self, row: &Row, mut cells: Vec<String>, later: &[&Row]) -> Vec<Item> {
        let (plan, line) = (self.plan, row.line);
        if let Some(items) = self.heading(&cells, line, later) {
            return items;
        }
        let unnamed = self.names.iter().all(|&column| cells[column].is_empty());
        let labels = cells
            .iter()
            .zip(&plan.holds)
            .filter(|(_, holds)| unnamed || matches!(holds, Holds::Name | Holds::Side | Holds::Command));
        let label = labels
            .map(|(cell, _)| cell)
            .find(|cell| unguarded(cell) == *cell && words::is_total(cell))
            .cloned();
        for (column, cell) in cells.iter_mut().enumerate().take(plan.holds.len()) {
            if words::is_ditto(cell) && plan.holds[column] != Holds::Nothing {
                cell.clone_from(&self.above[column]);
                self.notes.at(
                    line,
                    if cell.is_empty() {
                        doubt("a ditto has nothing above it")
                    } else {
                        assumed("a ditto repeats the cell above")
                    },
                );
            }
        }
        let mut item = Item::default();
        // The men and guns go first, since other cells only add to what they say.
        for first in [true, false] {
            for (cell, &holds) in cells
                .iter()
                .zip(&plan.holds)
                .filter(|(_, holds)| matches!(holds, Holds::Men | Holds::Guns) == first)
            {
                cells::take(&mut item, holds, cell);
            }
        }
        let described = item.head.service.is_some() || item.head.quality.is_some();
        let named = self
            .levels
            .iter()
            .rev()
            .map(|&column| &cells[column])
            .find(|cell| !words::is_nothing(cell))
            .cloned();
        if let Some(label) = label.filter(|label| !described || words::total_of(label).is_empty() || unnamed)
        {
            let of = named.filter(|named| {
                *named != label
                    && words::total_of(&label).is_empty()
                    && !label.to_lowercase().contains("grand")
            });
            item.head.name = of.map_or(label, |of| format!("{of} total"));
            return vec![Item { sort: Sort::Total, ..item }];
        }
        let unread =
            cells.iter().zip(&plan.holds).all(|(cell, holds)| cell.is_empty() || *holds == Holds::Nothing);
        let followed = later.first().is_some_and(|next| self.goes_on(&cells, next));
        // A new command with a strength and nothing under it is a unit in itself.
        let is_new = |&column: &usize| !cells[column].is_empty() && cells[column] != self.above[column];
        let alone = item.counts() && !followed && self.levels.iter().any(is_new);
        if unread || (unnamed && !described && !alone) {
            return self.unnamed(item, &cells, named, line, followed);
        }
        self.place(&mut item, &cells, line);
        item.head.leader = item.head.leader.or(self.leader.clone());
        self.name(&mut item, &mut cells);
        for column in (0..plan.holds.len()).filter(|column| !self.levels.contains(column)) {
            self.above[column] = std::mem::take(&mut cells[column]);
        }
        self.listed(item, row)
    }

    /// A row with one thing in it, and perhaps a leader, is a heading or a title unless it names a unit.
    fn heading(&mut self, cells: &[String], line: u32, later: &[&Row]) -> Option<Vec<Item>> {
        let holds = |column: usize| self.plan.holds.get(column).copied().unwrap_or(Holds::Nothing);
        let filled = || cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        let mut said =
            filled().filter(|(column, _)| holds(*column) != Holds::Leader || filled().count() == 1);
        let (column, text) = said.next().filter(|_| said.next().is_none())?;
        if is_count(text) || words::is_ditto(text) || unguarded(text) != text {
            return None;
        }
        let next = later.iter().find(|row| row.filled().count() > 1);
        let fills_down =
            self.levels.contains(&column) && next.is_some_and(|row| row.cell(column).trim().is_empty());
        let mut items = list::line(text.trim_matches(['#', '-', '=', ' ']), line, self.notes);
        let [item] = &mut items[..] else { return Some(items).filter(Vec::is_empty) };
        if item.sort == Sort::Total {
            return Some(items);
        }
        if item.head.name.is_empty() {
            return None;
        }
        let commands = words::is_formation(&item.head.name)
            || words::is_side(&item.head.name)
            || item.sort != Sort::Unit;
        if fills_down && (holds(column) != Holds::Side || words::is_side(text) || !words::is_formation(text))
        {
            return None;
        }
        if holds(column) == Holds::Name && !commands {
            let commanded = self.plan.one(Holds::Command).is_some() || self.plan.one(Holds::Men).is_none();
            if words::is_unit(text) || item.counts() || (commanded && next.is_some()) {
                return None;
            }
        }
        if holds(column) == Holds::Nothing && column > self.names.first().copied().unwrap_or(0) && !commands {
            return None;
        }
        let leader = self.plan.one(Holds::Leader).filter(|&own| own != column && !cells[own].is_empty());
        item.head.leader = leader.map(|column| cells[column].clone()).or(item.head.leader.take());
        item.remarks.extend((!commands).then(|| assumed(BARE_HEADING)));
        if item.sort != Sort::Officer {
            item.sort = Sort::FlatHeading;
        }
        Some(items)
    }

    /// Whether the next row is of the command that these cells name.
    fn goes_on(&self, cells: &[String], next: &Row) -> bool {
        let keeps = |&column: &usize| {
            let cell = next.cell(column).trim();
            cell.is_empty() || cells[column].is_empty() || cell == cells[column] || words::is_ditto(cell)
        };
        let names = self.levels.iter().chain(&self.names).any(|&column| !next.cell(column).trim().is_empty());
        names && self.levels.iter().all(keeps)
    }

    /// A row with no unit's name: a command's own row, a bare sum, or nothing that is read.
    fn unnamed(
        &mut self,
        mut item: Item,
        cells: &[String],
        named: Option<String>,
        line: u32,
        followed: bool,
    ) -> Vec<Item> {
        if let Some(name) = named.as_ref().filter(|_| !item.counts()) {
            if !followed {
                self.notes.skip(line, "a heading with no units");
                item.remarks.push(doubt(format!("{} has no units under it, and is skipped", quoted(name))));
            }
            item.remarks.drain(..).for_each(|remark| self.notes.at(line, remark));
        }
        if named.is_some() {
            self.place(&mut item, cells, line);
            self.leader = item.head.leader.take().or(self.leader.take());
        } else if !item.counts() {
            self.notes.skip(line, "no unit's name or strength");
            self.notes.at(line, doubt("it names no unit, and is skipped"));
        }
        item.head.name = named.unwrap_or_default();
        if item.counts() { vec![Item { sort: Sort::Total, ..item }] } else { Vec::new() }
    }

    /// Gives it its side and commands, filling blanks from above until a higher one changes.
    fn place(&mut self, item: &mut Item, cells: &[String], line: u32) {
        let mut changed = false;
        for &column in &self.levels {
            let (cell, above) = (&cells[column], &mut self.above[column]);
            if cell.is_empty() && !changed {
                if !above.is_empty() {
                    self.notes.at(line, assumed("a blank side or command is the one above"));
                }
            } else if cell != above {
                changed |= words::words(cell) != words::words(above) || cell.is_empty() != above.is_empty();
                above.clone_from(cell);
            }
            let own = if words::is_nothing(above) {
                String::new()
            } else {
                shortened(unguarded(above), &mut item.remarks)
            };
            if changed {
                self.seniors.remove(&column);
            }
            let named = cells.get(column + 1).filter(|it| {
                self.plan.led.contains(&column) && !words::is_nothing(it) && !words::is_ditto(it)
            });
            self.seniors
                .extend(named.map(|leader| (column, shortened(unguarded(leader), &mut item.remarks))));
            item.head.seniors.extend(self.seniors.get(&column).map(|leader| (own.clone(), leader.clone())));
            match self.plan.holds[column] {
                Holds::Side => item.head.side = own,
                _ => item.commands.extend(Some(own).filter(|own| !own.is_empty())),
            }
        }
        if changed {
            self.leader = None;
        }
    }

    fn name(&mut self, item: &mut Item, cells: &mut [String]) {
        // A regiment is named once for all its battalions.
        if let [first, .., last] = self.names[..]
            && cells[first].is_empty()
            && !cells[last].is_empty()
        {
            cells[first].clone_from(&self.above[first]);
        }
        let parts: Vec<&str> = self
            .names
            .iter()
            .map(|&column| unguarded(&cells[column]))
            .filter(|part| !part.is_empty())
            .collect();
        item.head.name = parts.join(", ");
        if item.head.name.is_empty() {
            item.head.name = item.commands.last().cloned().unwrap_or_else(|| "Unnamed".to_owned());
            item.remarks.push(doubt(format!("it has no name, and is called {}", quoted(&item.head.name))));
        } else if cells::is_date(&item.head.name) {
            item.remarks.push(doubt(format!(
                "{} looks like a name that a spreadsheet made into a date",
                quoted(&item.head.name)
            )));
        }
    }

    /// With no column of men, a cell may hold a typed list of units and their strengths.
    fn listed(&self, item: Item, row: &Row) -> Vec<Item> {
        let (None, &[column]) = (self.plan.one(Holds::Men), &self.names[..]) else { return vec![item] };
        let lines = row.cell(column).lines().map(|line| line.trim_matches([' ', '•', '*', '-']));
        let lines =
            lines.filter(|line| !line.is_empty() && line.len() <= TEXT_LIMIT && !words::is_ditto(line));
        let units = lines.take(UNIT_LIMIT + 1).flat_map(|line| phrase::items(&phrase::unmarked(line)));
        let own = |mut typed: Item| {
            let (head, from) = (&mut typed.head, item.head.clone());
            (head.side, head.leader, typed.commands) = (from.side, from.leader, item.commands.clone());
            (head.service, head.quality) = (from.service.or(head.service), from.quality.or(head.quality));
            (head.nation, head.weapon) =
                (from.nation.or(head.nation.take()), from.weapon.or(head.weapon.take()));
            (head.pounds, head.men, head.guns) =
                (from.pounds.or(head.pounds), head.men.or(from.men), from.guns.max(head.guns));
            typed.remarks.extend(item.remarks.iter().cloned());
            typed
        };
        let units: Vec<Item> =
            units.filter(|typed| typed.sort == Sort::Unit && !typed.head.name.is_empty()).map(own).collect();
        if units.len() > 1 || units.iter().any(Item::counts) { units } else { vec![item] }
    }
}
