//! Reads the part of a scenario file that every rule set shares, leaving the rest for the rule set.

use super::terrain::{self, Places};
use super::{
    Army, Coat, Command, Label, Measure, Objective, Outcome, Part, Scenario, TURN_LIMIT, UNIT_LIMIT, Unit,
};
use crate::entry::Entry;
use crate::measure::{Size, TABLE_LIMIT};
use crate::problem::Place;
use crate::terrain::{Terrain, Terrains};
use crate::{CommandId, Pose, Problem, Side, Source};
use std::collections::BTreeSet;

/// A scenario half read. Its rule set takes its own keys from each [`Entry`], finishes them, and
/// fills in `scenario.units` and `scenario.measure`.
#[derive(Clone, Debug)]
pub struct Draft {
    pub scenario: Scenario,
    pub file: Entry,
    /// `[setup]`: all the rule set's own.
    pub setup: Entry,
    /// `[rules]`: changes to the rulebook.
    pub rules: Entry,
    pub sides: Vec<Entry>,
    pub commands: Vec<Entry>,
    /// In the file's order, each command's leader before its units.
    pub units: Vec<UnitDraft>,
    /// The file has no table and no places, and so can only be umpired.
    pub is_roster: bool,
    /// Where the file gives each feature's kind.
    features: Vec<Place>,
}

/// A leader, or a unit as history knows it, which may come to several pieces.
#[derive(Clone, Debug)]
pub struct UnitDraft {
    pub name: String,
    pub side: Side,
    pub command: CommandId,
    pub leads: bool,
    pub listing: u16,
    pub pose: Pose,
    pub arrives: Option<u16>,
    pub unconfirmed: bool,
    pub entry: Entry,
}

impl UnitDraft {
    pub fn unit(&self, part: Part) -> Unit {
        let UnitDraft { side, command, listing, pose, arrives, unconfirmed, .. } = *self;
        Unit {
            name: self.name.clone(),
            number: None,
            side,
            command,
            part,
            listing,
            pose,
            arrives,
            unconfirmed,
        }
    }
}

impl Draft {
    pub fn read(source: &Source) -> Result<Draft, Problem> {
        Draft::of(Entry::parse(source)?)
    }

    pub fn of(mut file: Entry) -> Result<Draft, Problem> {
        let (title, ruleset) = (name(&mut file, "title")?, file.need("ruleset")?);
        let drawn = read_table(&mut file)?;
        let (table, mut places) = (drawn.unwrap_or(terrain::NOWHERE), Places::new(drawn, &file));
        let turns = file.within("turns", 1..=TURN_LIMIT)?.ok_or_else(|| file.missing("turns"))?;
        let mut sides = file.tables("sides")?;
        let [first, second] = &mut sides[..] else {
            let fault = format!("a battle has two sides, not {}", sides.len());
            return Err(file.problem("sides", fault, "give two [[sides]] tables"));
        };
        let armies = [read_army(first, table, Coat::Red, 0.0)?, read_army(second, table, Coat::Blue, 180.0)?];
        if armies[0].name == armies[1].name {
            return Err(second.problem("name", "both sides have this name", "rename one"));
        }
        if armies[0].wins_ties && armies[1].wins_ties {
            return Err(second.problem("wins-ties", "both sides win ties", "keep it for one"));
        }
        let (terrain, features) = terrain::read(&mut file, &mut places)?;
        let scenario = Scenario {
            title,
            ruleset,
            date: file.get("date")?,
            summary: file.get("summary")?.unwrap_or_default(),
            briefing: file.get("briefing")?.unwrap_or_default(),
            history: file.get("history")?,
            outcome: read_outcome(file.table("outcome")?)?,
            notes: file.get("notes")?,
            sources: file.get("sources")?.unwrap_or_default(),
            table,
            measure: Measure::default(),
            turns,
            first: side(&mut file, "first", &armies, Some("lot"))?,
            terrain,
            kinds: Terrains::ALL,
            labels: each(&mut file, "labels", |entry| {
                Ok(Label { text: name(entry, "text")?, at: places.at(entry)? })
            })?,
            objectives: each(&mut file, "objectives", |entry| read_objective(entry, &mut places, &armies))?,
            sides: armies,
            commands: Vec::new(),
            units: Vec::new(),
        };
        let (setup, rules) = (file.table("setup")?, file.table("rules")?);
        file.finish()?;
        let (commands, units, is_roster) = (Vec::new(), Vec::new(), drawn.is_none());
        let mut draft = Draft { scenario, file, setup, rules, sides, commands, units, is_roster, features };
        Side::BOTH.into_iter().try_for_each(|side| draft.read_commands(side, &mut places))?;
        Ok(draft)
    }

