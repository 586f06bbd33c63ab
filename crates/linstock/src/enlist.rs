//! `linstock muster --ruleset`: head counts into a scenario, with the working.

use crate::SHELF;
use crate::files::{self, House};
use clap::Args;
use linstock_core::form::Answers;
use linstock_core::head_count::{HeadCount, Service};
use linstock_core::margin::{Note, Step};
use linstock_core::{Problem, Side, Source};
use linstock_staff::Staff;
use linstock_staff::wire::{Doc, Flaw, Proof, Total};
use serde::Serialize;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// Stands for an army that the list does not have, so that the scenario can be opened.
const PLACEHOLDER: &str = "To be mustered";

#[derive(Args)]
pub struct Enlist {
    /// Turn the men into this rule set's units, and show the working
    #[arg(long, value_name = "RULESET", group = "rules")]
    ruleset: Option<String>,
    /// Or add them to this scenario, which is left as it is; -o names the new one
    #[arg(long, value_name = "SCENARIO", group = "rules")]
    into: Option<PathBuf>,
    /// The table's width and depth in inches, as in 72x48
    #[arg(long, value_name = "WxD", value_parser = table, requires = "rules")]
    table: Option<[f64; 2]>,
    /// A key of the scenario's [setup], as in scale=battalion or field=[1500,2600]
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting, requires = "rules")]
    setup: Vec<(String, Value)>,
    #[command(flatten)]
    house: House,
}

#[derive(Serialize)]
pub struct Enlistment {
    /// As a file.
    pub scenario: String,
    mustered: Vec<Made>,
    totals: [Vec<Total>; 2],
    assumed: Vec<String>,
    advice: Vec<String>,
    faults: Vec<Flaw>,
    #[serde(skip)]
    sides: [String; 2],
}

/// What a leader or a unit came to.
#[derive(Serialize)]
struct Made {
    side: Side,
    name: String,
    pieces: Vec<String>,
    working: Vec<Note>,
}

fn table(given: &str) -> Result<[f64; 2], &'static str> {
    let inches = |word: &str| word.trim().parse().ok().filter(|inches: &f64| inches.is_finite());
    let size =
        given.split_once(['x', 'X', '×']).and_then(|(width, depth)| Some([inches(width)?, inches(depth)?]));
    size.ok_or("give a width and a depth in inches, as in 72x48")
}

/// A value is as it would be in the file, but a word needs no quotes.
fn setting(given: &str) -> Result<(String, Value), &'static str> {
    let (key, value) = given.split_once('=').ok_or("give a key and its value, as in scale=battalion")?;
    let read = Doc::read(&Source::new("--setup", &format!("value = {value}")));
    Ok((key.trim().to_owned(), read.map_or_else(|_| value.trim().into(), |doc| doc.0["value"].clone())))
}

fn is_placeholder(command: &Value) -> bool {
    command["name"] == PLACEHOLDER
}

impl Enlist {
    /// The scenario that the troops will join.
    fn start(&self, staff: Staff, list: &Path) -> Result<Option<Doc>, Problem> {
        let mut doc = match (&self.ruleset, &self.into) {
            (Some(ruleset), _) => staff.blank(ruleset)?,
            (_, Some(scenario)) => {
                let source = files::scenario(scenario)?;
                SHELF.open(
                    &source,
                    staff.house,
                    linstock_core::contract::Staging { no_map: true, free_deployment: false },
                )?;
                Doc::read(&source)?
            }
            _ if staff.house.is_empty() => return Ok(None),
            _ => return Err(Problem::new("--house has no rules to change", "give --ruleset too")),
        };
        for side in doc.0["sides"].as_array_mut().into_iter().flatten() {
            let mut commands = side["commands"].as_array().into_iter().flatten();
            if commands.clone().any(is_placeholder)
                && commands.all(|it| is_placeholder(it) || it["units"].is_null())
            {
                side["commands"] = Value::Null;
            }
        }
        if let (Some(stem), None) = (list.file_stem(), &self.into) {
            doc.0["title"] = stem
                .to_string_lossy()
                .chars()
                .filter(|it| !it.is_control())
                .take(200)
                .collect::<String>()
                .into();
        }
        if let Some([width, depth]) = self.table {
            doc.0["table"] = json!({ "width": width, "depth": depth });
        }
        let set = |doc: &mut Doc, keys: Answers| {
            keys.into_iter().for_each(|(key, value)| doc.0["setup"][key] = value)
        };
        let given: Answers = self.setup.iter().cloned().collect();
        set(&mut doc, given.clone());
        let proof = staff.proof(&doc);
        if let Some(flaw) =
            proof.faults.iter().find(|flaw| flaw.path.first() != Some(&Step::Key("sides".to_owned())))
        {
            return Err(Problem::new(&flaw.fault, format!("in --setup or --table, {}", flaw.cure)));
        }
        // Advice is followed for a new scenario, but for what has been given.
        for counsel in proof.advice.into_iter().filter(|_| self.into.is_none()) {
            set(&mut doc, counsel.setup.into_iter().chain(given.clone()).collect());
        }
        Ok(Some(doc))
    }

