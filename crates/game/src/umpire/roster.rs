//! Scenario files made from others: one without an absent player's commands, and a roster of a battle's survivors.

use linstock_core::contract::{Battle, Shelf, Staging};
use linstock_core::{CommandId, Problem, Source, UnitId};
use std::fmt::Write;
use toml::{Table, Value};

const NO_MAP: Staging = Staging { no_map: true, free_deployment: false };

/// The keys that every rule set has for one battle and not for the armies.
const BATTLE_KEYS: [&str; 13] = [
    "side.briefing",
    "side.deployment",
    "side.bonus",
    "side.wins-ties",
    "side.unused-numbers",
    "side.facing",
    "command.facing",
    "command.arrives",
    "unit.at",
    "unit.facing",
    "unit.arrives",
    "side.commands",
    "command.units",
];

fn parse(source: &Source) -> Result<Table, Problem> {
    source.text.parse().map_err(|error: toml::de::Error| Problem::new(error.message(), "mend the scenario"))
}

fn tables<'a>(table: &'a Table, key: &str) -> impl Iterator<Item = &'a Table> + use<'a> {
    table.get(key).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_table)
}

/// The scenario without these commands and those under them. The units that are left keep their numbers.
pub fn leave_out(
    shelf: Shelf,
    source: &Source,
    house: &[Source],
    absent: &[CommandId],
) -> Result<Source, Problem> {
    let battle = shelf.open(source, house, NO_MAP)?;
    let (scenario, mut file) = (battle.scenario(), parse(source)?);
    if let Some(stray) = absent.iter().find(|command| command.index() >= scenario.commands.len()) {
        return Err(Problem::new(format!("there is no command {}", stray.0), "use an id from the scenario"));
    } else if absent.is_empty() {
        return Ok(source.clone());
    }
    let is_absent = |command| scenario.chain(command).any(|above| absent.contains(&above));
    let mut ids = (0..).map(CommandId);
    let sides = file
        .get_mut("sides")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .filter_map(Value::as_table_mut);
    for (nth, side) in sides.enumerate() {
        if let Some(commands) = side.get_mut("commands").and_then(Value::as_array_mut) {
            commands.retain(|_| !ids.next().is_some_and(is_absent));
        }
        let gone = scenario.units.iter().filter(|unit| unit.side.index() == nth && is_absent(unit.command));
        let unused =
            gone.filter_map(|unit| unit.number).chain(scenario.sides[nth].unused_numbers.iter().copied());
        side.insert("unused-numbers".to_owned(), unused.map(i64::from).collect::<Vec<_>>().into());
    }
    let fewer = Source::new(&source.name, &file.to_string());
    // Its lines are not those of the user's file.
    let unsound = |problem: Problem| {
        Problem::new(format!("without those commands, {}", problem.fault), "leave out fewer")
    };
    shelf.open(&fewer, house, NO_MAP).map(|_| fewer).map_err(unsound)
}

/// Writes the roster a line to each leader and unit, so that a line that the rules refuse can be left out.
struct Clerk<'a> {
    battle: &'a dyn Battle,
    file: Table,
    battle_keys: Vec<&'static str>,
    /// By listing, those that are too weak to take the field.
    unfit: Vec<u16>,
}

