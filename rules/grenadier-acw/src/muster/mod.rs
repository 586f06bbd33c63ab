//! From a scenario file to a battle: its ground, its armies, and all onto the table.

mod commands;
mod recruit;
mod survivors;
mod units;
mod works;

pub use recruit::Depot;

use crate::army::{Armies, Profile};
use crate::battle::Field;
use crate::book::Book;
use crate::cover::{COVERT, IMPASSABLE, OBSTACLES, REDOUBTS, ROUGH};
use crate::roster::Roster;
use linstock_core::contract::Staging;
use linstock_core::ground::{Ground, Sight};
use linstock_core::problem::Place;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::{Draft, Unit};
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{Inches, Problem, UnitId};
use linstock_field::{Map, Table};
use std::sync::Arc;

/// Troops this near the wall of a building see out of it, and are seen.
const WINDOWS: Inches = 1.0;

/// A piece, and the line of the file that it came from.
struct Mustered {
    unit: Unit,
    profile: Profile,
    place: Place,
}

pub fn muster(mut draft: Draft, book: Book, rules: Rulebook, staging: Staging) -> Result<Field, Problem> {
    let plain = Terrains::of(&[Terrain::Hill, Terrain::Road, Terrain::Ford, Terrain::Bridge]);
    draft.allow_terrain(
        [COVERT, IMPASSABLE, OBSTACLES, REDOUBTS, ROUGH].into_iter().fold(plain, Terrains::or),
    )?;
    let historical = draft.setup.flag("historical")?;
    let (works, stone) = (works::redoubts(&mut draft, &book)?, works::stone(&mut draft)?);
    draft.setup.finish()?;
    let (pieces, commands, sides) = commands::armies(&mut draft, &book, historical)?;

    let mut scenario = draft.scenario;
    // A redoubt has a strength of its own, so the players can name only those that the scenario lists.
    let listed: Terrains = scenario.terrain.iter().map(|feature| feature.kind).collect();
    scenario.kinds = scenario.kinds.without(REDOUBTS.with(Terrain::Trench).without(listed));
    scenario.measure.yards_per_inch = Some(book.scale_ground.yards);
    scenario.measure.scale = Some(format!(
        "{} men to a figure, {} minutes to a turn",
        book.scale_ratio.men, book.scale_ground.minutes
    ));
    scenario.units = pieces.iter().map(|piece| piece.unit.clone()).collect();
    scenario.number_units();
    let sight = Sight {
        opaque: Terrains::of(&[Terrain::Building]),
        edge: WINDOWS,
        screens: vec![(Terrains::of(&[Terrain::Woods]), book.ground_sight.woods)],
        over_troops: true,
        ..Sight::CLEAR
    };
    let profiles = pieces.iter().map(|piece| piece.profile.clone()).collect();
    let free_deployment = staging.free_deployment && !staging.no_map;
    let armies =
        Armies { scenario, rules, book, profiles, commands, sides, works, stone, free_deployment, sight };
    let roster = Roster::new(&armies);
    let map = (!staging.no_map).then(|| lay_out(&armies, &roster, &pieces)).transpose()?;
    let field = Field { armies: Arc::new(armies), roster, table: Table::new(map) };
    for (unit, piece) in
        UnitId::all(pieces.len()).zip(&pieces).filter(|(unit, _)| field.roster[*unit].is_placed())
    {
        if let Err(linstock_core::Halt::Refused(why)) = field.looking(|look| look.may_start(unit)) {
            let rule = why.rule.map_or("", |rule| rule.as_str());
            let fault = format!("{} ({rule})", why.why.words(Some(&field.armies.scenario)));
            return Err(piece.place.problem(fault, "change its `at`"));
        }
    }
    Ok(field)
}

fn lay_out(armies: &Armies, roster: &Roster, pieces: &[Mustered]) -> Result<Map, Problem> {
    let book = &armies.book;
    let berths = [book.move_manoeuvre.berth, book.cmd_orders.close, book.move_tactical_limits.berth];
    let mut map = Map::new(&armies.scenario, |unit| armies.troops(unit, &roster[unit]).shape(book))
        .with_berths(&berths);
    let placed = UnitId::all(pieces.len()).filter(|&unit| roster[unit].is_placed());
    map.lay_out(&armies.scenario, placed.clone(), |_| IMPASSABLE, |unit| pieces[unit.index()].place.clone())?;
    placed.filter(|&unit| roster[unit].is_hidden()).for_each(|unit| map.hide(unit));
    Ok(map)
}
