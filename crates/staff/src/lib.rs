//! Writing scenarios: head counts into units, armies onto the table, ground from a seed, and all that is amiss.
//!
//! It works on the file's own keys, and learns what they come to by having the rule set read them.
//!
//! Internal to Linstock: only the command line, the files and the HTTP API are stable.

mod array;
mod clerk;
mod convert;
mod deploy;
mod doc;
mod enlist;
mod ground;
mod makeshift;
mod proof;
mod recruits;
mod trial;
pub mod wire;
mod write;

use linstock_core::contract::{Ruleset, Shelf};
use linstock_core::entry::Entry;
use linstock_core::recruit::Recruiter;
use linstock_core::{Problem, Source};
use serde_json::json;
use wire::Doc;

/// The rule sets, and the house rules that a scenario is written under.
#[derive(Clone, Copy)]
pub struct Staff<'a> {
    pub shelf: Shelf,
    pub house: &'a [Source],
}

impl Staff<'_> {
    fn ruleset(self, doc: &Doc) -> Result<&'static dyn Ruleset, Problem> {
        self.shelf.ruleset(doc.ruleset())
    }

    /// A fault in the scenario's own rules is passed over here, since its proof reports it.
    fn recruiter(self, doc: &Doc) -> Result<Box<dyn Recruiter>, Problem> {
        let ruleset = self.ruleset(doc)?;
        let mut rules = ruleset.rulebook().clone();
        let own = Source::new("its rules", &Doc(json!({ "rules": doc.0["rules"] })).file());
        if Entry::parse(&own).and_then(|mut file| rules.apply(file.table("rules")?)).is_err() {
            rules = ruleset.rulebook().clone();
        }
        self.house.iter().try_for_each(|file| rules.apply_file(file))?;
        ruleset.recruiter(&rules, &doc::keys(&doc.0["setup"]))
    }
}
