//! The scenarios and rules that games are made from. No request can make it read a file.

use crate::wire::House;
use linstock_core::contract::Shelf;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::Draft;
use linstock_core::{Problem, Source};
use serde_json::Value;

const HOUSE_LIMIT: usize = 16;

pub struct Library {
    pub shelf: Shelf,
    /// The host's house-rule files, each with its rule set's id.
    house: Vec<(&'static str, Source)>,
}

impl Library {
    pub fn new(shelf: Shelf, house: &[Source]) -> Result<Library, Problem> {
        let house = house.iter().map(|file| Ok((shelf.check_house(file)?.about().id, file.clone())));
        Ok(Library { shelf, house: house.collect::<Result<_, Problem>>()? })
    }

    fn hosts(&self, ruleset: &str) -> impl Iterator<Item = &Source> {
        self.house.iter().filter(move |(id, _)| *id == ruleset).map(|(_, file)| file)
    }

    pub fn rulebook(&self, ruleset: &str, house: Option<House>) -> Result<Rulebook, Problem> {
        let mut rules = self.shelf.ruleset(ruleset)?.rulebook().clone();
        self.house_files(ruleset, house)?.iter().try_for_each(|file| rules.apply_file(file)).map(|()| rules)
    }

    /// By its id or as text.
    pub fn scenario(&self, scenario: &str) -> Result<Source, Problem> {
        match scenario.contains(['=', '\n']) {
            true => Source::decode("the scenario", scenario.as_bytes()),
            false => self.shelf.scenario(scenario),
        }
    }

    /// A scenario by its id or as text, and its house rules.
    pub fn sources(&self, scenario: &str, house: Option<House>) -> Result<(Source, Vec<Source>), Problem> {
        let scenario = self.scenario(scenario)?;
        self.house_rules(&scenario, house).map(|house| (scenario, house))
    }

    pub fn house_rules(&self, scenario: &Source, house: Option<House>) -> Result<Vec<Source>, Problem> {
        self.house_files(&Draft::read(scenario)?.scenario.ruleset, house)
    }

    /// The host's, then the request's.
    pub fn house_files(&self, ruleset: &str, house: Option<House>) -> Result<Vec<Source>, Problem> {
        Ok(self.hosts(ruleset).cloned().chain(as_files(house, ruleset)?).collect())
    }

    /// Only the request's.
    pub fn given_rules(&self, scenario: &Source, house: Option<House>) -> Result<Vec<Source>, Problem> {
        as_files(house, &Draft::read(scenario)?.scenario.ruleset)
    }
}

fn as_files(house: Option<House>, ruleset: &str) -> Result<Vec<Source>, Problem> {
    let given = match house {
        None => Vec::new(),
        Some(House(Value::Array(files))) if files.len() <= HOUSE_LIMIT => files,
        Some(House(one)) => vec![one],
    };
    given.into_iter().map(|one| as_file(one, ruleset)).collect()
}

fn as_file(house: Value, ruleset: &str) -> Result<Source, Problem> {
    let cure =
        format!("give a house-rule file's text, the same as an object, or a list of up to {HOUSE_LIMIT}");
    let text = match house {
        Value::String(text) => text,
        Value::Object(mut changes) => {
            changes.entry("ruleset").or_insert(ruleset.into());
            toml::to_string(&changes).map_err(|error| {
                Problem::new(format!("`house` holds a value that no rule has ({error})"), cure)
            })?
        }
        _ => return Err(Problem::new("`house` is not a set of house rules", cure)),
    };
    Source::decode("the house rules", text.as_bytes())
}
