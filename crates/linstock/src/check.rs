//! `linstock check`.

use crate::SHELF;
use crate::battle::load;
use crate::files::{self, House, Kind};
use crate::output::{Done, Output};
use clap::Args;
use linstock_core::contract::Staging;
use linstock_core::scenario::Draft;
use linstock_core::{Problem, Source};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Args)]
pub struct Check {
    /// A scenario, a house-rule file or a save
    file: PathBuf,
    #[command(flatten)]
    house: House,
}

#[derive(Serialize)]
struct Finding {
    kind: &'static str,
    summary: String,
    warnings: Vec<String>,
}

impl Check {
    pub fn run(self, out: Output) -> Done {
        let source = if self.file.exists() { files::read(&self.file) } else { files::scenario(&self.file) }?;
        let house = self.house.read()?;
        let kind = Kind::of(&source)?;
        let (summary, warnings) = match kind {
            Kind::Save => save(&source, &house)?,
            Kind::Scenario => (scenario(&source, &house)?, Vec::new()),
            Kind::House => (house_rules(&source, &self.house)?, Vec::new()),
        };
        let finding = Finding { kind: kind.words(), summary, warnings };
        out.show(&finding, || {
            vec![format!("{} is a sound {}: {}.", source.name, finding.kind, finding.summary)]
        })
    }
}

fn save(source: &Source, house: &[Source]) -> Result<(String, Vec<String>), Problem> {
    if !house.is_empty() {
        return Err(Problem::new("a save keeps the rules that it began with", "leave --house out"));
    }
    let (game, warnings) = load(source)?;
    let stage = if game.verdict().is_some() { "finished" } else { "unfinished" };
    let summary = format!("{}, {stage} at turn {}", game.scenario().title, game.battle().clock().turn);
    Ok((summary, warnings))
}

fn scenario(source: &Source, house: &[Source]) -> Result<String, Problem> {
    let no_map = Draft::read(source)?.is_roster;
    let battle = SHELF.open(source, house, Staging { no_map, ..Staging::default() })?;
    let scenario = battle.scenario();
    let bare = if no_map { ", and no table: a roster to umpire" } else { "" };
    Ok(format!(
        "{}, with {} units and {} turns{bare}",
        scenario.title,
        scenario.troop_count(),
        scenario.turns
    ))
}

fn house_rules(source: &Source, others: &House) -> Result<String, Problem> {
    let about = SHELF.check_house(source)?.about();
    let before = others.rulebook(about.id)?;
    let mut after = before.clone();
    after.apply_file(source)?;
    let changed = before.rules().into_iter().zip(after.rules()).filter(|(before, after)| before != after);
    let changed: Vec<String> = changed.map(|(rule, _)| rule.id).collect();
    let changed = if changed.is_empty() { "nothing".to_owned() } else { changed.join(", ") };
    Ok(format!("in {} it changes {changed}", about.id))
}
