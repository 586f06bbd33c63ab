//! Volley and Bayonet (Frank Chadwick and Greg Novak) for the American Revolution, as amended by Jeff
//! Glasco. Unofficial: what neither gives us is filled by house rules, and marked so.
//!
//! Internal to Linstock: only the command line, the files and the HTTP API are stable.

mod army;
mod audit;
mod battle;
mod book;
mod charts;
mod doctrine;
mod fog;
#[cfg(not(test))]
mod limits;
mod muster;
mod primer;
mod procedures;
mod roster;
mod scale;
mod table;
mod troops;
mod turn;

use book::Book;
use linstock_core::Problem;
use linstock_core::contract::{About, Battle, Ruleset, Staging};
use linstock_core::form::{Answers, Filled, Form};
use linstock_core::odds::Resolvable;
use linstock_core::recruit::Recruiter;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::Draft;
use std::sync::LazyLock;

pub struct VolleyAndBayonet;

pub static RULESET: VolleyAndBayonet = VolleyAndBayonet;

static RULEBOOK: LazyLock<Rulebook> = LazyLock::new(|| {
    linstock_fog::rulebook(include_str!("../rulebook.toml"), |rules| Book::checked(rules).map(drop))
});

impl Ruleset for VolleyAndBayonet {
    fn about(&self) -> &'static About {
        &primer::ABOUT
    }

    fn rulebook(&self) -> &Rulebook {
        &RULEBOOK
    }

    fn scenarios(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("cowpens", include_str!("../scenarios/cowpens.toml")),
            ("waxhaws", include_str!("../scenarios/waxhaws.toml")),
            ("guilford", include_str!("../scenarios/guilford.toml")),
            ("brandywine", include_str!("../scenarios/brandywine.toml")),
            ("volley-bayonet-equal", include_str!("../scenarios/volley-bayonet-equal.toml")),
        ]
    }

    fn battle_keys(&self) -> &'static [&'static str] {
        &[
            "setup.night",
            "side.forced-march",
            "unit.stationary",
            "unit.column",
            "unit.limbered",
            "unit.gap",
            "fallen.quality",
        ]
    }

    fn procedures(&self) -> Vec<(&'static str, Form)> {
        procedures::catalogue::forms()
    }

    fn procedure(
        &self,
        rules: &Rulebook,
        name: &str,
        situation: &Filled,
    ) -> Result<Box<dyn Resolvable>, Problem> {
        procedures::catalogue::build(Book::of(rules)?, name, situation)
    }

    fn recruiter(&self, rules: &Rulebook, setup: &Answers) -> Result<Box<dyn Recruiter>, Problem> {
        Ok(Box::new(muster::Depot::new(Book::of(rules)?, setup)))
    }

    fn muster(&self, draft: Draft, rules: Rulebook, staging: Staging) -> Result<Box<dyn Battle>, Problem> {
        linstock_fog::lay_on(muster::muster(draft, Book::of(&rules)?, rules, staging)?)
    }
}

#[test]
fn every_number_reaches_the_book_and_the_text() {
    linstock_conformance::house::numbers(
        &RULESET,
        Book::IDS,
        Book::checked,
        &["vb.stand.limits", "vb.cmd.chart-", "vb.terrain."],
    );
}
