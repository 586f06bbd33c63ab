//! The same battle under another rule set: its units are read back into head counts, and mustered afresh.

use crate::Staff;
use crate::clerk::Clerk;
use crate::doc::{Path, Role, list, read, role, to_key, to_side};
use crate::recruits::Assumed;
use crate::trial::{Mustering, Trial};
use crate::wire::{Doc, Enlisted};
use linstock_core::form::Answers;
use linstock_core::head_count::{HeadCount, Seasoning, Service};
use linstock_core::recruit::{Recruiter, Recruits};
use linstock_core::terrain::Terrain;
use linstock_core::view::{Symbol, Token};
use linstock_core::{Problem, Side};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The keys that mean the same in every rule set.
const SIDE_KEYS: [&str; 7] = ["name", "colour", "briefing", "facing", "deployment", "bonus", "wins-ties"];

/// The plainest of each kind first, since it wins a tie.
const FOOT: [Service; 4] =
    [Service::Infantry, Service::LightInfantry, Service::Grenadiers, Service::Riflemen];
const HORSE: [Service; 5] = [
    Service::Cavalry,
    Service::LightCavalry,
    Service::HeavyCavalry,
    Service::Dragoons,
    Service::MountedInfantry,
];
const GUNS: [Service; 2] = [Service::Artillery, Service::HorseArtillery];
const QUALITIES: [Seasoning; 6] = [
    Seasoning::Veteran,
    Seasoning::Raw,
    Seasoning::Trained,
    Seasoning::Militia,
    Seasoning::Elite,
    Seasoning::Guards,
];

/// The troops that the old rule set would have written most like this entry.
fn likeliest(
    recruiter: &dyn Recruiter,
    side: &Answers,
    entry: &Value,
    plain: &Recruits,
    services: &[Service],
) -> Recruits {
    let qualities = || [None].into_iter().chain(QUALITIES.map(Some));
    let weights =
        if plain.pounds.is_none() && services == GUNS { vec![None, Some(12.0)] } else { vec![plain.pounds] };
    let mut candidates = Vec::new();
    for (&service, quality) in
        services.iter().flat_map(|service| qualities().map(move |quality| (service, quality)))
    {
        candidates.extend(weights.iter().map(|&pounds| Recruits {
            service,
            quality,
            pounds,
            ..plain.clone()
        }));
    }
    let misfit = |candidate: &Recruits| {
        let keys = recruiter.unit(candidate, side, &mut Vec::new()).into_iter().next().unwrap_or_default();
        keys.iter().map(|(key, value)| if entry[key] == *value { -2 } else { 1 }).sum::<i32>()
    };
    candidates.into_iter().min_by_key(misfit).unwrap_or(plain.clone())
}

struct Old<'a> {
    doc: &'a Doc,
    recruiter: &'a dyn Recruiter,
    mustering: &'a Mustering,
    pieces: BTreeMap<Path, Vec<Token>>,
}

impl Old<'_> {
    /// None for a single man or a wagon, or for a unit that is at fault.
    fn head_count(&self, side: Side, path: &Path) -> Option<HeadCount> {
        let (entry, command, keys) = (self.doc.at(path), self.doc.at(&path[..4]), self.doc.side_keys(side));
        let tallies = &self.mustering.pages.get(path)?.tallies;
        let &(heads, count) = tallies.iter().find(|tally| matches!(tally.0, "men" | "guns"))?;
        let services: &[Service] = match self.pieces.get(path)?[0].symbol {
            _ if heads == "guns" => &GUNS,
            Symbol::Cavalry | Symbol::CavalryColumn | Symbol::CavalrySkirmishers => &HORSE,
            _ => &FOOT,
        };
        let word = |keys: &[&str]| keys.iter().find_map(|key| read::<String>(&entry[key]));
        let plain = Recruits {
            service: services[0],
            count: (count as u32).max(1),
            quality: None,
            nation: word(&["nation"]).or(read(&command["nation"])).or_else(|| read(keys.get("nation")?)),
            weapon: word(&["weapon", "arms", "gun"]),
            pounds: read(&entry["pounds"]),
        };
        let Recruits { service, count, quality, nation, weapon, pounds } =
            likeliest(self.recruiter, &keys, entry, &plain, services);
        let commands = list(&self.doc.at(&to_side(side))["commands"]);
        let superior = |command: &&Value| {
            commands.iter().find(|it| it["name"].is_string() && it["name"] == command["under"])
        };
        let chain = std::iter::successors(superior(&command), superior).take(commands.len().min(64));
        let seniors =
            chain.clone().filter_map(|it| Some((read(&it["name"])?, read(&it["leader"]["name"])?))).collect();
        let mut above: Vec<String> = chain.filter_map(|command| read(&command["name"])).collect();
        above.reverse();
        Some(HeadCount {
            side: self.doc.name(&to_side(side)).to_owned(),
            command: self.doc.name(&path[..4]).to_owned(),
            above,
            seniors,
            leader: read(&command["leader"]["name"]),
            name: self.doc.name(path).to_owned(),
            men: (heads == "men").then_some(count),
            guns: if heads == "guns" { count } else { 0 },
            estimate: entry["unconfirmed"] == true,
            service: Some(service),
            quality,
            nation,
            weapon,
            pounds,
        })
    }
}

