//! From a scenario file to a battle: its armies, its terms, and all onto the table.

mod recruit;
mod survivors;
mod terms;
mod units;

pub use recruit::Depot;

use crate::army::{Armies, Corps, Host, Profile};
use crate::battle::Field;
use crate::book::Book;
use crate::kinds::Quality;
use crate::roster::{Roster, Whereabouts};
use crate::troops::IMPASSABLE;
use linstock_core::contract::Staging;
use linstock_core::ground::Sight;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::{Draft, OwnMeasure, Part, Scenario, UnitDraft};
use linstock_core::terrain::{Feature, FeatureId, Figure, Terrain, Terrains};
use linstock_core::{CommandId, Point, Problem, Side, UnitId};
use linstock_field::geometry::{contains, distance_to};
use linstock_field::{Map, Table};
use std::sync::Arc;

/// The ground that needs no class.
const PLAIN: Terrains =
    Terrains::of(&[Terrain::Hill, Terrain::Road, Terrain::River, Terrain::Ford, Terrain::Bridge]);
const MOST_AIDES: u8 = 20;

pub fn muster(mut draft: Draft, book: Book, rules: Rulebook, staging: Staging) -> Result<Field, Problem> {
    let classes = &book.terrain_classes;
    draft.allow_terrain(PLAIN.or(classes.rough).or(classes.difficult).or(classes.obstacles))?;
    let mut profiles = Vec::new();
    for (unit, UnitDraft { entry, side, leads, .. }) in UnitId::all(draft.units.len()).zip(&mut draft.units) {
        profiles.push(if *leads { units::commander } else { units::troops }(entry, &book, unit, *side)?);
        entry.finish()?;
    }
    let commands = commands(&draft, &book, &profiles)?;
    let sides = [host(&mut draft, Side::FIRST, &commands)?, host(&mut draft, Side::SECOND, &commands)?];
    for (entry, host) in draft.sides.iter().zip(&sides) {
        entry.tally("points", u32::from(host.aides) * u32::from(book.pre_points.aide));
    }
    let cost = |side: Side| {
        let pieces =
            profiles.iter().filter(|profile| profile.troops.side == side).map(|profile| profile.cost);
        pieces.sum::<u32>() + u32::from(sides[side.index()].aides) * u32::from(book.pre_points.aide)
    };
    let (mut terms, camp) =
        terms::read(&mut draft, cost(Side::FIRST).max(cost(Side::SECOND)), staging.free_deployment)?;
    terms.deploy &= !staging.no_map;

    let Draft { mut scenario, units, setup, .. } = draft;
    scenario.units =
        units.iter().map(|unit| unit.unit(if unit.leads { Part::Leader } else { Part::Troops })).collect();
    scenario.number_units();
    scenario.measure.own = Some(OwnMeasure { name: "paces".to_owned(), per_inch: book.scale_paces.per_inch });
    let screens = vec![(book.vis_sight.screens, book.inches(book.vis_sight.depth))];
    let sight = Sight { screens, over_troops: true, ..Sight::CLEAR };
    let keys = scenario.objectives.iter().map(|objective| area_at(&scenario, objective.at)).collect();
    let wagers = Default::default();
    let mut armies = Armies { scenario, rules, book, terms, profiles, sides, commands, keys, sight, wagers };
    if armies.terms.beach.is_some_and(|beach| beach > armies.edge(armies.terms.attacker)) {
        return Err(setup.problem(
            "beach",
            "the beach is off the table",
            "give a distance along the attacker's edge",
        ));
    }
    terms::apply(&mut armies, camp);
    let mut roster = Roster::new(&armies);
    let map = (!staging.no_map).then(|| lay_out(&armies, &mut roster, &units)).transpose()?;
    Ok(Field { armies: Arc::new(armies), roster, table: Table::new(map) })
}

