//! From a scenario file to a battle: units into pieces, commands into cards, and all onto the table.

mod recruit;
mod survivors;
mod units;

pub use units::pieces_for;

pub use recruit::Depot;

use crate::army::{Armies, Card, Flag, Profile};
use crate::battle::Field;
use crate::book::Book;
use crate::roster::Roster;
use crate::troops::{Arm, Troops};
use linstock_core::contract::Staging;
use linstock_core::ground::{Ground, Sight};
use linstock_core::problem::Place;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::{Draft, Scenario, UNIT_LIMIT, Unit};
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{CommandId, Problem, Side, UnitId};
use linstock_field::{Map, Table};
use std::sync::Arc;

const GROUND: Terrains = {
    use Terrain::*;
    Terrains::of(&[Hill, Crops, Woods, Boulders, Building, Road, Stream, Wall, Fence, Works])
};

const RANKS: [&str; 10] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10"];

/// A piece, and the line of the file that it came from.
struct Mustered {
    unit: Unit,
    troops: Troops,
    place: Place,
}

/// Whom a card calls, in the order of the pack.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Call {
    Brigade(CommandId),
    Skirmishers,
    Sharpshooters,
    Guns,
}

pub fn muster(mut draft: Draft, book: Book, rules: Rulebook, staging: Staging) -> Result<Field, Problem> {
    draft.allow_terrain(GROUND)?;
    draft.setup.finish()?;
    draft.commands.iter().try_for_each(|entry| entry.finish())?;
    let mut flags = [Flag::Union; 2];
    for (entry, flag) in draft.sides.iter_mut().zip(&mut flags) {
        *flag = entry.need("army")?;
        entry.finish()?;
    }
    if flags[0] == flags[1] {
        let cure = "make one `union` and the other `confederate`";
        return Err(draft.sides[1].problem(
            "army",
            "both sides are the same army, and would share a suit",
            cure,
        ));
    }
    if let Some(objective) = draft.scenario.objectives.iter().find(|objective| objective.held_by.is_some()) {
        let fault =
            format!("{} is held only by the regiments that stand on it (ar.victory.points)", objective.name);
        return Err(draft.file.problem("objectives", fault, "remove its `held-by`"));
    }

    let mut pieces = units::raise(&book, std::mem::take(&mut draft.units))?;
    if let Some(piece) = pieces.get(UNIT_LIMIT) {
        return Err(piece.place.problem("the pieces pass the limit of 2,000 units", "leave some out"));
    }
    for side in Side::BOTH {
        if pieces.iter().all(|piece| piece.unit.side != side || piece.troops.is_one_man()) {
            return Err(draft.sides[side.index()]
                .place
                .problem("this side has no regiment or guns", "add one"));
        }
    }
    let mut scenario = draft.scenario;
    let (cards, profiles) = deal(&scenario, flags, &mut pieces)?;
    scenario.measure.yards_per_inch = Some(book.scale_ground.yards / book.scale_ground.inches);
    scenario.units = pieces.iter().map(|piece| piece.unit.clone()).collect();
    scenario.number_units();
    let first_side = pieces.iter().filter(|piece| piece.unit.side == Side::FIRST).count() as u16;
    let corn = Terrains::of(&[Terrain::Crops]);
    let sight = Sight {
        opaque: Terrains::of(&[Terrain::Building]),
        screens: vec![(corn.with(Terrain::Woods), book.sight_line.screen)],
        over_troops: true,
        over_ground: corn,
        ..Sight::CLEAR
    };
    let ranks = [0..first_side, first_side..pieces.len() as u16];
    let armies = Armies { scenario, rules, book, profiles, ranks, flags, cards, sight };
    let roster = Roster::new(&armies, staging.free_deployment && !staging.no_map);
    let map = (!staging.no_map).then(|| lay_out(&armies, &roster, &pieces)).transpose()?;
    Ok(Field { armies: Arc::new(armies), roster, table: Table::new(map) })
}

