//! Writes one side's head counts as commands, leaders and units.

use crate::doc::{Path, list, neat, to_key, to_side};
use crate::enlist::UNNAMED;
use crate::recruits::{Assumed, Body, bodies};
use crate::wire::Doc;
use linstock_core::form::Answers;
use linstock_core::head_count::HeadCount;
use linstock_core::recruit::{Post, Recruiter, Recruits, SideWords, named};
use linstock_core::scenario::UNIT_LIMIT;
use linstock_core::{Point, Problem, Side};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A name's limit is 200 letters, and some are added to.
const MOST_LETTERS: usize = 170;

const USUAL_COATS: [&str; 2] = ["red", "blue"];
const COATS: [(&str, &[&str]); 4] = [
    ("red", &["brit", "english", "hanover", "saxon", "dane", "danish"]),
    ("blue", &["french", "france", "prussia", "swed", "americ"]),
    ("white", &["austria", "imperial", "spain", "spanish"]),
    ("green", &["russia"]),
];

pub fn tidy(name: &str, otherwise: &str) -> String {
    let words: Vec<&str> =
        name.split(|it: char| it.is_whitespace() || it.is_control()).filter(|it| !it.is_empty()).collect();
    if words.is_empty() { otherwise.to_owned() } else { words.join(" ").chars().take(MOST_LETTERS).collect() }
}

pub fn too_many() -> Problem {
    Problem::new(
        "these troops pass the limit of 2,000 units",
        "leave some out, and check the largest numbers",
    )
}

/// Adds one side's troops.
pub struct Clerk<'a> {
    pub doc: &'a mut Doc,
    pub recruiter: &'a dyn Recruiter,
    pub side: Side,
    pub assumed: &'a mut Assumed,
    /// The leaders and units added, which have no proper place yet.
    pub added: &'a mut Vec<Path>,
}

/// A command that the troops pass through or join.
struct Posting {
    path: Path,
    leader: Option<String>,
    units: Vec<Recruits>,
    is_new: bool,
}

