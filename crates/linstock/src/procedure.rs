//! `linstock resolve` and `linstock odds`: one volley, melee or test, away from any battle.

use crate::SHELF;
use crate::files::{House, Seed};
use crate::output::{Done, Output, columns, percent};
use clap::Args;
use linstock_core::dice::{Dice, Seeded, Typed};
use linstock_core::form::{Answers, Field, FieldKind, Form};
use linstock_core::log::Log;
use linstock_core::odds::{Breakdown, Chance, Resolvable};
use linstock_core::view::Working;
use linstock_core::{Halt, Play, Problem};
use serde::Serialize;
use serde_json::{Value, json};

const BAR: f64 = 40.0;
/// A range of whole numbers longer than this is listed by its ends.
const MOST_LISTED: f64 = 20.0;

#[derive(Args)]
pub struct Resolve {
    ruleset: String,
    /// `linstock odds RULESET` lists them, with their keys
    procedure: String,
    #[arg(value_name = "KEY=VALUE")]
    situation: Vec<String>,
    /// The faces that you rolled, in the order that the rules ask for them
    #[arg(long, value_name = "6,2,5", conflicts_with = "seed", allow_hyphen_values = true)]
    dice: Option<String>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    house: House,
}

#[derive(Args)]
pub struct Odds {
    ruleset: String,
    /// Leave it out to list the procedures and their keys
    procedure: Option<String>,
    #[arg(value_name = "KEY=VALUE")]
    situation: Vec<String>,
    #[command(flatten)]
    house: House,
}

#[derive(Serialize)]
struct Resolved {
    outcome: String,
    dice: Vec<u8>,
    working: Vec<Working>,
    /// Null for typed dice.
    seed: Option<u64>,
}

impl Resolve {
    pub fn run(self, out: Output) -> Done {
        let procedure = prepare(&self.ruleset, &self.procedure, &self.situation, &self.house)?;
        let resolved = match &self.dice {
            Some(list) => with_typed_dice(&*procedure, list)?,
            None => {
                let seed = self.seed.read()?;
                let resolved =
                    resolve(&*procedure, &mut Seeded::new(seed)).map_err(|halt| halted(halt, 0))?;
                Resolved { seed: Some(seed), ..resolved }
            }
        };
        out.show(&resolved, || {
            let lines = resolved.working.iter().map(|line| format!("  {line}"));
            let seed = resolved.seed.map(|seed| format!("Seed {seed}"));
            seed.into_iter().chain(lines).chain([format!("Outcome: {}", resolved.outcome)]).collect()
        })
    }
}

fn with_typed_dice(procedure: &dyn Resolvable, list: &str) -> Result<Resolved, Problem> {
    let faces = list.split([',', ' ']).filter(|face| !face.is_empty()).zip(1..).map(|(face, nth)| {
        let cure = "give the faces with commas between, as in --dice 6,2,5";
        face.parse().map_err(|_| Problem::new(format!("die {nth} cannot show `{face}`"), cure))
    });
    let mut faces: Vec<u8> = faces.collect::<Result<_, _>>()?;
    let (resolved, typed) = loop {
        let mut typed = Typed::new(faces.clone());
        let halt = match resolve(procedure, &mut typed) {
            Ok(resolved) => break (resolved, typed),
            Err(halt) => halt,
        };
        match &halt {
            // A D10 shows its ten as 0.
            Halt::Dice(wanted)
                if wanted.faces.last() == Some(&10)
                    && let Some((place, 0)) = wanted.wrong =>
            {
                faces[place] = 10
            }
            _ => return Err(halted(halt, faces.len())),
        }
    };
    if typed.surplus().is_empty() {
        return Ok(resolved);
    }
    let surplus = typed.surplus().iter().map(u8::to_string).collect::<Vec<_>>().join(",");
    let fault = format!("too many dice: this takes {}, so the surplus is `{surplus}`", resolved.dice.len());
    Err(Problem::new(fault, format!("leave out the last {}", typed.surplus().len())))
}

fn resolve(procedure: &dyn Resolvable, dice: &mut dyn Dice) -> Result<Resolved, Halt> {
    let mut log = Log::full();
    let outcome = procedure.resolve(&mut Play::new(dice, &mut log))?;
    let lines = log.events.iter().flat_map(|event| &event.working).chain(&log.working);
    let working: Vec<Working> = lines.map(|line| Working::new(line, None)).collect();
    let dice = working.iter().flat_map(|line| line.dice.clone()).collect();
    Ok(Resolved { outcome, dice, working, seed: None })
}

