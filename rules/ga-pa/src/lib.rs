//! After Gå På, 2nd edition, by Thomas Årnfelt. Unofficial: our copy is a sample with no dice table in it, so
//! those are house rules, and marked so.
//!
//! Internal to Linstock: only the command line, the files and the HTTP API are stable.

pub mod before;
pub mod book;
pub mod kinds;
pub mod recipe;
pub mod terms;

use book::Book;
use linstock_core::Source;
use linstock_core::rulebook::Rulebook;
use std::sync::LazyLock;

pub static RULEBOOK: LazyLock<Rulebook> = LazyLock::new(|| {
    let source = Source::new("rulebook.toml", include_str!("../rulebook.toml"));
    Rulebook::parse(&source, |rules| Book::checked(rules).map(drop))
        .unwrap_or_else(|problem| panic!("{problem}"))
});

#[test]
fn the_rulebook_has_the_rules_that_the_code_cites_and_every_number_that_it_quotes() {
    assert!(RULEBOOK.ids().eq(Book::IDS.iter().copied()));
    let unfilled: Vec<_> = RULEBOOK.rules().into_iter().filter(|rule| rule.text.contains('{')).collect();
    assert_eq!(unfilled, []);
}
