//! From a scenario file to a battle: its terms, its armies, and all onto the table.

mod organise;
mod recruit;
mod survivors;
mod units;

pub use recruit::Depot;

use crate::army::{Armies, Deployment, Profile};
use crate::battle::Field;
use crate::book::Book;
use crate::roster::Roster;
use crate::troops::IMPASSABLE;
use linstock_core::contract::Staging;
use linstock_core::dice::Kindest;
use linstock_core::ground::{Ground, Sight};
use linstock_core::log::Log;
use linstock_core::measure::TABLE_LIMIT;
use linstock_core::problem::Place;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::{Draft, Unit};
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{Halt, Play, Problem, Side, UnitId};
use linstock_field::{Map, Table};
use std::sync::Arc;

const GROUND: Terrains = {
    use Terrain::*;
    Terrains::of(&[Hill, Woods, Steep, Building, Village, Road, Stream, River, Hedge, Wall, Ford, Bridge])
};

/// The largest figures, in millimetres, that the rulebook's distances suit as they are.
const SMALL_FIGURES: u8 = 18;

/// A piece, and the line of the file that it came from.
struct Mustered {
    unit: Unit,
    profile: Profile,
    place: Place,
    /// The unit that an Adjutant whom the file does not list is set beside.
    beside: Option<UnitId>,
}

pub fn muster(mut draft: Draft, book: Book, rules: Rulebook, staging: Staging) -> Result<Field, Problem> {
    draft.allow_terrain(GROUND)?;
    let drawn_large = match draft.setup.get::<u8>("figures")? {
        None | Some(15 | SMALL_FIGURES) => false,
        Some(25 | 28) => true,
        Some(other) => {
            let fault = format!("there are no distances for {other}mm figures (ow.scale.figures)");
            return Err(draft.setup.problem("figures", fault, "give 15, 18, 25 or 28"));
        }
    };
    let deployment = match (draft.setup.flag("scouting")?, staging.free_deployment && !staging.no_map) {
        (true, _) => Deployment::Scouted,
        (false, true) => Deployment::Free,
        (false, false) => Deployment::Given,
    };
    let desert = draft.setup.flag("desert")?;
    draft.setup.finish()?;

    let stretch = if book.scale_figures.on && !drawn_large { book.scale_figures.factor } else { 1.0 };
    enlarge(&mut draft, stretch)?;
    let large = drawn_large || book.scale_figures.on;
    let book = if large { book.enlarged() } else { book };
    let (pieces, sides) = organise::armies(&mut draft, &book, stretch)?;

    let mut scenario = draft.scenario;
    scenario.measure.scale = Some(format!("{} figures", if large { "25-28mm" } else { "15-18mm" }));
    scenario.units = pieces.iter().map(|piece| piece.unit.clone()).collect();
    scenario.number_units();
    let sight = Sight {
        opaque: Terrains::of(&[Terrain::Building]),
        screens: vec![(Terrains::of(&[Terrain::Woods]), book.terrain_sight.woods)],
        over_troops: true,
        ..Sight::CLEAR
    };
    let profiles = pieces.iter().map(|piece| piece.profile.clone()).collect();
    let armies = Armies {
        scenario,
        rules,
        book,
        large,
        profiles,
        sides,
        deployment,
        desert,
        sight,
        wagers: Default::default(),
    };
    if deployment == Deployment::Scouted {
        check_zones(&armies).map_err(|problem| problem.at(draft.setup.place_of("scouting")))?;
    }
    let roster = Roster::new(&armies);
    let map = (!staging.no_map).then(|| lay_out(&armies, &roster, &pieces)).transpose()?;
    let mut field = Field { armies: Arc::new(armies), roster, table: Table::new(map) };
    check_places(&mut field, &pieces)?;
    Ok(field)
}

/// Draws a scenario for larger figures.
fn enlarge(draft: &mut Draft, by: f64) -> Result<(), Problem> {
    let scenario = &mut draft.scenario;
    (scenario.table.width, scenario.table.depth) = (scenario.table.width * by, scenario.table.depth * by);
    if scenario.table.width.max(scenario.table.depth) > TABLE_LIMIT {
        let fault = "for larger figures this table would pass the limit of 1,200 inches";
        return Err(draft.file.problem("table", fault, "switch off ow.scale.figures"));
    }
    scenario.terrain.iter_mut().for_each(|feature| feature.width *= by);
    let points = (scenario.terrain.iter_mut().flat_map(|feature| &mut feature.points))
        .chain(scenario.labels.iter_mut().map(|label| &mut label.at))
        .chain(scenario.objectives.iter_mut().map(|objective| &mut objective.at))
        .chain(scenario.sides.iter_mut().flat_map(|army| &mut army.deployment));
    points.for_each(|point| *point = *point * by);
    draft.units.iter_mut().for_each(|unit| unit.pose = unit.pose.moved_to(unit.pose.at() * by));
    Ok(())
}

fn check_zones(armies: &Armies) -> Result<(), Problem> {
    let ([first, second], zone) = (Side::BOTH.map(|side| armies.outlook(side)), &armies.book.deploy_zone);
    if (first.home - second.home).rem_euclid(360.0) != 180.0 {
        return Err(Problem::new(
            "the armies do not deploy on opposite edges",
            "give the sides opposite facings",
        ));
    }
    if first.depth() < 2.0 * zone.depth || first.width() <= 2.0 * zone.ends {
        let fault = "the table has no room for two deployment zones (ow.deploy.zone)";
        return Err(Problem::new(fault, "use a larger table, or smaller zones"));
    }
    Ok(())
}

fn lay_out(armies: &Armies, roster: &Roster, pieces: &[Mustered]) -> Result<Map, Problem> {
    let (book, shape) = (&armies.book, |unit| armies.shape(unit, &roster[unit]));
    let mut map =
        Map::new(&armies.scenario, shape).with_berths(&[book.move_manner.berth, book.move_double.berth]);
    let placed = UnitId::all(pieces.len()).filter(|&unit| roster[unit].is_placed());
    let listed = placed.clone().filter(|unit| pieces[unit.index()].beside.is_none());
    map.lay_out(&armies.scenario, listed, |_| IMPASSABLE, |unit| pieces[unit.index()].place.clone())?;
    for (unit, host) in placed.filter_map(|unit| Some((unit, pieces[unit.index()].beside?))) {
        if map.set_beside(unit, shape(unit), host, IMPASSABLE).is_none() {
            let cure = "leave a space, or give this side `adjutants = false`";
            return Err(pieces[host.index()].place.problem("there is no room here for an Adjutant", cure));
        }
    }
    Ok(map)
}

/// The scenario's own positions must be a legal deployment.
fn check_places(field: &mut Field, pieces: &[Mustered]) -> Result<(), Problem> {
    if field.table.map.is_none() {
        return Ok(());
    }
    let listed = |unit: &UnitId| field.roster[*unit].is_placed() && pieces[unit.index()].beside.is_none();
    for unit in UnitId::all(pieces.len()).filter(listed) {
        if let Err(Halt::Refused(refusal)) = field.looking(|look| look.may_start(unit)) {
            let rule = refusal.rule.map_or("", |rule| rule.as_str());
            let fault = format!("{} ({rule})", refusal.why.words(Some(&field.armies.scenario)));
            return Err(pieces[unit.index()].place.problem(fault, "change its `at`"));
        }
    }
    field.refereeing(&mut Play::new(&mut Kindest, &mut Log::silent()), |referee| referee.mind_commanders());
    Ok(())
}