impl Clerk<'_> {
    fn kept(&self, table: &Table, level: &str) -> Table {
        let mut table = table.clone();
        table.retain(|key, _| {
            !self.battle_keys.iter().any(|known| known.split_once('.') == Some((level, key)))
        });
        table
    }

    fn pieces(&self, listing: u16) -> Vec<UnitId> {
        let units = &self.battle.scenario().units;
        UnitId::all(units.len()).filter(|unit| units[unit.index()].listing == listing).collect()
    }

    /// One entry's keys as they now stand, unless it is gone.
    fn survivor(&self, listing: u16, entry: &Table, setup: &mut Table) -> Option<Table> {
        let (pieces, mut entry) = (self.pieces(listing), self.kept(entry, "unit"));
        // An entry that came to no piece, by an option or the scale, is as it was.
        let changes = if pieces.is_empty() { Default::default() } else { self.battle.survivors(&pieces)? };
        for (key, value) in changes {
            let (table, key) =
                key.strip_prefix("setup.").map_or((&mut entry, &*key), |key| (&mut *setup, key));
            match Value::try_from(value) {
                Ok(value) => table.insert(key.to_owned(), value),
                Err(_) => table.remove(key),
            };
        }
        Some(entry)
    }

    /// The text, and the listing on each line that has one.
    fn write(&self, title: &str) -> (String, Vec<(usize, u16)>) {
        let (mut setup, mut listings) = (
            self.file
                .get("setup")
                .and_then(Value::as_table)
                .map(|it| self.kept(it, "setup"))
                .unwrap_or_default(),
            0..,
        );
        let mut lines: Vec<(String, Option<u16>)> = Vec::new();
        for side in tables(&self.file, "sides") {
            lines.push((format!("\n[[sides]]\n{}", keys(&self.kept(side, "side"))), None));
            for (nth, command) in tables(side, "commands").enumerate() {
                let (mut own, mut head) = (Vec::new(), self.kept(command, "command"));
                if let Some((Value::Table(leader), listing)) = head
                    .remove("leader")
                    .filter(|it| it.as_table().is_some_and(|it| !it.is_empty()))
                    .and_then(|it| Some((it, listings.next()?)))
                {
                    let leader = self.survivor(listing, &leader, &mut setup).unwrap_or_else(|| {
                        let mut heir = self.kept(&self.kept(&leader, "unit"), "fallen");
                        heir["name"] =
                            format!("Successor to {}", leader["name"].as_str().unwrap_or_default()).into();
                        heir
                    });
                    own.extend(
                        (!self.unfit.contains(&listing))
                            .then(|| (format!("leader = {}\n", Value::Table(leader)), Some(listing))),
                    );
                }
                let units: Vec<_> = tables(command, "units")
                    .zip(&mut listings)
                    .filter(|(_, listing)| !self.unfit.contains(listing))
                    .filter_map(|(unit, listing)| {
                        Some((
                            format!("  {},\n", Value::Table(self.survivor(listing, unit, &mut setup)?)),
                            Some(listing),
                        ))
                    })
                    .collect();
                let superior =
                    tables(side, "commands").any(|other| other.get("under") == command.get("name"));
                if units.is_empty() && tables(command, "units").next().is_some() && nth > 0 && !superior {
                    continue;
                }
                lines.push((format!("\n[[sides.commands]]\n{}", keys(&head)), None));
                lines.extend(own);
                if !units.is_empty() {
                    lines.extend(
                        [vec![("units = [\n".to_owned(), None)], units, vec![("]\n".to_owned(), None)]]
                            .concat(),
                    );
                }
            }
        }
        let mut text = format!(
            "title = {}\nruleset = {}\nturns = {}\n",
            Value::from(title),
            self.file["ruleset"],
            self.file["turns"]
        );
        if !self.unfit.is_empty() {
            let names = self.unfit.iter().filter_map(|&listing| {
                Some(&*self.battle.scenario().unit(*self.pieces(listing).first()?).name)
            });
            let note = format!(
                "Left out, as the rules have no such unit: what remains of {}.",
                names.collect::<Vec<_>>().join("; ")
            );
            let _ = writeln!(text, "notes = {}", Value::from(note));
        }
        for (name, table) in
            [("setup", Some(&setup)), ("rules", self.file.get("rules").and_then(Value::as_table))]
        {
            text.extend(
                table.filter(|table| !table.is_empty()).map(|table| format!("\n[{name}]\n{}", keys(table))),
            );
        }
        let (mut places, mut line) = (Vec::new(), text.lines().count() + 1);
        for (more, listing) in lines {
            places.extend(listing.map(|listing| (line, listing)));
            line += more.lines().count();
            text += &more;
        }
        (text, places)
    }
}

fn keys(table: &Table) -> String {
    let bare = |key: &str| key.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'-');
    let line = |(key, value): (&String, &Value)| {
        format!("{} = {value}\n", if bare(key) { key.clone() } else { Value::from(&**key).to_string() })
    };
    table.iter().map(line).collect()
}

/// The armies as they stand, with no table, to be umpired as they are or given places. `source` is the battle's own.
pub fn survivors(shelf: Shelf, battle: &dyn Battle, source: &Source, title: &str) -> Result<String, Problem> {
    let own = shelf.ruleset(&battle.scenario().ruleset)?.battle_keys();
    let mut clerk = Clerk {
        battle,
        file: parse(source)?,
        battle_keys: [&BATTLE_KEYS[..], own].concat(),
        unfit: Vec::new(),
    };
    let (rules, title) = (
        [Source::new("its rule values", &battle.rules().export())],
        title.chars().take(200).collect::<String>(),
    );
    loop {
        let (text, places) = clerk.write(&title);
        let Err(problem) = shelf.open(&Source::new("the roster", &text), &rules, NO_MAP) else {
            return Ok(text);
        };
        match places.iter().find(|place| problem.place.as_ref().is_some_and(|at| at.line() == place.0)) {
            Some(&(_, listing)) => clerk.unfit.push(listing),
            None => return Ok(format!("# To mend before use: {}; {}.\n{text}", problem.fault, problem.cure)),
        }
    }
}