    /// `None` if no rule set is asked for.
    pub fn run(&self, list: &Path, counts: &[HeadCount]) -> Result<Option<Enlistment>, Problem> {
        let staff = Staff { shelf: SHELF, house: &self.house.read()? };
        let Some(doc) = self.start(staff, list)? else { return Ok(None) };
        let mut enlisted = staff.enlist(&doc, counts, None)?;
        if let Some(side) = Side::BOTH.into_iter().find(|&side| !enlisted.doc.has_troops(side)) {
            let (name, command) = (PLACEHOLDER.to_owned(), PLACEHOLDER.to_owned());
            let nobody =
                HeadCount { name, command, service: Some(Service::Infantry), ..HeadCount::default() };
            enlisted.doc = staff.enlist(&enlisted.doc, &[nobody], Some(side))?.doc;
            let text = format!(
                "The list has one army, so the other is a single unit, “{PLACEHOLDER}”. Muster it with --into."
            );
            enlisted.assumed.push(text);
        }
        Ok(Some(Enlistment::new(&enlisted.doc, staff.proof(&enlisted.doc), enlisted.assumed)))
    }
}

impl Enlistment {
    fn new(doc: &Doc, proof: Proof, assumed: Vec<String>) -> Enlistment {
        let mut advice: Vec<String> = proof.advice.into_iter().map(|counsel| counsel.text).collect();
        let mut mustered = Vec::new();
        for table in proof.tables {
            match table.path[..] {
                [_] => advice.extend(table.working.into_iter().map(|note| format!("{}.", note.text))),
                [_, Step::Nth(side), _, _, _, ..] => mustered.push(Made {
                    side: Side::BOTH[side],
                    name: doc.name(&table.path).to_owned(),
                    pieces: table.pieces.into_iter().map(|card| card.name).collect(),
                    working: table.working,
                }),
                _ => {}
            }
        }
        let sides = [0, 1].map(|nth| doc.0["sides"][nth]["name"].as_str().unwrap_or_default().to_owned());
        Enlistment {
            scenario: proof.file,
            mustered,
            totals: proof.totals,
            assumed,
            advice,
            faults: proof.faults,
            sides,
        }
    }

    pub fn words(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for side in Side::BOTH {
            let totals =
                self.totals[side.index()].iter().map(|total| format!("{} {}", total.label, total.value));
            lines.push(format!(
                "\n{}, mustered: {}",
                self.sides[side.index()],
                totals.collect::<Vec<_>>().join(", ")
            ));
            for made in self.mustered.iter().filter(|made| made.side == side) {
                lines.push(format!("  {}", made.name));
                lines.extend(made.working.iter().map(|note| format!("      {}  [{}]", note.text, note.rule)));
            }
        }
        let place = |flaw: &Flaw| flaw.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        let faults: Vec<String> =
            self.faults.iter().map(|it| format!("{}{}; {}", place(it), it.fault, it.cure)).collect();
        for (title, part) in [
            ("Assumed in mustering", &self.assumed),
            ("The table", &self.advice),
            ("To mend in the scenario", &faults),
        ] {
            lines.extend((!part.is_empty()).then(|| format!("\n{title}")));
            lines.extend(part.iter().map(|line| format!("  {line}")));
        }
        lines
    }
}
