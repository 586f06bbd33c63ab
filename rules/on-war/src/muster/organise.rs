//! The armies: who commands, who is attached to whom, and of what nation each is.

use super::Mustered;
use super::units::{self, Breed};
use crate::army::{Host, Profile};
use crate::book::Book;
use crate::procedures::scouting::Scouts;
use crate::troops::{Class, Foot, Rank, Troops};
use linstock_core::entry::Entry;
use linstock_core::problem::Place;
use linstock_core::scenario::{Draft, Part, UNIT_LIMIT, Unit};
use linstock_core::text::Who;
use linstock_core::{Problem, Side, UnitId, Units};
use std::collections::BTreeMap;

const RUSSIAN: &str = "russian";

fn nation(entry: &mut Entry, inherited: &str) -> Result<String, Problem> {
    Ok(entry
        .get::<String>("nation")?
        .map_or_else(|| inherited.to_owned(), |nation| nation.trim().to_lowercase()))
}

pub(super) fn armies(
    draft: &mut Draft,
    book: &Book,
    stretch: f64,
) -> Result<(Vec<Mustered>, [Host; 2]), Problem> {
    let mut pieces = Vec::new();
    let first = army(draft, Side::FIRST, (book, stretch), &mut pieces)?;
    let second = army(draft, Side::SECOND, (book, stretch), &mut pieces)?;
    if let Some(piece) = pieces.get(UNIT_LIMIT) {
        return Err(piece.place.problem("the armies pass the limit of 2,000 units", "leave some out"));
    }
    for (unit, piece) in UnitId::all(pieces.len()).zip(&mut pieces) {
        piece.profile.troops.who = Who::Unit(unit);
    }
    Ok((pieces, [first, second]))
}

fn army(
    draft: &mut Draft,
    side: Side,
    (book, stretch): (&Book, f64),
    pieces: &mut Vec<Mustered>,
) -> Result<Host, Problem> {
    let (entry, scenario) = (&mut draft.sides[side.index()], &draft.scenario);
    if scenario.sides[side.index()].facing.rem_euclid(90.0) != 0.0 {
        return Err(entry.problem(
            "facing",
            "an army has its back to one edge of the table",
            "give 0, 90, 180 or 270",
        ));
    }
    let own = nation(entry, "")?;
    let obeys: BTreeMap<String, String> = entry.get("obeys")?.unwrap_or_default();
    let (may_double, exit) = (entry.get("double")?.unwrap_or(true), entry.within("exit", 0.0..=10_000.0)?);
    let adjutants = entry.get("adjutants")?.unwrap_or(true);
    entry.finish()?;

    let mut nations = vec![String::new(); draft.commands.len()];
    for (nth, command) in scenario.commands.iter().enumerate().filter(|(_, command)| command.side == side) {
        let inherited = command.under.map_or(&own, |under| &nations[under.index()]).clone();
        nations[nth] = nation(&mut draft.commands[nth], &inherited)?;
        draft.commands[nth].finish()?;
    }

    let (start, mut scouts, mut parents) = (pieces.len(), Scouts::default(), Vec::new());
    for unit in draft.units.iter_mut().filter(|unit| unit.side == side) {
        let chief = (pieces.len() == start).then_some(if own == RUSSIAN {
            Rank::Divisional
        } else {
            Rank::Brigadier
        });
        if chief.is_some() && !unit.leads {
            let fault = "this army has no commander (ow.command.stands)";
            return Err(entry.place.problem(fault, "give its first command a `leader`"));
        }
        let (troops, breed) = match unit.leads {
            true => (units::commander(unit, chief)?, None),
            false => units::troops(unit, book, stretch)?,
        };
        let stands = if unit.arrives.is_none() { u16::from(troops.stands) } else { 0 };
        match breed {
            Some(Breed::Camels) => scouts.camels += stands,
            _ if breed.is_some() || troops.class.is_light() => scouts.light += stands,
            _ => {}
        }
        let nation = nation(&mut unit.entry, &nations[unit.command.index()])?;
        let mut profile = Profile::new(troops, nation);
        if !unit.leads {
            let parent = unit.entry.get::<String>("attached-to")?;
            parents
                .extend(parent.map(|name| (pieces.len(), name, unit.entry.place_of("attached-to").clone())));
            profile.colonel = unit.entry.get("colonel")?;
        }
        unit.entry.finish()?;
        let part = if unit.leads { Part::Leader } else { Part::Troops };
        pieces.push(Mustered {
            unit: unit.unit(part),
            profile,
            place: unit.entry.place.clone(),
            beside: None,
        });
    }
    parents.iter().try_for_each(|(nth, name, place)| attach(pieces, *nth, name, place))?;
    lend_officers(&mut pieces[start..], &obeys).map_err(|problem| problem.at(entry.place_of("obeys")))?;
    if own == RUSSIAN {
        check_brigades(&pieces[start..], book)?;
    }
    if adjutants && pieces[start + 1..].iter().all(|piece| piece.unit.part == Part::Troops) {
        appoint_adjutants(pieces, start, book);
    }
    let ids = UnitId::all(pieces.len()).skip(start);
    Ok(Host { pieces: ids.collect(), commander: UnitId(start as u16), scouts, may_double, exit })
}

