//! Writing scenarios for the five rule sets: head counts, deployment, ground and faults.

mod enlisting;
mod ground;
mod proofs;

use linstock::SHELF;
use linstock_core::Source;
use linstock_core::contract::{Battle, Staging};
use linstock_core::head_count::HeadCount;
use linstock_staff::Staff;
use linstock_staff::wire::{Doc, Proof};
use serde_json::{Value, json};

fn staff() -> Staff<'static> {
    Staff { shelf: SHELF, house: &[] }
}

fn rulesets() -> impl Iterator<Item = &'static str> {
    SHELF.0.iter().map(|ruleset| ruleset.about().id)
}

fn built_in(id: &str) -> Doc {
    Doc::read(&SHELF.scenario(id).unwrap()).unwrap()
}

#[track_caller]
fn open(doc: &Doc) -> Box<dyn Battle> {
    let file = doc.file();
    SHELF
        .open(&Source::new("made", &file), &[], Staging::default())
        .unwrap_or_else(|why| panic!("{why}\n{file}"))
}

fn counts(list: Value) -> Vec<HeadCount> {
    serde_json::from_value(list).unwrap()
}

/// Two small armies of every arm.
fn armies() -> Vec<HeadCount> {
    let army = |side: &str| {
        counts(json!([
            { "side": side, "command": "Foot", "leader": "Årnfelt", "name": "<script>", "men": 449, "type": "infantry" },
            { "side": side, "command": "Foot", "name": "=1+1", "men": 250, "type": "light-infantry", "quality": "elite" },
            { "side": side, "command": "Foot", "name": "Guns", "guns": 4, "type": "artillery", "pounds": 6.0 },
            { "side": side, "command": "Horse", "name": "Dragoons", "men": 240, "type": "dragoons" },
        ]))
    };
    [army("North"), army("South")].concat()
}

fn enlisted(ruleset: &str, counts: &[HeadCount]) -> Doc {
    staff().enlist(&staff().blank(ruleset).unwrap(), counts, None).unwrap().doc
}

fn total(proof: &Proof, side: usize, label: &str) -> f64 {
    proof.totals[side].iter().find(|total| total.label == label).unwrap_or_else(|| panic!("no {label}")).value
}

/// The strength of each piece that the first entry of this name came to, and its working.
fn made(doc: &Doc, name: &str) -> (Vec<u16>, String) {
    let table =
        staff().proof(doc).tables.into_iter().find(|table| doc.name(&table.path) == name).expect(name);
    let working: Vec<String> = table.working.into_iter().map(|note| note.text).collect();
    (table.pieces.iter().map(|card| card.strength).collect(), working.join(". "))
}

fn entry<'a>(doc: &'a mut Doc, name: &str) -> &'a mut Value {
    let commands = doc.0["sides"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .flat_map(|side| side["commands"].as_array_mut().unwrap());
    let mut units = commands.filter_map(|command| command.get_mut("units")?.as_array_mut()).flatten();
    units.find(|unit| unit["name"] == name).expect(name)
}
