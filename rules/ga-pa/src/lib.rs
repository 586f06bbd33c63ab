//! After Gå På, 2nd edition, by Thomas Årnfelt. Unofficial: our copy is a sample with no dice table in it, so
//! those are house rules, and marked so.
//!
//! Internal to Linstock: only the command line, the files and the HTTP API are stable.

mod army;
mod audit;
mod battle;
mod before;
mod book;
mod doctrine;
mod fog;
mod kinds;
#[cfg(not(test))]
mod limits;
mod muster;
mod primer;
mod procedures;
mod recipe;
mod roster;
mod table;
mod terms;
mod troops;
mod turn;

use book::Book;
use linstock_core::Problem;
use linstock_core::contract::{About, Battle, Ruleset, Staging};
use linstock_core::form::{Answers, Filled, Form};
use linstock_core::odds::Resolvable;
use linstock_core::pre_battle::PreBattle;
use linstock_core::recruit::Recruiter;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::Draft;
use std::sync::LazyLock;

pub struct GaPa;

pub static RULESET: GaPa = GaPa;

static RULEBOOK: LazyLock<Rulebook> = LazyLock::new(|| {
    linstock_fog::rulebook(include_str!("../rulebook.toml"), |rules| Book::checked(rules).map(drop))
});

impl Ruleset for GaPa {
    fn about(&self) -> &'static About {
        &primer::ABOUT
    }

    fn rulebook(&self) -> &Rulebook {
        &RULEBOOK
    }

    fn scenarios(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("fraustadt", include_str!("../scenarios/fraustadt.toml")),
            ("kliszow", include_str!("../scenarios/kliszow.toml")),
            ("blenheim", include_str!("../scenarios/blenheim.toml")),
            ("ga-pa-equal", include_str!("../scenarios/ga-pa-equal.toml")),
        ]
    }

    fn battle_keys(&self) -> &'static [&'static str] {
        &[
            "setup.type",
            "setup.attacker",
            "setup.invader",
            "setup.points",
            "setup.weather",
            "setup.deploy",
            "setup.beach",
            "setup.camp",
            "command.sally",
            "unit.formation",
            "unit.afoot",
            "fallen.leadership",
            "fallen.initiative",
            "fallen.monarch",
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

    fn pre_battle(&self) -> Option<PreBattle> {
        Some(before::conduct)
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
    linstock_conformance::house::numbers(&RULESET, Book::IDS, Book::checked, &[]);
}