/// Gives each piece its card. A leader follows his command: a brigadier rides, and a captain walks.
fn deal(
    scenario: &Scenario,
    flags: [Flag; 2],
    pieces: &mut [Mustered],
) -> Result<(Vec<Card>, Vec<Profile>), Problem> {
    let commands = scenario.commands.len();
    let (mut arms, mut leaders) = (vec![None; commands], vec![None; commands]);
    for (id, piece) in UnitId::all(pieces.len()).zip(pieces.iter()) {
        let command = piece.unit.command.index();
        match piece.troops.arm {
            Arm::Leader => leaders[command] = Some(id),
            arm @ (Arm::Regiment | Arm::Section) if *arms[command].get_or_insert(arm) != arm => {
                let fault =
                    "a command is a brigade of regiments or a battery of guns, not both (ar.turn.cards)";
                return Err(piece.place.problem(fault, "give the guns a [[sides.commands]] of their own"));
            }
            _ => {}
        }
    }
    let mut calls = Vec::new();
    for piece in pieces.iter_mut() {
        let call = match (piece.troops.arm, arms[piece.unit.command.index()]) {
            (Arm::Skirmisher, _) => Call::Skirmishers,
            (Arm::Sharpshooter, _) => Call::Sharpshooters,
            (_, Some(Arm::Regiment)) => Call::Brigade(piece.unit.command),
            (_, Some(_)) => Call::Guns,
            (_, None) => {
                let fault = "only a brigadier or a battery's captain has a figure (ar.command.brigadier)";
                return Err(piece
                    .place
                    .problem(fault, "remove this `leader`, or give his command some `units`"));
            }
        };
        piece.troops.mounted &= call != Call::Guns;
        calls.push((piece.unit.side, call));
    }
    let mut pack = calls.clone();
    pack.sort();
    pack.dedup();
    let mut cards: Vec<Card> = Vec::new();
    for &(side, call) in &pack {
        let units: Vec<UnitId> =
            UnitId::all(calls.len()).filter(|unit| calls[unit.index()] == (side, call)).collect();
        let (army, suit) =
            if flags[side.index()] == Flag::Union { ("Union", '♠') } else { ("Confederate", '♥') };
        let (rank, label) = match call {
            Call::Brigade(command) => {
                let rank =
                    RANKS.get(cards.iter().filter(|card| card.side == side).count()).ok_or_else(|| {
                        let fault = "a suit has cards for only 10 brigades (ar.turn.cards)";
                        pieces[units[0].index()].place.problem(fault, "merge some of this side's commands")
                    })?;
                (*rank, scenario.commands[command.index()].name.clone())
            }
            Call::Skirmishers => ("J", format!("{army} skirmishers")),
            Call::Sharpshooters => ("Q", format!("{army} sharpshooters")),
            Call::Guns => ("K", format!("{army} guns")),
        };
        cards.push(Card { side, face: format!("{rank}{suit}"), label, units });
    }
    let profile = |(id, piece): (UnitId, &Mustered)| Profile {
        start: piece.troops,
        card: pack.partition_point(|call| *call < calls[id.index()]) as u8,
        partner: match piece.troops.arm {
            Arm::Section => Some(UnitId(id.0 + 1)),
            Arm::Crew => Some(UnitId(id.0 - 1)),
            _ => None,
        },
        leader: leaders[piece.unit.command.index()].filter(|_| !piece.troops.is_one_man()),
    };
    Ok((cards, UnitId::all(pieces.len()).zip(pieces.iter()).map(profile).collect()))
}

fn lay_out(armies: &Armies, roster: &Roster, pieces: &[Mustered]) -> Result<Map, Problem> {
    let book = &armies.book;
    let (shape, barred) = (|unit| roster[unit].troops.shape(book), |unit| roster[unit].troops.barred(book));
    let mut map = Map::new(&armies.scenario, shape).with_berths(&[book.move_terrain.berth]).sloping();
    let present = armies.all().filter(|&unit| roster[unit].is_present());
    let (skirmishers, rest): (Vec<_>, Vec<_>) =
        present.partition(|&unit| roster[unit].troops.arm == Arm::Skirmisher);
    map.lay_out(&armies.scenario, rest, barred, |unit| pieces[unit.index()].place.clone())?;
    // The file gives them no place of their own, so they find one.
    match skirmishers.into_iter().find(|&unit| !map.arrive(unit, shape(unit), barred(unit))) {
        Some(unit) => {
            Err(pieces[unit.index()].place.problem("there is no room for its skirmishers", "change its `at`"))
        }
        None => Ok(map),
    }
}