fn halted(halt: Halt, typed: usize) -> Problem {
    match halt {
        Halt::Dice(wanted) => {
            let roll = format!("\"{}\" [{}]", wanted.purpose.words(None), wanted.rule.as_str());
            let faces = wanted.faces_in_words();
            match wanted.wrong {
                Some((place, face)) => Problem::new(
                    format!("die {} cannot show {face}, in the roll {roll}", place + 1),
                    format!("give {faces}"),
                ),
                None => Problem::new(
                    format!("too few dice: the next, die {}, is for the roll {roll}", typed + 1),
                    format!("add {} more to --dice, showing {faces}", wanted.count),
                ),
            }
        }
        Halt::Refused(refusal) => {
            let rule = refusal.rule.map(|rule| format!(" [{}]", rule.as_str())).unwrap_or_default();
            Problem::new(refusal.why.words(None) + &rule, "change the situation")
        }
        Halt::Question(form) => {
            Problem::new(format!("this needs a table: {}", form.title), "play it in a game")
        }
    }
}

impl Odds {
    pub fn run(self, out: Output) -> Done {
        let Some(name) = &self.procedure else {
            self.house.rulebook(&self.ruleset)?;
            return list(&SHELF.ruleset(&self.ruleset)?.procedures(), out);
        };
        let chances = prepare(&self.ruleset, name, &self.situation, &self.house)?.chances();
        out.show(&chances, || {
            let bar = |p: f64| "█".repeat((p * BAR).round() as usize);
            let chart = |all: &[Chance]| {
                columns(all.iter().map(|one| [one.outcome.clone(), percent(one.p), bar(one.p)]))
            };
            let kind = if chances.exact { "Exact odds" } else { "An estimate from samples" };
            let mut lines = vec![format!("{kind} of `{name}`")];
            lines.extend(chart(&chances.outcomes));
            for Breakdown { title, mean, outcomes } in &chances.breakdowns {
                lines.extend([String::new(), format!("{title}: {mean:.2} on average")]);
                lines.extend(chart(outcomes));
            }
            lines
        })
    }
}

fn list(procedures: &[(&str, Form)], out: Output) -> Done {
    let key = |field: &Field| json!({ "name": field.name, "label": field.label, "default": field.default, "values": values(field), "kind": field.kind });
    let procedure = |(name, form): &(&str, Form)| json!({ "procedure": name, "title": form.title, "keys": form.fields.iter().map(key).collect::<Value>() });
    out.show(&procedures.iter().map(procedure).collect::<Value>(), || {
        let row = |field: &Field| {
            let default = field.default.as_str().map_or_else(|| field.default.to_string(), str::to_owned);
            [format!("  {}={default}", field.name), format!("{}: {}", field.label, field.wanted())]
        };
        let words = |(name, form): &(&str, Form)| {
            format!("{name}  {}\n{}", form.title, columns(form.fields.iter().map(row)).join("\n"))
        };
        vec![procedures.iter().map(words).collect::<Vec<_>>().join("\n\n")]
    })
}

/// Every value that a key takes, or for a wide range of numbers its two ends.
fn values(field: &Field) -> Value {
    match &field.kind {
        &FieldKind::Number { min, max, whole: true, .. } if max - min <= MOST_LISTED => {
            (min as i64..=max as i64).collect()
        }
        &FieldKind::Number { min, max, whole: true, .. } => json!([min as i64, max as i64]),
        FieldKind::Number { min, max, .. } => json!([min, max]),
        FieldKind::Flag => json!([false, true]),
        FieldKind::Choice { options } | FieldKind::Several { options } => {
            options.iter().map(|pick| pick.value.as_str()).collect()
        }
        FieldKind::Unit { among, .. } | FieldKind::Units { among } => json!(among),
        FieldKind::Point | FieldKind::Rows { .. } => json!([]),
    }
}

fn prepare(
    ruleset: &str,
    name: &str,
    situation: &[String],
    house: &House,
) -> Result<Box<dyn Resolvable>, Problem> {
    let (rules, ruleset) = (house.rulebook(ruleset)?, SHELF.ruleset(ruleset)?);
    ruleset.procedure(&rules, name, &ruleset.form_of(name)?.fill(&pairs(situation)?)?)
}

/// Reads `KEY=VALUE` arguments.
pub fn pairs(pairs: &[String]) -> Result<Answers, Problem> {
    let mut answers = Answers::new();
    for pair in pairs {
        let (key, text) = pair.split_once('=').ok_or_else(|| {
            Problem::new(format!("`{pair}` has no value"), format!("write it as {pair}=VALUE"))
        })?;
        // Lists are written as JSON; the form reads numbers and flags from text.
        let list = text.starts_with('[').then(|| serde_json::from_str(text).ok()).flatten();
        if answers.insert(key.to_owned(), list.unwrap_or_else(|| text.into())).is_some() {
            return Err(Problem::new(format!("`{key}` is given twice"), "give it once"));
        }
    }
    Ok(answers)
}
