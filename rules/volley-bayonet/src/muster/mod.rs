//! From a scenario file to a battle: units into stands, leaders into ranks, and all onto the table.

mod advice;
mod leaders;
pub mod lookups;
pub mod ratings;
mod recruit;
mod survivors;
mod units;

pub use recruit::Depot;

use crate::army::{Armies, Night, Profile, sight};
use crate::battle::Field;
use crate::book::Book;
use crate::roster::{Roster, Whereabouts};
use crate::scale::Laws;
use crate::troops::Nation;
use linstock_core::contract::Staging;
use linstock_core::problem::Place;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::{Draft, Part, UNIT_LIMIT, Unit, UnitDraft};
use linstock_core::terrain::Terrain::{Boulders, Building, Fence, Hedge, Steep, Wall};
use linstock_core::terrain::Terrains;
use linstock_core::{Problem, Side, UnitId};
use linstock_field::{Map, Table};
use std::sync::Arc;

/// A piece, and the line of the file that it came from.
struct Mustered {
    unit: Unit,
    profile: Profile,
    place: Place,
    /// For a DC whom the scenario does not name, the part of a legion that he leads.
    element: Option<leaders::Element>,
}

impl Mustered {
    fn new(draft: &UnitDraft, part: Part, profile: Profile) -> Mustered {
        Mustered { unit: draft.unit(part), profile, place: draft.entry.place_of("at").clone(), element: None }
    }
}

pub fn muster(mut draft: Draft, book: Book, rules: Rulebook, staging: Staging) -> Result<Field, Problem> {
    let unknown = Terrains::of(&[Boulders, Steep, Building, Hedge, Fence, Wall]);
    draft.allow_terrain(Terrains::ALL.without(unknown))?;
    let laws = Laws::new(book, draft.setup.need("scale")?);
    let year = draft.setup.within("year", 1775..=1783)?.ok_or_else(|| draft.setup.missing("year"))?;
    let night: Night = draft.setup.get("night")?.unwrap_or_default();
    if night.first.max(night.last) > 2 {
        return Err(draft.setup.problem(
            "night",
            "night lasts too long (vb.opt.night)",
            "give 0, 1 or 2 hours at each end",
        ));
    }
    advice::scale(&laws, &mut draft)?;
    draft.setup.finish()?;

    let (mut nations, mut forced_march) = (Vec::new(), [false; 2]);
    for (entry, marched) in draft.sides.iter_mut().zip(&mut forced_march) {
        nations.push(entry.need::<Nation>("nation")?);
        *marched = entry.flag("forced-march")?;
        entry.finish()?;
    }
    let mut commands: Vec<leaders::Post> = Vec::new();
    for (entry, command) in draft.commands.iter_mut().zip(&draft.scenario.commands) {
        let inherited =
            command.under.map_or(nations[command.side.index()], |under| commands[under.index()].nation);
        let nation = entry.get("nation")?.unwrap_or(inherited);
        commands.push(leaders::Post {
            nation,
            exhausts_as_one: entry.flag("exhausts-as-one")?,
            holder: None,
        });
        entry.finish()?;
    }

    let mut pieces = Vec::new();
    let mut battalions = units::Battalions::default();
    for mut unit in std::mem::take(&mut draft.units) {
        let post = &mut commands[unit.command.index()];
        match unit.leads {
            true => post.appoint(unit)?,
            false => units::raise(&laws, year, post.nation, &mut unit, &mut battalions, &mut pieces)?,
        }
        if let Some(piece) = pieces.get(UNIT_LIMIT) {
            return Err(piece
                .place
                .problem("the stands pass the limit of 2,000 units", "use a larger scale"));
        }
    }
    let (pieces, brigades) = leaders::organise(&laws, &draft.scenario, &commands, &battalions, pieces);

    let mut scenario = draft.scenario;
    scenario.measure.yards_per_inch = Some(laws.figures.yards);
    scenario.measure.scale = Some(format!("{} scale", laws.scale.id()));
    scenario.units = pieces.iter().map(|piece| piece.unit.clone()).collect();
    scenario.number_units();
    let first_side = pieces.iter().filter(|piece| piece.unit.side == Side::FIRST).count() as u16;
    let dark = laws.book.opt_night.sight * if night.moon { 1.0 } else { laws.book.opt_night.moonless };
    let armies = Armies {
        scenario,
        rules,
        ranks: [0..first_side, first_side..pieces.len() as u16],
        profiles: pieces.iter().map(|piece| piece.profile.clone()).collect(),
        brigades,
        forced_march,
        night,
        by_day: sight(&laws, f64::INFINITY),
        by_night: sight(&laws, dark),
        wagers: Default::default(),
        laws,
    };
    let map = (!staging.no_map).then(|| lay_out(&armies, &pieces)).transpose()?;
    let roster = Roster::new(&armies, staging.free_deployment && map.is_some());
    Ok(Field { armies: Arc::new(armies), roster, table: Table::new(map) })
}

fn lay_out(armies: &Armies, pieces: &[Mustered]) -> Result<Map, Problem> {
    let troops = |unit: UnitId| armies.troops(unit, &armies.profile(unit).start);
    let shape = |unit| troops(unit).shape(&armies.laws.book);
    let mut map = Map::new(&armies.scenario, shape);
    let present = |&unit: &UnitId| armies.profile(unit).start.whereabouts == Whereabouts::Present;
    let (barred, place) =
        (|unit| troops(unit).barred(&armies.laws), |unit: UnitId| pieces[unit.index()].place.clone());
    map.lay_out(&armies.scenario, UnitId::all(pieces.len()).filter(present), barred, place)?;
    Ok(map)
}