impl Clerk<'_> {
    /// Gives a side with no troops the keys that suit these.
    pub fn found_side(&mut self, counts: &[&HeadCount]) {
        let (path, enemy) = (to_side(self.side), self.side.enemy());
        let (old, listed) = (self.doc.name(&path).to_owned(), counts.first().map_or("", |count| &count.side));
        let name = if UNNAMED.contains(&&*old) { tidy(listed, &old) } else { old.clone() };
        if name != self.doc.name(&to_side(enemy)) {
            self.doc.set(&path, "name", &*name);
            let objectives = self.doc.items(&[], "objectives");
            let naming = objectives.iter().flat_map(|it| [(&it[..], "held-by"), (&it[..], "counts-for")]);
            for (table, key) in naming.chain([(&[][..], "first")]) {
                if self.doc.at(table)[key] == *old {
                    self.doc.set(table, key, &*name);
                }
            }
        }
        let mut nations: BTreeMap<&str, u64> = BTreeMap::new();
        for (nation, men) in counts.iter().filter_map(|count| Some((count.nation.as_deref()?, count.men))) {
            *nations.entry(nation).or_default() += u64::from(men.unwrap_or(1));
        }
        let words =
            SideWords { name: &name, nation: nations.into_iter().max_by_key(|it| it.1).map(|it| it.0) };
        let settled = self.doc.has_troops(enemy) || (counts.is_empty() && self.side == Side::SECOND);
        let theirs = if settled { self.doc.side_keys(enemy) } else { Answers::new() };
        let mut own = self.assumed.of(&name, |assumed| self.recruiter.side(&words, &theirs, assumed));
        let coat = named(&format!("{name} {}", words.nation.unwrap_or_default()), &COATS);
        let coat =
            own.get("colour").cloned().unwrap_or(coat.unwrap_or(USUAL_COATS[self.side.index()]).into());
        let taken = theirs.get("colour").cloned().or(settled.then(|| USUAL_COATS[enemy.index()].into()));
        let spare = if coat == "red" { "blue" } else { "red" };
        own.insert("colour".to_owned(), if Some(&coat) == taken.as_ref() { spare.into() } else { coat });
        own.into_iter().for_each(|(key, value)| self.doc.set(&path, &key, value));
    }

    fn entry(&self, name: String, keys: Answers) -> Value {
        let at = self.doc.table().map(|table| neat(Point::new(table.width, table.depth) * 0.5));
        let shared = [("name".to_owned(), name.into())].into_iter().chain(at.map(|at| ("at".to_owned(), at)));
        shared.chain(keys).collect()
    }

    /// The command of this name under `above`. One of the same name elsewhere is told apart by its superior's.
    fn command(&mut self, postings: &mut Vec<Posting>, name: &str, above: Option<usize>) -> usize {
        let under = above.map(|above| self.doc.name(&postings[above].path).to_owned());
        let named = |name: &str| postings.iter().position(|posting| self.doc.name(&posting.path) == name);
        let elsewhere = |&nth: &usize| {
            postings[nth].is_new && self.doc.at(&postings[nth].path)["under"].as_str() != under.as_deref()
        };
        let name = match (named(name).filter(elsewhere), &under) {
            (Some(_), Some(under)) => tidy(&format!("{name}, {under}"), name),
            _ => name.to_owned(),
        };
        named(&name).unwrap_or_else(|| {
            let path = self.doc.push(&to_side(self.side), "commands", json!({ "name": name }));
            self.doc.set(&path, "under", under);
            postings.push(Posting { path, leader: None, units: Vec::new(), is_new: true });
            postings.len() - 1
        })
    }

    /// The command that takes one more of these troops: `own`, or one beside it.
    fn with_room(&mut self, postings: &mut Vec<Posting>, own: usize, body: &Body, mixed: bool) -> usize {
        let (mut name, under) = (
            self.doc.name(&postings[own].path).to_owned(),
            self.doc.at(&postings[own].path)["under"].clone(),
        );
        let above = postings.iter().position(|posting| under == self.doc.name(&posting.path));
        let mut taker = own;
        if mixed && self.recruiter.keeps_guns_apart() {
            name += if body.recruits.service.is_artillery() { ", guns" } else { ", foot" };
            self.assumed.note(&body.name, "Guns and foot cannot share a command, so given one of their own");
            taker = self.command(postings, &name, above);
        }
        let most = self.recruiter.most_in_a_command().max(1);
        for part in 2.. {
            if list(&self.doc.at(&postings[taker].path)["units"]).len() < most {
                break;
            }
            taker = self.command(postings, &format!("{name}, part {part}"), above);
        }
        if taker != own && !(mixed && self.recruiter.keeps_guns_apart()) {
            self.assumed.note(&body.name, format!("A command has at most {most} units, so put in another"));
        }
        taker
    }

    pub fn take_on(&mut self, counts: &[&HeadCount]) -> Result<(), Problem> {
        let old = self.doc.commands(self.side).into_iter();
        let mut postings: Vec<_> =
            old.map(|path| Posting { path, leader: None, units: Vec::new(), is_new: false }).collect();
        let (keys, side) = (self.doc.side_keys(self.side), self.doc.name(&to_side(self.side)).to_owned());
        let top = counts.first().and_then(|count| count.above.first());
        let top = top.filter(|_| {
            postings.is_empty() && counts.iter().all(|it| it.above.first().or(Some(&it.command)) == top)
        });
        let army_post = Post { is_army: true, is_senior: true, units: &[], side: &keys };
        let chained = self.recruiter.leader(&army_post).is_some();
        if postings.is_empty() && chained {
            self.command(
                &mut postings,
                &tidy(top.map_or(&format!("{side} headquarters"), |top| top), &side),
                None,
            );
        }
        for count in counts {
            let names = count
                .above
                .iter()
                .filter(|_| chained)
                .chain([&count.command])
                .skip(usize::from(top.is_some() && chained));
            let mut own = chained.then_some(0);
            if let Some(army) = postings.first_mut().filter(|army| chained && army.leader.is_none()) {
                army.leader =
                    top.into_iter().chain([&count.side]).find_map(|name| count.seniors.get(name)).cloned();
            }
            for name in names {
                let nth = self.command(&mut postings, &tidy(name, "Main body"), own.filter(|_| chained));
                postings[nth].leader = postings[nth].leader.take().or(count.seniors.get(name).cloned());
                own = Some(nth);
            }
            let own = own.unwrap_or_default();
            postings[own].leader = postings[own].leader.take().or(count.leader.clone());
            for body in bodies(count, self.assumed) {
                let entries = self
                    .assumed
                    .of(&body.name, |assumed| self.recruiter.unit(&body.recruits, &keys, assumed));
                if self.added.len() + entries.len() > UNIT_LIMIT || postings.len() > UNIT_LIMIT {
                    return Err(too_many());
                }
                let has_guns = list(&self.doc.at(&postings[own].path)["units"])
                    .first()
                    .map(|unit| !unit["guns"].is_null());
                let mixed = has_guns.is_some_and(|guns| guns != body.recruits.service.is_artillery());
                let (name, several) = (tidy(&body.name, "Unnamed unit"), entries.len() > 1);
                for (nth, mut entry) in (1..).zip(entries) {
                    entry.extend(body.unconfirmed.then(|| ("unconfirmed".to_owned(), true.into())));
                    let taker = self.with_room(&mut postings, own, &body, mixed);
                    let entry =
                        self.entry(if several { format!("{name} ({nth})") } else { name.clone() }, entry);
                    self.added.push(self.doc.push(&postings[taker].path, "units", entry));
                    postings[taker].units.push(body.recruits.clone());
                }
            }
        }

        self.appoint(&postings, &keys);
        Ok(())
    }

    fn appoint(&mut self, postings: &[Posting], side: &Answers) {
        for (nth, posting) in postings.iter().enumerate() {
            let name = self.doc.name(&posting.path).to_owned();
            let was_empty = list(&self.doc.at(&posting.path)["units"]).len() == posting.units.len()
                && !posting.units.is_empty();
            if !(posting.is_new || was_empty) || !self.doc.at(&posting.path)["leader"].is_null() {
                continue;
            }
            let is_senior = postings.iter().any(|other| self.doc.at(&other.path)["under"] == *name);
            let post = Post { is_army: nth == 0, is_senior, units: &posting.units, side };
            let Some(keys) = self.recruiter.leader(&post) else { continue };
            let leader = posting.leader.as_deref().map(|leader| tidy(leader, &name)).unwrap_or_else(|| {
                self.assumed.note(&name, "No leader is named, so given one");
                format!("{} commander", name.trim_end_matches(" headquarters"))
            });
            let leader = self.entry(leader, keys);
            self.doc.set(&posting.path, "leader", leader);
            self.added.push(to_key(&posting.path, "leader"));
        }
    }
}