    /// Refuses ground that the rule set has no rule for.
    pub fn allow_terrain(&mut self, kinds: Terrains) -> Result<(), Problem> {
        self.scenario.kinds = kinds;
        self.file.jot(|page| page.ground = kinds);
        let mut features = self.scenario.terrain.iter().zip(&self.features);
        let Some((feature, place)) = features.find(|(feature, _)| !kinds.has(feature.kind)) else {
            return Ok(());
        };
        let known: Vec<&str> = kinds.iter().map(Terrain::id).collect();
        let fault = format!("`{}` has no rule for `{}`", self.scenario.ruleset, feature.kind.id());
        Err(place.problem(fault, format!("use one of: {}", known.join(", "))))
    }

    fn read_commands(&mut self, side: Side, places: &mut Places) -> Result<(), Problem> {
        let entries = self.sides[side.index()].tables("commands")?;
        let turns = self.scenario.turns;
        for mut entry in entries {
            let command = self.read_command(&mut entry, side)?;
            let arrives = entry.within("arrives", 1..=turns)?;
            let facing =
                entry.within("facing", -360.0..=360.0)?.unwrap_or(self.scenario.sides[side.index()].facing);
            let leader = Some(entry.table("leader")?).filter(|leader| !leader.is_empty());
            let units = entry.tables("units")?.into_iter().map(|unit| (unit, false));
            for (mut entry, leads) in leader.map(|leader| (leader, true)).into_iter().chain(units) {
                if self.units.len() == UNIT_LIMIT {
                    return Err(entry
                        .place
                        .problem("the armies pass the limit of 2,000 units", "leave some out"));
                }
                let name = name(&mut entry, "name")?;
                let (at, listing) = (places.at(&mut entry)?, self.units.len() as u16);
                let pose = Pose::new(at, entry.within("facing", -360.0..=360.0)?.unwrap_or(facing));
                let arrives = entry.within("arrives", 1..=turns)?.or(arrives);
                let unconfirmed = entry.flag("unconfirmed")?;
                self.units.push(UnitDraft {
                    name,
                    side,
                    command,
                    leads,
                    listing,
                    pose,
                    arrives,
                    unconfirmed,
                    entry,
                });
            }
            self.commands.push(entry);
        }
        if self.units.iter().all(|unit| unit.side != side || unit.leads) {
            let cure = "add a [[sides.commands]] table with a list of `units`";
            return Err(self.sides[side.index()].place.problem("this side has no troops", cure));
        }
        Ok(())
    }

    fn read_command(&mut self, entry: &mut Entry, side: Side) -> Result<CommandId, Problem> {
        let name = name(entry, "name")?;
        let commands = &mut self.scenario.commands;
        if commands.len() == UNIT_LIMIT {
            return Err(entry.place.problem("the armies pass the limit of 2,000 commands", "leave some out"));
        }
        let own = || (0..).map(CommandId).zip(commands.iter()).filter(|(_, command)| command.side == side);
        if own().any(|(_, command)| command.name == name) {
            return Err(entry.problem(
                "name",
                format!("this side already has a command `{name}`"),
                "rename one",
            ));
        }
        // Superiors come first in the file, so the chain of command cannot loop.
        let under = entry.get("under")?.map(trimmed).map(|under| {
            own().find(|(_, command)| command.name == under).map(|(id, _)| id).ok_or_else(|| {
                let earlier = own().map(|(_, command)| command.name.as_str());
                Problem::unknown("earlier command", &under, earlier).at(entry.place_of("under"))
            })
        });
        let under = under.transpose()?;
        commands.push(Command { name, side, under });
        Ok(CommandId(commands.len() as u16 - 1))
    }
}

fn name(entry: &mut Entry, key: &str) -> Result<String, Problem> {
    let name: String = entry.need(key)?;
    if name.trim().is_empty() || name.chars().count() > 200 || name.chars().any(char::is_control) {
        return Err(entry.problem(
            key,
            format!("`{key}` is not a usable name"),
            "give 1 to 200 letters on one line",
        ));
    }
    Ok(name.trim().to_owned())
}

