//! Pickets: companies of foot that march and fire. It is the least that uses the map, the umpire, the fog and the
//! general, and `docs/new-rule-set.md` walks through it. The program does not offer it.

mod battle;
mod book;
mod doctrine;
mod fog;
mod march;
mod muster;
mod preview;
mod turn;
mod view;
mod volley;

use book::Book;
use linstock_core::Problem;
use linstock_core::contract::{About, Battle, Lesson, Ruleset, Staging};
use linstock_core::form::{Filled, Form};
use linstock_core::odds::{Resolvable, one_stage};
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::Draft;
use std::sync::LazyLock;
use volley::Volley;

pub struct Pickets;

pub static RULESET: Pickets = Pickets;

static RULEBOOK: LazyLock<Rulebook> = LazyLock::new(|| {
    linstock_fog::rulebook(include_str!("../rulebook.toml"), |rules| Book::checked(rules).map(drop))
});

impl Ruleset for Pickets {
    fn about(&self) -> &'static About {
        &About {
            id: "pickets",
            title: "Pickets",
            credit: "Made up for Linstock's manual.",
            primer: &[Lesson { title: "A turn", text: "Each company marches or fires.", rule: "px.turn" }],
        }
    }

    fn rulebook(&self) -> &Rulebook {
        &RULEBOOK
    }

    fn scenarios(&self) -> &'static [(&'static str, &'static str)] {
        &[("pickets-equal", include_str!("../scenarios/pickets-equal.toml"))]
    }

    fn procedures(&self) -> Vec<(&'static str, Form)> {
        vec![("fire", Volley::form())]
    }

    fn procedure(&self, rules: &Rulebook, _: &str, given: &Filled) -> Result<Box<dyn Resolvable>, Problem> {
        let (book, volley) = (Book::of(rules)?, Volley::given(given));
        Ok(one_stage(move |play| volley.roll(&book, play)))
    }

    fn muster(&self, draft: Draft, rules: Rulebook, staging: Staging) -> Result<Box<dyn Battle>, Problem> {
        linstock_fog::lay_on(muster::muster(draft, rules, staging)?)
    }
}

#[test]
fn every_number_reaches_the_book_and_the_text() {
    linstock_conformance::house::numbers(&RULESET, Book::IDS, Book::checked, &[]);
}