impl Staff<'_> {
    /// `new` has the house rules of the other rule set.
    pub fn convert(self, doc: &Doc, ruleset: &str, new: Staff) -> Result<Enlisted, Problem> {
        let (mustering, _) = Trial::needed(self, doc)?;
        let old =
            Old { doc, recruiter: &*self.recruiter(doc)?, pieces: mustering.pieces(), mustering: &mustering };
        let (blank, mut assumed) = (new.blank(ruleset)?, Assumed::default());
        let mut made = doc.clone();
        for key in ["ruleset", "setup", "rules", "sides"] {
            made.set(&[], key, blank.0[key].clone());
        }
        let (kinds, recruiter) = (new.proof(&blank).kinds, &*new.recruiter(&blank)?);
        let known =
            |feature: &&Value| read::<Terrain>(&feature["kind"]).is_some_and(|kind| kinds.contains(&kind));
        let (kept, lost): (Vec<&Value>, Vec<&Value>) = list(&doc.0["terrain"]).iter().partition(known);
        for feature in lost {
            let name = feature["name"].as_str().or(feature["kind"].as_str()).unwrap_or_default();
            assumed.note(name, "These rules have no such ground, so left out");
        }
        made.set(&[], "terrain", json!(kept));

        let mut added = Vec::new();
        for side in Side::BOTH {
            let mut counts = Vec::new();
            for path in doc.army(side).iter().filter(|path| role(path) == Some(Role::Unit)) {
                match old.head_count(side, path) {
                    Some(count) => counts.push(count),
                    None => assumed
                        .note(doc.name(path), "Not a body of troops that can be carried over, so left out"),
                }
            }
            let (path, counts): (_, Vec<&HeadCount>) = (to_side(side), counts.iter().collect());
            made.set(&path, "name", doc.name(&path));
            let mut clerk =
                Clerk { doc: &mut made, recruiter, side, assumed: &mut assumed, added: &mut added };
            clerk.found_side(&counts);
            let shared = SIDE_KEYS.into_iter().filter(|key| !doc.at(&path)[key].is_null());
            shared.for_each(|key| clerk.doc.set(&path, key, doc.at(&path)[key].clone()));
            clerk.take_on(&counts)?;
            for command in made.commands(side) {
                let was = doc.commands(side).into_iter().find(|old| doc.name(old) == made.name(&command));
                made.set(&command, "arrives", was.map(|old| doc.at(&old)["arrives"].clone()));
            }
        }
        if new.proof(&made).faults.iter().any(|flaw| flaw.path == to_key(&[], "objectives")) {
            for objective in
                made.items(&[], "objectives").iter().filter(|it| !doc.at(it)["held-by"].is_null())
            {
                made.set(objective, "held-by", Value::Null);
                assumed.note(doc.name(objective), "In these rules nobody holds an objective at the start");
            }
        }
        let mut assumed = assumed.sentences();
        assumed.push(
            "The armies are drawn up afresh, and the old rule set's own keys and options are left behind."
                .to_owned(),
        );
        assumed.extend(new.place(&mut made, &added)?);
        Ok(Enlisted { doc: made, assumed })
    }
}