impl Profile {
    fn new(troops: Troops, nation: String) -> Profile {
        Profile { troops, parent: None, attachments: Units::new(), nation, obeys: None, colonel: None }
    }
}

fn attach(pieces: &mut [Mustered], nth: usize, name: &str, place: &Place) -> Result<(), Problem> {
    let fellows =
        || (0..).map(UnitId).zip(&*pieces).filter(|(_, it)| it.unit.command == pieces[nth].unit.command);
    let mut named = fellows().filter(|(_, piece)| piece.unit.name == name).map(|(id, _)| id);
    let parent = match (named.next(), named.next()) {
        (Some(parent), None) => parent,
        (Some(_), Some(_)) => {
            return Err(place.problem(format!("two units are called `{name}`"), "rename one"));
        }
        (None, _) => {
            let names = fellows().map(|(_, piece)| piece.unit.name.as_str());
            return Err(Problem::unknown("unit of this command", name, names).at(place));
        }
    };
    let (host, class) = (pieces[parent.index()].profile.troops, pieces[nth].profile.troops.class);
    if host.class != Class::Infantry(Foot::Line) || class == host.class || class.is_cavalry() {
        let fault = format!("{} cannot be attached to {} (ow.attach.who)", class.words(), host.class.words());
        return Err(place.problem(fault, "attach light infantry, heavy infantry or guns, to line infantry"));
    }
    if pieces[nth].unit.arrives != pieces[parent.index()].unit.arrives {
        return Err(
            place.problem("this unit does not arrive with its parent", "give both the same `arrives`")
        );
    }
    pieces[nth].profile.parent = Some(parent);
    pieces[parent.index()].profile.attachments.push(UnitId(nth as u16));
    Ok(())
}

/// Puts some nations under the Adjutants of others.
fn lend_officers(army: &mut [Mustered], obeys: &BTreeMap<String, String>) -> Result<(), Problem> {
    for pair in obeys {
        let [men, officers] = [pair.0, pair.1].map(|nation| nation.trim().to_lowercase());
        let nations = || army.iter().map(|piece| piece.profile.nation.as_str());
        if let Some(stray) =
            [&men, &officers].into_iter().find(|&named| nations().all(|nation| nation != named))
        {
            return Err(Problem::unknown("nation", stray, std::collections::BTreeSet::from_iter(nations())));
        }
        let theirs = army.iter_mut().filter(|piece| piece.profile.nation == men);
        theirs.for_each(|piece| piece.profile.obeys = Some(officers.clone()));
    }
    Ok(())
}

fn check_brigades(army: &[Mustered], book: &Book) -> Result<(), Problem> {
    let battalions =
        army.iter().filter(|it| it.profile.troops.class.is_infantry() && it.profile.parent.is_none());
    let mut counts = BTreeMap::new();
    battalions.clone().for_each(|piece| *counts.entry(piece.unit.command).or_insert(0u16) += 1);
    let least = book.org_battalion.brigade;
    match battalions.into_iter().find(|piece| counts[&piece.unit.command] < least.into()) {
        Some(piece) => Err(piece.place.problem(
            "Russians take their infantry by the brigade (ow.org.russians)",
            format!("give this command at least {least} battalions"),
        )),
        None => Ok(()),
    }
}

/// For an army whose file names only its commander.
fn appoint_adjutants(pieces: &mut Vec<Mustered>, start: usize, book: &Book) {
    let each = usize::from(book.command_stands.units.get());
    let own = UnitId::all(pieces.len()).skip(start + 1);
    let units: Vec<UnitId> = own.filter(|unit| pieces[unit.index()].profile.parent.is_none()).collect();
    for host in units.chunks_exact(each).map(|units| units[each / 2]) {
        let Mustered { unit, profile, place, .. } = &pieces[host.index()];
        let troops = Troops::new(profile.troops.who, unit.side, Class::Commander(Rank::Adjutant), 1);
        let name = format!("Adjutant of {}", unit.name);
        pieces.push(Mustered {
            unit: Unit { name, part: Part::Leader, unconfirmed: false, ..unit.clone() },
            profile: Profile::new(troops, profile.nation.clone()),
            place: place.clone(),
            beside: Some(host),
        });
    }
}