fn trimmed(name: String) -> String {
    name.trim().to_owned()
}

fn each<T>(
    file: &mut Entry,
    key: &str,
    mut read: impl FnMut(&mut Entry) -> Result<T, Problem>,
) -> Result<Vec<T>, Problem> {
    let entries = file.tables(key)?;
    if entries.len() > UNIT_LIMIT {
        return Err(file.problem(
            key,
            format!("there are more {key} than the limit of 2,000"),
            "leave some out",
        ));
    }
    entries
        .into_iter()
        .map(|mut entry| read(&mut entry).and_then(|item| entry.finish().map(|()| item)))
        .collect()
}

/// A side by its name. `neither` is a word that may stand for no side.
fn side(
    entry: &mut Entry,
    key: &str,
    armies: &[Army; 2],
    neither: Option<&str>,
) -> Result<Option<Side>, Problem> {
    let Some(name) = entry.get::<String>(key)?.map(trimmed).filter(|name| Some(name.as_str()) != neither)
    else {
        return Ok(None);
    };
    let names = armies.iter().map(|army| army.name.as_str()).chain(neither);
    let side = Side::BOTH.into_iter().find(|side| armies[side.index()].name == name);
    side.map(Some).ok_or_else(|| Problem::unknown("side", &name, names).at(entry.place_of(key)))
}

fn read_table(file: &mut Entry) -> Result<Option<Size>, Problem> {
    let mut entry = file.table("table")?;
    if entry.is_empty() {
        return Ok(None);
    }
    let mut length = |key| entry.within(key, 6.0..=TABLE_LIMIT)?.ok_or_else(|| entry.missing(key));
    let table = Size { width: length("width")?, depth: length("depth")? };
    entry.finish().map(|()| Some(table))
}

fn read_outcome(mut entry: Entry) -> Result<Option<Outcome>, Problem> {
    const WINNERS: [&str; 3] = ["first", "second", "neither"];
    if entry.is_empty() {
        return Ok(None);
    }
    let word = trimmed(entry.need("winner")?);
    let unknown = || Problem::unknown("winner", &word, WINNERS).at(entry.place_of("winner"));
    let winner =
        Side::BOTH.get(WINNERS.iter().position(|known| *known == word).ok_or_else(unknown)?).copied();
    let mut lost = |key| entry.within(key, 0.0..=100.0).map(|lost| lost.map(|percent: f64| percent / 100.0));
    let losses = [lost("first-lost")?, lost("second-lost")?];
    entry.finish().map(|()| Some(Outcome { winner, losses }))
}

fn read_army(entry: &mut Entry, table: Size, colour: Coat, facing: f64) -> Result<Army, Problem> {
    let has_zone = entry.keys().iter().any(|key| key == "deployment");
    Ok(Army {
        name: name(entry, "name")?,
        colour: entry.get("colour")?.unwrap_or(colour),
        briefing: entry.get("briefing")?.unwrap_or_default(),
        facing: entry.within("facing", -360.0..=360.0)?.unwrap_or(facing),
        deployment: if has_zone {
            terrain::polygon(entry, "deployment", table)?
        } else {
            entry.get("deployment")?.unwrap_or_default()
        },
        bonus: entry.within("bonus", 0.0..=10_000.0)?.unwrap_or(0.0),
        wins_ties: entry.flag("wins-ties")?,
        unused_numbers: unused_numbers(entry)?,
    })
}

fn unused_numbers(entry: &mut Entry) -> Result<BTreeSet<u16>, Problem> {
    let numbers: BTreeSet<u16> = entry.get("unused-numbers")?.unwrap_or_default();
    match numbers.last().filter(|&&last| last > 9999) {
        Some(last) => {
            Err(entry.problem("unused-numbers", format!("no unit is number {last}"), "give 9,999 at most"))
        }
        None => Ok(numbers),
    }
}

fn read_objective(entry: &mut Entry, places: &mut Places, armies: &[Army; 2]) -> Result<Objective, Problem> {
    Ok(Objective {
        name: name(entry, "name")?,
        at: places.at(entry)?,
        held_by: side(entry, "held-by", armies, None)?,
        points: entry.within("points", 0.0..=10_000.0)?,
        counts_for: side(entry, "counts-for", armies, None)?,
    })
}
