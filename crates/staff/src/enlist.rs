//! Adds head counts to a scenario, as commands and units in its rule set's own keys.

use crate::Staff;
use crate::clerk::{Clerk, tidy, too_many};
use crate::doc::{list, to_side};
use crate::recruits::Assumed;
use crate::wire::{Doc, Enlisted};
use linstock_core::head_count::HeadCount;
use linstock_core::scenario::UNIT_LIMIT;
use linstock_core::{Problem, Side};
use serde_json::{Value, json};

pub const UNNAMED: [&str; 2] = ["First army", "Second army"];
const MOST_HEADS: u32 = 1_000_000;

/// The keys that no scenario can do without.
pub fn outline(ruleset: &str) -> Doc {
    let sides = UNNAMED.map(|name| json!({ "name": name }));
    Doc(json!({
        "title": "A new battle", "ruleset": ruleset, "turns": 10, "table": { "width": 72, "depth": 48 }, "sides": sides,
    }))
}

/// Which side each name in the list is: the one so named, or else one with no troops.
fn allot<'a>(doc: &Doc, counts: &'a [HeadCount]) -> Result<[Vec<&'a HeadCount>; 2], Problem> {
    let same = |a: &str, b: &str| a.trim().to_lowercase() == b.trim().to_lowercase();
    let is_named = |side: Side| counts.iter().any(|count| same(&count.side, doc.name(&to_side(side))));
    let mut names =
        Side::BOTH.map(|side| (is_named(side) || doc.has_troops(side)).then(|| doc.name(&to_side(side))));
    let mut sides = [Vec::new(), Vec::new()];
    for count in counts {
        let known = names.iter().position(|name| name.is_some_and(|name| same(name, &count.side)));
        let Some(nth) = known.or_else(|| names.iter().position(Option::is_none)) else {
            let [first, second] = names.map(Option::unwrap_or_default);
            let fault = format!("{} is of neither side, {first} or {second}", tidy(&count.name, "a unit"));
            return Err(Problem::new(
                fault,
                "give allies one side's name, or take the troops a side at a time",
            ));
        };
        names[nth].get_or_insert(&count.side);
        sides[nth].push(count);
    }
    Ok(sides)
}

impl Staff<'_> {
    /// An empty table, with two sides and no troops.
    pub fn blank(self, ruleset: &str) -> Result<Doc, Problem> {
        let mut doc = outline(ruleset);
        let recruiter = &*self.recruiter(&doc)?;
        doc.set(
            &[],
            "setup",
            Some(recruiter.setup()).filter(|setup| !setup.is_empty()).map(Value::from_iter),
        );
        for side in Side::BOTH {
            let (assumed, added) = (&mut Assumed::default(), &mut Vec::new());
            Clerk { doc: &mut doc, recruiter, side, assumed, added }.found_side(&[]);
        }
        Ok(doc)
    }

    /// Adds troops and finds them places: to `side`, or else by the sides that they name.
    pub fn enlist(self, doc: &Doc, counts: &[HeadCount], side: Option<Side>) -> Result<Enlisted, Problem> {
        if doc.items(&[], "sides").len() != 2 || list(&doc.0["sides"]).len() != 2 {
            return Err(Problem::new("a battle has two sides", "give two [[sides]] tables"));
        } else if counts.len() > UNIT_LIMIT
            || counts.iter().any(|it| it.guns.max(it.men.unwrap_or(0)) > MOST_HEADS || it.above.len() > 64)
        {
            return Err(too_many());
        }
        let sides = match side {
            Some(side) => Side::BOTH.map(|each| counts.iter().filter(|_| each == side).collect()),
            None => allot(doc, counts)?,
        };
        let (mut doc, recruiter) = (doc.clone(), &*self.recruiter(doc)?);
        let (mut assumed, mut added) = (Assumed::default(), Vec::new());
        for (side, counts) in Side::BOTH.into_iter().zip(&sides).filter(|(_, counts)| !counts.is_empty()) {
            let mut clerk =
                Clerk { doc: &mut doc, recruiter, side, assumed: &mut assumed, added: &mut added };
            if !clerk.doc.has_troops(side) {
                clerk.found_side(counts);
            }
            clerk.take_on(counts)?;
            // The enemy's keys must still suit, as when the first side turns out to be the Confederates.
            if !doc.has_troops(side.enemy()) {
                let (side, assumed) = (side.enemy(), &mut Assumed::default());
                Clerk { doc: &mut doc, recruiter, side, assumed, added: &mut added }.found_side(&[]);
            }
        }
        let mut assumed = assumed.sentences();
        if doc.table().is_some() {
            assumed.extend(self.place(&mut doc, &added)?);
        }
        Ok(Enlisted { doc, assumed })
    }
}
