//! Grenadier ACW: "Morphing British Grenadier", a club's changes to British Grenadier for the American Civil War.
//! Unofficial: we have neither the parent game nor the club's tables, so most dice tables are house rules, and
//! marked so.
//!
//! Internal to Linstock: only the command line, the files and the HTTP API are stable.

mod army;
mod audit;
mod battle;
mod book;
mod cover;
mod doctrine;
mod fog;
mod guns;
#[cfg(not(test))]
mod limits;
mod muster;
mod order;
mod primer;
mod procedures;
mod roster;
mod table;
mod tasks;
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

pub struct GrenadierAcw;

pub static RULESET: GrenadierAcw = GrenadierAcw;

static RULEBOOK: LazyLock<Rulebook> = LazyLock::new(|| {
    linstock_fog::rulebook(include_str!("../rulebook.toml"), |rules| Book::checked(rules).map(drop))
});

impl Ruleset for GrenadierAcw {
    fn about(&self) -> &'static About {
        &primer::ABOUT
    }

    fn rulebook(&self) -> &Rulebook {
        &RULEBOOK
    }

    fn scenarios(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("hoovers-gap", include_str!("../scenarios/hoovers-gap.toml")),
            ("fort-gregg", include_str!("../scenarios/fort-gregg.toml")),
            ("mcphersons-ridge", include_str!("../scenarios/mcphersons-ridge.toml")),
            ("grenadier-acw-equal", include_str!("../scenarios/grenadier-acw-equal.toml")),
        ]
    }

    fn battle_keys(&self) -> &'static [&'static str] {
        &[
            "setup.redoubts",
            "setup.stone",
            "side.victory",
            "command.order",
            "command.goal",
            "unit.prone",
            "unit.bushwhackers",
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
        given: &Filled,
    ) -> Result<Box<dyn Resolvable>, Problem> {
        procedures::catalogue::build(Book::of(rules)?, name, given)
    }

    fn recruiter(&self, rules: &Rulebook, _: &Answers) -> Result<Box<dyn Recruiter>, Problem> {
        Ok(Box::new(muster::Depot(Book::of(rules)?)))
    }

    fn muster(&self, draft: Draft, rules: Rulebook, staging: Staging) -> Result<Box<dyn Battle>, Problem> {
        linstock_fog::lay_on(muster::muster(draft, Book::of(&rules)?, rules, staging)?)
    }
}

#[test]
fn every_number_reaches_the_book_and_the_text() {
    linstock_conformance::house::numbers(&RULESET, Book::IDS, Book::checked, &["bg.gun.types"]);
}
