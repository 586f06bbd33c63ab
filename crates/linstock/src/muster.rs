//! `linstock muster`.

use crate::enlist::{Enlist, Enlistment};
use crate::output::{self, Done, Output};
use clap::Args;
use linstock_core::Problem;
use linstock_core::head_count::HeadCount;
use linstock_oob::{ColumnMend, Concern, FILE_LIMIT, Mends, OrderOfBattle, SkippedLine, figure, word};
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Muster {
    /// A table (CSV, TSV, xlsx or ods), or an indented or bulleted list
    file: PathBuf,
    /// Write the units to a clean CSV file; or with --ruleset, to a scenario file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Read this sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Say what a column holds, as in D=men: side, command, leader, name, men, guns, type, quality,
    /// nation, weapon, pounds or nothing
    #[arg(long, value_name = "LETTER=WHAT", value_parser = column)]
    column: Vec<ColumnMend>,
    /// Read text as a list, or as a table parted by commas, semicolons, tabs, bars or spaces
    #[arg(long, value_name = "HOW", value_parser = choice::<linstock_oob::Layout>)]
    layout: Option<linstock_oob::Layout>,
    #[command(flatten)]
    enlist: Enlist,
}

#[derive(Serialize)]
struct Reading<'a> {
    units: &'a [HeadCount],
    warnings: Vec<String>,
    skipped: &'a [SkippedLine],
    #[serde(flatten)]
    enlistment: Option<&'a Enlistment>,
}

impl Muster {
    pub fn run(self, out: Output) -> Done {
        let read = self.read()?;
        let units = read.head_counts();
        let enlistment = self.enlist.run(&self.file, &units)?;
        if let Some(path) = &self.output {
            self.write(path, &units, enlistment.as_ref())?;
        }
        let warnings: Vec<String> = read.warnings.iter().map(ToString::to_string).collect();
        if out.json {
            warnings.iter().for_each(|warning| output::aside(&format!("warning: {warning}")));
        }
        out.show(
            &Reading { units: &units, warnings, skipped: &read.skipped, enlistment: enlistment.as_ref() },
            || {
                [roll(&read), remarks(&read), enlistment.as_ref().map(Enlistment::words).unwrap_or_default()]
                    .concat()
            },
        )
    }

