//! On War 1685-1845, an unsigned set of brigade-level rules. Unofficial: our copy breaks off before movement and
//! combat, which are filled by house rules, and marked so.
//!
//! Internal to Linstock: only the command line, the files and the HTTP API are stable.

mod army;
mod audit;
mod battle;
mod book;
mod doctrine;
mod fog;
mod formation;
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

pub struct OnWar;

pub static RULESET: OnWar = OnWar;

static RULEBOOK: LazyLock<Rulebook> = LazyLock::new(|| {
    linstock_fog::rulebook(include_str!("../rulebook.toml"), |rules| Book::checked(rules).map(drop))
});

impl Ruleset for OnWar {
    fn about(&self) -> &'static About {
        &primer::ABOUT
    }

    fn rulebook(&self) -> &Rulebook {
        &RULEBOOK
    }

    fn scenarios(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("garcia-hernandez", include_str!("../scenarios/garcia-hernandez.toml")),
            ("maida", include_str!("../scenarios/maida.toml")),
            ("barrosa", include_str!("../scenarios/barrosa.toml")),
            ("on-war-equal", include_str!("../scenarios/on-war-equal.toml")),
        ]
    }

    fn battle_keys(&self) -> &'static [&'static str] {
        &["setup.scouting", "setup.desert", "side.exit", "side.double", "unit.formation", "fallen.motivation"]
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
        let book = Book::of(rules)?;
        procedures::catalogue::build(if book.scale_figures.on { book.enlarged() } else { book }, name, given)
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
