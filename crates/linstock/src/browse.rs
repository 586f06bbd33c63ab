//! `linstock rules` and `linstock scenarios`.

use crate::SHELF;
use crate::files::House;
use crate::output::{Done, Output, columns, paragraph};
use clap::Args;
use linstock_core::Problem;
use linstock_core::chart::{cell, is_chart};
use linstock_core::contract::{About, Staging};
use linstock_core::rulebook::{Origin, RuleView};
use serde::Serialize;

const ORIGINS: &str = "Origins: `source` is the author's document; `base` is the game that it amends, as public \
    references describe it; `house` is Linstock's own default; `user` has numbers that you changed.";

#[derive(Args)]
#[command(mut_arg("house", |house| house.requires("ruleset")))]
pub struct Rules {
    ruleset: Option<String>,
    /// Print every value as a house-rule file to edit
    #[arg(long, requires = "ruleset")]
    export: bool,
    #[command(flatten)]
    house: House,
}

impl Rules {
    pub fn run(self, out: Output) -> Done {
        let Some(id) = &self.ruleset else {
            let all: Vec<&About> = SHELF.0.iter().map(|ruleset| ruleset.about()).collect();
            let words =
                |about: &&About| [format!("{}  {}", about.id, about.title), paragraph(about.credit, "    ")];
            return out.show(&all, || all.iter().flat_map(words).collect());
        };
        let (about, rulebook) = (SHELF.ruleset(id)?.about(), self.house.rulebook(id)?);
        if self.export {
            return out.file(&rulebook.export());
        }
        let rules = rulebook.rules();
        out.show(&rules, || {
            let heading = [about.title.to_owned(), paragraph(about.credit, ""), paragraph(ORIGINS, "")];
            heading.into_iter().chain(rules.iter().map(rule_in_words)).collect()
        })
    }
}

fn rule_in_words(rule: &RuleView) -> String {
    let origin = match rule.origin {
        Origin::Source => "source",
        Origin::Base => "base",
        Origin::House => "house",
        Origin::User => "user",
    };
    let option = rule.on.map(|on| if on { "option, on" } else { "option, off" });
    let notes = [Some(origin), rule.section.as_deref(), option, rule.advice.then_some("advice")];
    let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
    let mut lines = vec![format!("\n{}  {} ({notes})", rule.id, rule.title), paragraph(&rule.text, "    ")];
    for (name, chart) in rule.values.iter().filter(|(_, value)| is_chart(value, &rule.text)) {
        lines.push(format!("    {name}:"));
        let rows = chart.as_table().into_iter().flatten();
        lines.extend(rows.map(|(row, entry)| paragraph(&format!("{row}: {}", cell(entry)), "      ")));
    }
    lines.join("\n")
}

#[derive(Args)]
pub struct Scenarios {
    /// Print this scenario's file
    #[arg(long, value_name = "ID")]
    export: Option<String>,
}

#[derive(Serialize)]
struct Listing {
    id: &'static str,
    title: String,
    ruleset: String,
    units: usize,
    turns: u16,
    sides: [String; 2],
}

impl Scenarios {
    pub fn run(self, out: Output) -> Done {
        if let Some(id) = &self.export {
            return out.file(&SHELF.scenario(id)?.text);
        }
        let all = SHELF.scenario_ids().map(listing).collect::<Result<Vec<_>, _>>()?;
        let row = |one: &Listing| {
            let size = format!("{} units, {} turns", one.units, one.turns);
            [one.id.to_owned(), one.title.clone(), one.sides.join(" v "), size, one.ruleset.clone()]
        };
        out.show(&all, || columns(all.iter().map(row)))
    }
}

fn listing(id: &'static str) -> Result<Listing, Problem> {
    let battle = SHELF.open(&SHELF.scenario(id)?, &[], Staging::default())?;
    let scenario = battle.scenario().clone();
    let (units, sides) = (scenario.troop_count(), scenario.sides.map(|army| army.name));
    Ok(Listing { id, title: scenario.title, ruleset: scenario.ruleset, units, turns: scenario.turns, sides })
}
