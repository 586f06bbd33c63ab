//! What the map measured, as a person would tell it on the umpire's forms.

use super::tape::Short;
use linstock_core::action::Leg;
use linstock_core::asker::word_for;
use linstock_core::ground::{Crowded, Retired, Shot};
use linstock_core::route::{Patch, Route, Step};
use linstock_core::scenario::Scenario;
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{Inches, UnitId};
use serde_json::{Value, json};
use std::cmp::Ordering;

/// How long ground lasts that a piece only swings into.
const A_TOUCH: Inches = 1e-6;

pub fn yes(so: &bool) -> Value {
    json!({ "yes": so })
}

pub fn units(units: &impl AsRef<[UnitId]>) -> Value {
    json!({ "units": units.as_ref() })
}

pub fn cover(kinds: Terrains) -> Vec<Terrain> {
    kinds.iter().filter(|&kind| kind != Terrain::Hill).collect()
}

pub fn shot(shot: &Shot) -> Value {
    let rise = match shot.rise {
        Ordering::Greater => "higher",
        Ordering::Less => "lower",
        Ordering::Equal => "level",
    };
    let Shot { target, range, flank, stands, through, .. } = *shot;
    json!({ "target": target, "range": range, "flank": flank, "cover": cover(shot.cover), "rise": rise, "stands": stands, "through": through })
}

pub fn stopped(retired: &Retired) -> Value {
    json!({ "way": match retired.stopped {
        None => "clear",
        Some(Crowded::OffTable) => "table-edge",
        Some(Crowded::By(_)) => "enemy",
        Some(Crowded::On(kind)) => kind.id(),
    }})
}

/// The rows of a way, with those that are still lengthening.
struct Telling<'a> {
    scenario: &'a Scenario,
    gone: Inches,
    ground: Vec<Value>,
    /// An area, or with `None` the road, and its row.
    open: Vec<(Option<Patch>, usize)>,
}

impl Telling<'_> {
    fn mark(&mut self, what: &str) {
        self.ground.push(json!({ "what": what, "at": self.gone }));
    }

    fn begin(&mut self, patch: Option<Patch>, already: bool) {
        let what = patch.map_or("road".to_owned(), |patch| word_for(self.scenario, patch));
        self.open.retain(|open| open.0 != patch);
        self.open.push((patch, self.ground.len()));
        self.ground.push(json!({ "what": what, "at": self.gone, "for": A_TOUCH, "already": already }));
    }

    fn keep_to(&mut self, patch: Option<Patch>) {
        if self.open.iter().all(|open| open.0 != patch) {
            self.begin(patch, true);
        }
    }

    fn stretch(&mut self, inches: Inches, within: &[Option<Patch>]) {
        self.open.retain(|open| within.contains(&open.0));
        within.iter().for_each(|&patch| self.keep_to(patch));
        self.gone += inches;
        for &(_, row) in &self.open {
            self.ground[row]["for"] = (self.gone - self.ground[row]["at"].as_f64().unwrap_or(0.0)).into();
        }
    }
}

/// For the form of a march, a charge or a move that the rules call for.
pub fn way(scenario: &Scenario, route: &Route, legs: &[Leg]) -> Value {
    let mut telling = Telling { scenario, gone: 0.0, ground: Vec::new(), open: Vec::new() };
    let (mut told, mut through, mut also) = (json!({ "end": "misses" }), Vec::new(), Vec::new());
    for point in &route.waypoints {
        let at = telling.gone;
        if let Step::Turn { on_road: true, .. } = point.step {
            telling.keep_to(None);
        }
        match point.step {
            Step::Stretch { inches, bearing, ref within, on_road } => {
                let within: Vec<_> =
                    within.iter().copied().map(Some).chain(on_road.then_some(None)).collect();
                telling.stretch(inches, &within);
                told["bearing"] = bearing.into();
            }
            Step::Enter { patch, .. } => telling.begin(Some(patch), false),
            Step::Cross { kind, by, .. } => telling.mark(by.unwrap_or(kind).id()),
            Step::Contour { up, .. } => telling.mark(if up { "uphill" } else { "downhill" }),
            Step::Edge => telling.mark("edge"),
            Step::Pass { friend: unit } | Step::Meet { enemy: unit } => {
                through.push(json!({ "unit": unit, "at": at }))
            }
            Step::Near { enemy, berth } => through.push(json!({ "unit": enemy, "at": at, "within": berth })),
            Step::Turn { degrees, on: Some(_), .. } => told["wheel"] = degrees.into(),
            Step::Turn { .. } => told["about"] = true.into(),
            Step::Contact { enemy, flank } if legs.iter().any(|leg| leg.target() == Some(enemy)) => {
                (told["end"], told["flank"]) = ("strikes".into(), flank.into())
            }
            Step::Contact { enemy, flank } => also.push(json!({ "unit": enemy, "flank": flank })),
            Step::Astray { no_room: true, .. } => told["end"] = "no-room".into(),
            Step::Astray { .. } | Step::Change { .. } => {}
        }
    }
    // A charge's own distance begins where any march before it ends.
    let marched: Inches =
        legs.iter().map(|leg| if let Leg::Go { inches, .. } = leg { *inches } else { 0.0 }).sum();
    told["inches"] = (telling.gone - marched).max(0.0).into();
    (told["ground"], told["through"], told["also"]) = (telling.ground.into(), through.into(), also.into());
    told
}

/// A way, without what lies beyond the place where the figures stopped.
pub fn as_far_as(mut way: Value, short: Option<Short>) -> Value {
    let Some(Short { inches, at_once }) = short else { return way };
    let reached = |row: &Value| row["at"].as_f64() <= Some((inches - 0.01).max(0.0));
    for list in ["ground", "through"] {
        way[list].as_array_mut().into_iter().for_each(|rows| rows.retain(reached));
    }
    if at_once {
        way["end"] = "misses".into();
    }
    way
}
