//! Action and Reaction (John Michael Priest), for the American Civil War. Unofficial: what his posts do
//! not give is filled by house rules, and marked so.
//!
//! Internal to Linstock: only the command line, the files and the HTTP API are stable.

mod army;
mod audit;
mod battle;
mod book;
mod doctrine;
mod fog;
#[cfg(not(test))]
mod limits;
mod muster;
mod primer;
mod procedures;
mod roster;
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

pub struct ActionAndReaction;

pub static RULESET: ActionAndReaction = ActionAndReaction;

static RULEBOOK: LazyLock<Rulebook> = LazyLock::new(|| {
    linstock_fog::rulebook(include_str!("../rulebook.toml"), |rules| Book::checked(rules).map(drop))
});

impl Ruleset for ActionAndReaction {
    fn about(&self) -> &'static About {
        &primer::ABOUT
    }

    fn rulebook(&self) -> &Rulebook {
        &RULEBOOK
    }

    fn scenarios(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("little-round-top", include_str!("../scenarios/little-round-top.toml")),
            ("cornfield", include_str!("../scenarios/cornfield.toml")),
            ("brawners-farm", include_str!("../scenarios/brawners-farm.toml")),
            ("action-reaction-equal", include_str!("../scenarios/action-reaction-equal.toml")),
        ]
    }

    fn battle_keys(&self) -> &'static [&'static str] {
        &["unit.formation", "unit.limbered"]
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