    fn read(&self) -> Result<OrderOfBattle, Problem> {
        let (name, mut bytes) = (self.file.display().to_string(), Vec::new());
        File::open(&self.file)
            .and_then(|file| file.take(FILE_LIMIT as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| {
                Problem::new(format!("cannot read {name}: {error}"), "give the path of a file")
            })?;
        let (columns, sheet) = (self.column.clone(), self.sheet.clone());
        let read = linstock_oob::read(
            &name,
            &bytes,
            &Mends { lines: Vec::new(), columns, sheet, layout: self.layout },
        )?;
        if read.units.is_empty() {
            let first = read.warnings.first().map(|warning| format!(" ({warning})")).unwrap_or_default();
            let cure =
                "head the columns with words such as Unit and Men, or write lines such as `7th Foot (167)`";
            return Err(Problem::new(format!("{name} has no units{first}"), cure));
        }
        Ok(read)
    }

    fn write(
        &self,
        path: &Path,
        units: &[HeadCount],
        enlistment: Option<&Enlistment>,
    ) -> Result<(), Problem> {
        let (name, is_csv) =
            (path.display(), path.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv")));
        let bytes: Vec<u8> = match enlistment {
            _ if is_csv => linstock_oob::csv(units).into(),
            Some(enlistment) => enlistment.scenario.clone().into(),
            None => {
                let cure = "end it with .csv, or give --ruleset to write a scenario";
                return Err(Problem::new(format!("{name} is not the name of a CSV file"), cure));
            }
        };
        if path.canonicalize().is_ok_and(|path| self.file.canonicalize().is_ok_and(|own| own == path)) {
            return Err(Problem::new(format!("{name} is the file being read"), "give -o another name"));
        }
        fs::write(path, bytes)
            .map_err(|error| Problem::new(format!("cannot write {name}: {error}"), "give -o another path"))
    }
}

fn choice<T: DeserializeOwned>(word: &str) -> Result<T, value::Error> {
    T::deserialize(word.into_deserializer())
}

fn column(given: &str) -> Result<ColumnMend, String> {
    let (letter, holds) =
        given.split_once('=').ok_or("give a column's letter and what it holds, as in D=men")?;
    Ok(ColumnMend { letter: letter.to_owned(), holds: choice(holds).map_err(|error| error.to_string())? })
}

fn counted(many: u64, one: &str, more: &str) -> String {
    format!("{} {}", figure(many), if many == 1 { one } else { more })
}

fn totals<'a>(units: impl Iterator<Item = &'a HeadCount> + Clone) -> String {
    let commands: BTreeSet<_> = units
        .clone()
        .filter(|unit| !unit.command.is_empty())
        .map(|unit| (&unit.above, &unit.command))
        .collect();
    let sum = |of: fn(&HeadCount) -> u32| units.clone().map(|unit| u64::from(of(unit))).sum();
    [
        counted(commands.len() as u64, "command", "commands"),
        counted(sum(|_| 1), "unit", "units"),
        counted(sum(|unit| unit.men.unwrap_or(0)), "man", "men"),
        counted(sum(|unit| unit.guns), "gun", "guns"),
    ]
    .join(", ")
}

/// The units under their sides and commands, as those first come in the file.
fn roll(read: &OrderOfBattle) -> Vec<String> {
    let cells = |line: u32, unit: &HeadCount| {
        let men = unit.men.map(|men| {
            format!("{}{}", if unit.estimate { "c. " } else { "" }, counted(men.into(), "man", "men"))
        });
        let guns = (unit.guns > 0).then(|| counted(unit.guns.into(), "gun", "guns"));
        let kind = [word(unit.service), word(unit.quality)].into_iter().filter(|word| !word.is_empty());
        let kind: Vec<String> = kind.chain(unit.nation.clone()).chain(unit.weapon.clone()).collect();
        [
            format!("{line:>5}"),
            unit.name.clone(),
            format!("{:>12}", men.unwrap_or_default()),
            guns.unwrap_or_default(),
            kind.join(", "),
        ]
    };
    let first = |like: &dyn Fn(&HeadCount) -> bool| read.units.iter().position(|listed| like(&listed.unit));
    let mut listed: Vec<_> = read.units.iter().collect();
    listed.sort_by_cached_key(|listed| {
        let HeadCount { side, above, command, .. } = &listed.unit;
        (
            first(&|it| it.side == *side),
            first(&|it| (&it.side, &it.above, &it.command) == (side, above, command)),
        )
    });
    let mut rows = output::columns(listed.iter().map(|listed| cells(listed.line, &listed.unit))).into_iter();
    let (units, mut lines): (Vec<_>, _) =
        (listed.iter().map(|listed| listed.unit.clone()).collect(), Vec::new());
    for side in units.chunk_by(|a, b| a.side == b.side) {
        let name = if side[0].side.is_empty() { "No side" } else { &side[0].side };
        lines.push(format!("{name}: {}", totals(side.iter())));
        for command in side.chunk_by(|a, b| (&a.above, &a.command) == (&b.above, &b.command)) {
            let HeadCount { above, command: name, leader, .. } = &command[0];
            let name = if name.is_empty() { "No command" } else { name };
            let path: Vec<&str> = above.iter().map(String::as_str).chain([name]).collect();
            let leader = leader.as_ref().map(|leader| format!(" ({leader})")).unwrap_or_default();
            let men = command.iter().map(|unit| u64::from(unit.men.unwrap_or(0))).sum();
            lines.push(format!("  {}{leader}: {}", path.join(" > "), counted(men, "man", "men")));
            lines.extend(rows.by_ref().take(command.len()));
        }
        lines.push(String::new());
    }
    lines.pop();
    lines
}

fn remarks(read: &OrderOfBattle) -> Vec<String> {
    let concerning = |concern| -> Vec<String> {
        read.warnings.iter().filter(|warning| warning.concern == concern).map(ToString::to_string).collect()
    };
    let skipped = read.skipped.iter().map(|SkippedLine { line, why }| {
        let text = read
            .lines
            .iter()
            .find(|own| own.line == *line)
            .map_or("", |own| own.text.trim_matches([' ', '|']));
        format!("line {line}, {why}: {}", text.trim().chars().take(70).collect::<String>())
    });
    let parts = [
        ("In doubt", concerning(Concern::Doubt)),
        ("Totals that differ", concerning(Concern::Total)),
        ("Assumed", concerning(Concern::Assumed)),
        ("Skipped", skipped.collect()),
    ];
    let part = |(title, lines): (&str, Vec<String>)| {
        [format!("\n{title}")].into_iter().chain(lines.into_iter().map(|line| format!("  {line}")))
    };
    parts.into_iter().filter(|(_, lines)| !lines.is_empty()).flat_map(part).collect()
}
