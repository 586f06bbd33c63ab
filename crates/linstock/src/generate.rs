//! `linstock generate`: the computer goes through a rule set's pre-battle sequence for both sides.

use crate::SHELF;
use crate::files::{House, Seed};
use crate::output::{Done, Output};
use crate::procedure::pairs;
use clap::Args;
use linstock_core::pre_battle::Sitting;

#[derive(Args)]
pub struct Generate {
    ruleset: String,
    /// The terms, such as points=600; the rule set's page of the manual lists them
    #[arg(value_name = "KEY=VALUE")]
    terms: Vec<String>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    house: House,
}

impl Generate {
    pub fn run(self, out: Output) -> Done {
        let conduct = SHELF.pre_battle(&self.ruleset)?;
        let (seed, answers) = (self.seed.read()?, vec![pairs(&self.terms)?]);
        let sitting = Sitting { seed, answers, finish: true, ..Sitting::default() };
        let stage = conduct(&self.house.rulebook(&self.ruleset)?, &sitting)?;
        let story: String = stage.told.iter().map(|event| format!("# {}.\n", event.text)).collect();
        out.file(&format!("# Seed {seed}.\n{story}\n{}", stage.file.unwrap_or_default()))
    }
}
