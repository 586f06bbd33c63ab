//! What several commands take: files, house rules, generals and a seed.

use crate::SHELF;
use clap::Args;
use linstock_core::contract::General;
use linstock_core::entry::Entry;
use linstock_core::rulebook::Rulebook;
use linstock_core::{Problem, Source};
use linstock_game::save::SIZE_LIMIT;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// A house-rule file has none of these.
const SCENARIO_KEYS: [&str; 6] = ["title", "turns", "table", "sides", "setup", "terrain"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Scenario,
    House,
    Save,
}

impl Kind {
    /// What a file seems to be, sound or not.
    pub fn of(source: &Source) -> Result<Kind, Problem> {
        if source.text.trim().is_empty() {
            let fault = format!("{} is empty", source.name);
            return Err(Problem::new(fault, "give a scenario, a house-rule file or a save"));
        }
        if source.name.ends_with(".json") || source.text.trim_start().starts_with('{') {
            return Ok(Kind::Save);
        }
        let scenario = Entry::parse(source)?.keys().iter().any(|key| SCENARIO_KEYS.contains(&key.as_str()));
        Ok(if scenario { Kind::Scenario } else { Kind::House })
    }

    pub fn words(self) -> &'static str {
        ["scenario", "house-rule file", "save"][self as usize]
    }

    /// Reads a file, refusing one that is plainly of another kind. Any other fault is for its reader to name.
    pub fn read(self, path: &Path) -> Result<Source, Problem> {
        let source = read(path)?;
        let Some(kind) = Kind::of(&source).ok().filter(|&kind| kind != self) else { return Ok(source) };
        let cure = match kind {
            Kind::Scenario => "give it to `battle` or `simulate`",
            Kind::House => "give it with --house",
            Kind::Save => "give it to `replay`",
        };
        Err(Problem::new(
            format!("{} looks like a {}, not a {}", source.name, kind.words(), self.words()),
            cure,
        ))
    }
}

pub fn read(path: &Path) -> Result<Source, Problem> {
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::new(format!("cannot read {name}: {error}"), "give the path of a file"))?;
    if bytes.len() > SIZE_LIMIT {
        let fault = format!("{name} is over the limit of 100 MB for a save, and 10 MB for any other file");
        return Err(Problem::new(fault, "check that it is the right file"));
    }
    Source::decode(&name, &bytes)
}

/// A built-in scenario, or else a file.
pub fn scenario(name: &Path) -> Result<Source, Problem> {
    let word = name.to_string_lossy();
    SHELF.scenario(&word).or_else(|unknown| {
        if name.exists() || word.contains(['.', '/', '\\']) {
            Kind::Scenario.read(name)
        } else {
            Err(unknown)
        }
    })
}

pub fn house(paths: &[PathBuf]) -> Result<Vec<Source>, Problem> {
    paths.iter().map(|path| Kind::House.read(path)).collect()
}

#[derive(Args, Default, PartialEq)]
pub struct House {
    /// A house-rule file; give several to apply them in order
    #[arg(long, value_name = "FILE")]
    house: Vec<PathBuf>,
}

impl House {
    pub fn read(&self) -> Result<Vec<Source>, Problem> {
        house(&self.house)
    }

    pub fn rulebook(&self, ruleset: &str) -> Result<Rulebook, Problem> {
        let mut rules = SHELF.ruleset(ruleset)?.rulebook().clone();
        self.read()?.iter().try_for_each(|file| rules.apply_file(file)).map(|()| rules)
    }
}

#[derive(Args)]
pub struct Generals {
    /// Who leads each side, in the scenario's order: regular, veteran, random, rush or hold
    #[arg(long, value_name = "A,B", default_value = "regular,regular")]
    generals: String,
}

impl Generals {
    pub fn read(&self) -> Result<[General; 2], Problem> {
        match self.generals.split(',').map(str::trim).collect::<Vec<_>>()[..] {
            [first, second] => Ok([General::named(first)?, General::named(second)?]),
            _ => Err(Problem::new(
                format!("--generals `{}` does not name two generals", self.generals),
                "give one for each side, as in --generals regular,rush",
            )),
        }
    }
}

#[derive(Args)]
pub struct Seed {
    /// Makes the dice fall the same way again; if left out, one is drawn and shown
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    pub fn read(&self) -> Result<u64, Problem> {
        // Short enough to type again.
        let drawn = || getrandom::u32().map(u64::from);
        let seed = self.seed.map_or_else(drawn, Ok);
        seed.map_err(|error| Problem::new(format!("cannot draw a seed: {error}"), "give one with --seed"))
    }
}
