//! Reads this game's own keys of a scenario, and lays the battle out.

use crate::battle::{Armies, Company, Field, Roster};
use crate::book::Book;
use linstock_core::contract::Staging;
use linstock_core::ground::Sight;
use linstock_core::measure::{Shape, Size};
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::{Draft, Part};
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{Problem, Side, UnitId};
use linstock_field::{Map, Table};
use std::sync::Arc;

pub const STRONGEST: u16 = 8;
const USUAL_STRENGTH: u16 = 4;
const WOODS: Terrains = Terrains::of(&[Terrain::Woods]);

pub fn shape() -> Shape {
    Shape::single(Size { width: 3.0, depth: 1.0 })
}

pub fn muster(mut draft: Draft, rules: Rulebook, staging: Staging) -> Result<Field, Problem> {
    draft.allow_terrain(WOODS)?;
    let mut full = Vec::new();
    for unit in &mut draft.units {
        if unit.leads || unit.arrives.is_some() {
            return Err(unit
                .entry
                .place
                .problem("Pickets has no leaders or latecomers", "leave this one out"));
        }
        full.push(unit.entry.within("strength", 1..=STRONGEST)?.unwrap_or(USUAL_STRENGTH));
        draft.scenario.units.push(unit.unit(Part::Troops));
    }
    // Whatever key is left is a slip of the pen.
    let entries = draft.units.iter().map(|unit| &unit.entry).chain(&draft.commands).chain(&draft.sides);
    entries.chain([&draft.setup]).try_for_each(|entry| entry.finish())?;

    let mut scenario = draft.scenario;
    scenario.number_units();
    let mut map = (!staging.no_map).then(|| Map::new(&scenario, |_| shape()));
    if let Some(map) = &mut map {
        let place = |unit: UnitId| draft.units[unit.index()].entry.place.clone();
        map.lay_out(&scenario, UnitId::all(full.len()), |_| Terrains::NONE, place)?;
    }
    let companies = full.iter().map(|&strength| Company { strength, acted: false, awaited: false }).collect();
    let roster = Roster { turn: 0, first: Side::FIRST, active: Side::FIRST, companies, verdict: None };
    let sight = Sight { opaque: WOODS, edge: 2.0, ..Sight::CLEAR };
    let armies = Armies { scenario, book: Book::of(&rules)?, rules, full, sight };
    Ok(Field { armies: Arc::new(armies), roster, table: Table::new(map) })
}