fn commands(draft: &Draft, book: &Book, profiles: &[Profile]) -> Result<Vec<Corps>, Problem> {
    let mut commands =
        vec![Corps { general: None, units: Vec::new(), quality: Quality::Rabble }; draft.commands.len()];
    for (unit, listed) in UnitId::all(profiles.len()).zip(&draft.units) {
        let (corps, most) = (&mut commands[listed.command.index()], book.pre_generals.most);
        if listed.leads {
            corps.general = Some(unit);
        } else if corps.units.len() == usize::from(most) {
            let fault = format!("a command has at most {most} units (gp.pre.generals)");
            return Err(listed.entry.place.problem(fault, "split this command, and give each part a leader"));
        } else {
            corps.units.push(unit);
        }
    }
    for corps in &mut commands {
        let count = |&quality: &Quality| {
            corps.units.iter().filter(|it| profiles[it.index()].troops.quality == quality).count()
        };
        corps.quality = Quality::ALL.into_iter().rev().max_by_key(count).unwrap_or(corps.quality);
    }
    Ok(commands)
}

fn host(draft: &mut Draft, side: Side, commands: &[Corps]) -> Result<Host, Problem> {
    let (entry, scenario) = (&mut draft.sides[side.index()], &draft.scenario);
    if scenario.sides[side.index()].facing.rem_euclid(90.0) != 0.0 {
        return Err(entry.problem(
            "facing",
            "an army stands with one edge behind it",
            "give 0, 90, 180 or 270",
        ));
    }
    let mut host = Host { aides: entry.within("aides", 0..=MOST_AIDES)?.unwrap_or(0), ..Host::default() };
    entry.finish()?;
    for (id, corps) in
        (0..).map(CommandId).zip(commands).filter(|(id, _)| scenario.commands[id.index()].side == side)
    {
        host.commanders.extend(corps.general);
        if host.commanders.is_empty() {
            let fault = "this army has no commander-in-chief (gp.cmd.ratings)";
            return Err(draft.commands[id.index()].place.problem(fault, "give its first command a `leader`"));
        }
        host.units.extend(&corps.units);
        host.commands.extend((!corps.units.is_empty()).then_some(id));
    }
    Ok(host)
}

/// The smallest area that a point is in.
fn area_at(scenario: &Scenario, at: Point) -> Option<FeatureId> {
    let holds = |(_, feature): &(FeatureId, &Feature)| {
        feature.figure == Figure::Area && contains(&feature.points, at)
    };
    (0..)
        .zip(&scenario.terrain)
        .filter(holds)
        .min_by(|a, b| a.1.area().total_cmp(&b.1.area()))
        .map(|(id, _)| id)
}

fn lay_out(armies: &Armies, roster: &mut Roster, listed: &[UnitDraft]) -> Result<Map, Problem> {
    let (book, all) = (&armies.book, UnitId::all(listed.len()));
    let zones = Side::BOTH.map(|side| armies.zone(side));
    for (unit, UnitDraft { name, side, pose, entry, .. }) in all.clone().zip(listed) {
        let bound =
            armies.terms.engagement.is_some() && (roster[unit].is_present() || armies.marches_on(*side));
        if bound && distance_to(&zones[side.index()], Figure::Area, pose.at()) > linstock_core::measure::HAIR
        {
            let [near, _, far, _] = [0, 1, 2, 3].map(|nth| zones[side.index()][nth]);
            let cure = format!("put it between [{}, {}] and [{}, {}]", near.x, near.y, far.x, far.y);
            return Err(entry.problem(
                "at",
                format!("{name} is outside its side's zone (gp.pre.set-up)"),
                cure,
            ));
        }
    }
    let berths = [book.move_rates.berth, book.move_march.berth].map(|paces| book.inches(paces));
    let mut map =
        Map::new(&armies.scenario, |unit| armies.shape(unit, roster[unit].state)).with_berths(&berths);
    let present: Vec<UnitId> = all.filter(|&unit| roster[unit].is_present()).collect();
    map.lay_out(
        &armies.scenario,
        present.clone(),
        |_| IMPASSABLE,
        |unit| listed[unit.index()].entry.place.clone(),
    )?;
    // A command is not shown until it is its turn to be placed.
    for unit in present.into_iter().filter(|_| armies.terms.deploy && armies.terms.engagement.is_some()) {
        map.lift(unit);
        roster[unit].whereabouts = Whereabouts::Awaited;
    }
    Ok(map)
}
