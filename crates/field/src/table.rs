//! What a battle is fought on: the map, or a real table that people answer for.

use crate::Map;
use crate::map::Spot;
use linstock_core::action::Drag;
use linstock_core::asker::{Asker, Known};
use linstock_core::ground::{Crowded, Ground};
use linstock_core::measure::Shape;
use linstock_core::play::Told;
use linstock_core::scenario::{Part, Scenario};
use linstock_core::terrain::Terrains;
use linstock_core::{Point, Pose, Problem, Refusal, Side, UnitId};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Table {
    /// `None` at a real table.
    pub map: Option<Map>,
    /// What the players have said of a real table.
    known: Vec<Known>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Snapshot<R> {
    roster: R,
    places: Option<Vec<Spot>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    known: Vec<Known>,
}

impl Table {
    pub fn new(map: Option<Map>) -> Table {
        Table { map, known: Vec::new() }
    }

    /// The same, with each piece that has no place yet set down where the scenario puts it.
    pub fn paraded(&self, scenario: &Scenario, shape: impl Fn(UnitId) -> Shape) -> Table {
        let mut map = self.map.clone().unwrap_or_else(|| Map::new(scenario, &shape));
        for (id, unit) in UnitId::all(scenario.units.len()).zip(&scenario.units) {
            if unit.part != Part::Spare && !map.has(id) {
                map.put(id, unit.pose, shape(id));
            }
        }
        Table::new(Some(map))
    }

    pub fn place_of(&self, unit: UnitId) -> Option<Point> {
        self.map.as_ref().map(|map| map.rect(unit).centre)
    }

    /// For a guess at a hidden piece: sets it down in plain sight, near its place in the scenario.
    pub fn suppose(&mut self, unit: UnitId, shape: Shape, barred: Terrains) -> bool {
        self.map.as_mut().is_some_and(|map| {
            map.set_hidden(unit, false);
            map.arrive(unit, shape, barred)
        })
    }

    pub fn seen_by(&self, side: Option<Side>) -> Table {
        Table { map: self.map.as_ref().map(|map| map.seen_by(side)), known: self.known.clone() }
    }

    /// At a real table there is nobody to ask here, so questions of the ground come back unanswered.
    pub fn look<T>(&self, scenario: &Scenario, read: impl FnOnce(&dyn Ground) -> T) -> T {
        match &self.map {
            Some(map) => read(map),
            None => read(&Asker::new(scenario, &[], self.known.clone())),
        }
    }

    /// Lends the ground to an action or a step, with what a person has answered so far.
    pub fn lend<T>(
        &mut self,
        scenario: &Scenario,
        told: Told,
        apply: impl FnOnce(&mut dyn Ground) -> T,
    ) -> T {
        let watched = |ground: &mut dyn Ground| {
            let Some(onlooker) = told.onlooker else { return apply(ground) };
            let (mut apply, mut outcome) = (Some(apply), None);
            onlooker.watch(ground, &mut |ground| outcome = apply.take().map(|apply| apply(ground)));
            outcome.expect("an onlooker runs the rules once")
        };
        if let Some(map) = &mut self.map {
            return watched(map);
        }
        let mut asker = Asker::new(scenario, told.answers, std::mem::take(&mut self.known));
        let outcome = watched(&mut asker);
        self.known = asker.into_known();
        outcome
    }

    /// The words that suit a map, or those that suit a real table.
    pub fn either<T>(&self, on_a_map: T, at_a_table: T) -> T {
        if self.map.is_some() { on_a_map } else { at_a_table }
    }

    /// The map that a drag is on, and the piece in hand.
    pub fn dragging(&self, drag: &Drag) -> Result<(&Map, UnitId), Refusal> {
        let unique = (0..drag.units.len()).all(|nth| !drag.units[..nth].contains(&drag.units[nth]));
        let sane = unique && drag.facing.is_none_or(|facing| facing.abs() <= 3600.0);
        match (&self.map, drag.units.first(), sane) {
            (Some(map), Some(&lead), true) => Ok((map, lead)),
            _ => Err(Refusal::malformed(
                "A drag needs a map, a facing in degrees, and one or more different units",
            )),
        }
    }

    /// For an override: puts a piece at `to`, or as near as may be to where it last was, and gives its path.
    pub fn set_down(&mut self, unit: UnitId, to: Option<Pose>, shape: Shape) -> Result<Vec<Pose>, Crowded> {
        let Some(map) = &mut self.map else { return Ok(Vec::new()) };
        let from = map.pose(unit);
        let pose = to.or_else(|| map.free_near(unit, from, shape, Terrains::NONE)).unwrap_or(from);
        map.room(unit, pose, shape, Terrains::NONE)?;
        map.settle(unit, pose, shape);
        Ok(if pose == from { Vec::new() } else { vec![from, pose] })
    }

    pub fn snapshot(&self, roster: &impl Serialize) -> Value {
        let places = self.map.as_ref().map(Map::spots);
        serde_json::to_value(Snapshot { roster, places, known: self.known.clone() }).unwrap_or_default()
    }

    /// Reads a snapshot. `misfit` says what is impossible about a roster; of one that passes, `piece` gives
    /// each piece's shape and whether it has a place on the table.
    pub fn restored<R: DeserializeOwned>(
        &self,
        snapshot: &Value,
        misfit: impl FnOnce(&R) -> Option<&'static str>,
        piece: impl Fn(&R, UnitId) -> (Shape, bool),
    ) -> Result<(R, Table), Problem> {
        let damaged = |fault: &str| {
            Problem::new(format!("the snapshot is damaged: {fault}"), "use an unedited copy of the save")
        };
        let Snapshot { roster, places, known } =
            Snapshot::deserialize(snapshot).map_err(|error| damaged(&error.to_string()))?;
        if let Some(fault) = misfit(&roster) {
            return Err(damaged(fault));
        }
        let mut map = self.map.clone();
        let fits = match (&mut map, places) {
            (Some(map), Some(places)) => {
                map.restore(&places, |unit| piece(&roster, unit).0)
                    && UnitId::all(places.len()).all(|unit| map.has(unit) == piece(&roster, unit).1)
            }
            (map, places) => map.is_none() && places.is_none(),
        };
        if !fits {
            return Err(damaged("its positions do not match its roster"));
        }
        Ok((roster, Table { map, known }))
    }
}
