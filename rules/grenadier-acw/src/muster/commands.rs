//! The two armies as chains of command, with the spare pieces that they may call for.

use super::{Mustered, units};
use crate::army::{Cause, Establishment, Host, Profile, Terms};
use crate::book::Book;
use crate::order::{Order, places};
use crate::troops::{Arm, Quality, Troops};
use linstock_core::entry::Entry;
use linstock_core::scenario::{Draft, Part, Scenario, UNIT_LIMIT, Unit};
use linstock_core::text::Who;
use linstock_core::{CommandId, Point, Problem, Side, UnitId};
use serde::Deserialize;

type Organised = (Vec<Mustered>, Vec<Establishment>, [Host; 2]);

fn order(entry: &mut Entry, scenario: &Scenario) -> Result<Option<Order>, Problem> {
    #[derive(Deserialize)]
    #[serde(rename_all = "kebab-case")]
    enum Kind {
        Assault,
        Engage,
        Hold,
        Move,
        Retire,
    }
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "that, expected an objective's name or a place, [x, y]")]
    enum Goal {
        Name(String),
        At(Point),
    }

    let toward = match entry.get("order")? {
        None => return Ok(None),
        Some(Kind::Engage) => return Ok(Some(Order::Engage)),
        Some(Kind::Hold) => return Ok(Some(Order::Hold)),
        Some(Kind::Retire) => return Ok(Some(Order::Retire)),
        Some(Kind::Assault) => Order::Assault,
        Some(Kind::Move) => Order::Move,
    };
    let goal = match entry.need("goal")? {
        Goal::At(point) => point,
        Goal::Name(name) => {
            let unknown = || {
                Problem::unknown("place", &name, places(scenario).map(|place| place.0))
                    .at(entry.place_of("goal"))
            };
            places(scenario).find(|place| place.0 == name).ok_or_else(unknown)?.1
        }
    };
    let off = || entry.problem("goal", "this goal is off the table", "give a place on it");
    Order::named(&toward(goal).word(), scenario).transpose().map_err(|_| off())
}

/// The second waves of large regiments, and each side's ADCs.
fn add_spares(pieces: &mut Vec<Mustered>, book: &Book, aides: [u8; 2]) {
    for nth in 0..pieces.len() {
        let Mustered { unit, profile, place } = &pieces[nth];
        if profile.troops.arm == Arm::Infantry && profile.troops.figures >= book.unit_waves.least.max(2) {
            let unit = Unit {
                name: format!("{}, second wave", unit.name),
                part: Part::Spare,
                arrives: None,
                ..unit.clone()
            };
            let wave = Mustered {
                unit,
                profile: Profile { spare: true, bushwhacks: false, ..profile.clone() },
                place: place.clone(),
            };
            pieces[nth].profile.wave = Some(UnitId(pieces.len() as u16));
            pieces.push(wave);
        }
    }
    for side in Side::BOTH {
        let Some(chief) = pieces.iter().position(|piece| piece.unit.side == side) else { continue };
        for nth in 1..=aides[side.index()] {
            let Mustered { unit, place, .. } = &pieces[chief];
            let unit = Unit { name: format!("ADC {nth}"), part: Part::Leader, arrives: None, ..unit.clone() };
            let profile = Profile {
                spare: true,
                ..Profile::new(Troops::new(Who::Part("this ADC"), side, Arm::Brigadier, 1))
            };
            pieces.push(Mustered { unit, profile, place: place.clone() });
        }
    }
}

/// A sniper to a division, and one unit of bushwhackers to an army.
fn check_rarities(
    pieces: &[Mustered],
    scenario: &Scenario,
    book: &Book,
    senior: impl Fn(CommandId) -> bool,
) -> Result<(), Problem> {
    let division =
        |unit: &Unit| scenario.chain(unit.command).find(|&command| senior(command)).unwrap_or(unit.command);
    let (mut snipers, mut ambushes) = (vec![0; scenario.commands.len()], [0; 2]);
    for Mustered { unit, profile, place } in pieces {
        let (snipers, ambushes) = (&mut snipers[division(unit).index()], &mut ambushes[unit.side.index()]);
        (*snipers, *ambushes) = (
            *snipers + u16::from(profile.troops.arm == Arm::Sniper),
            *ambushes + u16::from(profile.bushwhacks),
        );
        if *snipers > book.sniper_status.most.into() {
            return Err(place.problem(
                format!("a division may have only {} sniper (bg.sniper.status)", book.sniper_status.most),
                "remove this one",
            ));
        }
        if *ambushes > 1 {
            return Err(place.problem(
                "an army may have only one unit of bushwhackers (bg.bush.place)",
                "remove this one",
            ));
        }
    }
    Ok(())
}

pub(super) fn armies(draft: &mut Draft, book: &Book, historical: bool) -> Result<Organised, Problem> {
    let (scenario, mut aides) = (&draft.scenario, [0; 2]);
    let mut hosts =
        [(); 2].map(|()| Host { pieces: Vec::new(), cause: Cause::Federal, terms: Terms::Points });
    for (nth, entry) in draft.sides.iter_mut().enumerate() {
        hosts[nth].cause = entry.need("army")?;
        hosts[nth].terms = entry.get("victory")?.unwrap_or(Terms::Points);
        if hosts[nth].terms != Terms::Points && scenario.objectives.is_empty() {
            return Err(entry.problem(
                "victory",
                "there is no objective to hold",
                "add an [[objectives]] table",
            ));
        }
        aides[nth] = entry.within("adcs", 0..=book.cmd_adc.most)?.unwrap_or(book.cmd_adc.most);
        entry.finish()?;
    }
    if hosts.iter().all(|host| host.terms != Terms::Points) {
        return Err(draft.sides[1].problem(
            "victory",
            "both sides win by an objective",
            "keep it for the attacker",
        ));
    }

    let mut seniors = vec![false; scenario.commands.len()];
    scenario
        .commands
        .iter()
        .filter_map(|command| command.under)
        .for_each(|above| seniors[above.index()] = true);
    let mut pieces = Vec::new();
    for unit in &mut draft.units {
        if unit.leads {
            let arm = if seniors[unit.command.index()] { Arm::General } else { Arm::Brigadier };
            let quality = unit.entry.get("quality")?.unwrap_or(Quality::Average);
            let profile = Profile {
                quality,
                ..Profile::new(Troops::new(Who::Part("this general"), unit.side, arm, 1))
            };
            pieces.push(Mustered {
                unit: unit.unit(Part::Leader),
                profile,
                place: unit.entry.place_of("at").clone(),
            });
        } else {
            pieces.extend(units::pieces(
                unit,
                book,
                units::Limits { cause: hosts[unit.side.index()].cause, waived: historical },
            )?);
        }
        unit.entry.finish()?;
    }
    check_rarities(&pieces, scenario, book, |command| seniors[command.index()])?;
    add_spares(&mut pieces, book, aides);
    if pieces.len() > UNIT_LIMIT {
        return Err(draft.file.problem(
            "sides",
            "with wings, waves and ADCs the armies pass the limit of 2,000 units",
            "leave some out",
        ));
    }

    let mut members = vec![Vec::new(); seniors.len()];
    for (id, piece) in UnitId::all(pieces.len()).zip(&mut pieces) {
        piece.profile.troops.who = Who::Unit(id);
        hosts[piece.unit.side.index()].pieces.push(id);
        members[piece.unit.command.index()].push(id);
    }
    let (profile, mut commands) = (|unit: &UnitId| &pieces[unit.index()].profile, Vec::new());
    for ((entry, mut own), is_senior) in draft.commands.iter_mut().zip(members).zip(seniors) {
        let leader =
            own.iter().copied().find(|unit| profile(unit).troops.arm.is_general() && !profile(unit).spare);
        let leader = leader.ok_or_else(|| {
            entry.place.problem("this command has no general", "add `leader = { name = ..., at = ... }`")
        })?;
        own.retain(|unit| !profile(unit).troops.arm.is_general());
        let is_brigade = own.iter().any(|unit| profile(unit).troops.arm.is_unit());
        commands.push(Establishment {
            leader,
            pieces: own,
            is_brigade,
            is_senior,
            order: order(entry, scenario)?,
        });
        entry.finish()?;
    }
    for (host, entry) in hosts.iter().zip(&draft.sides) {
        if !host.pieces.iter().any(|unit| profile(unit).troops.arm.is_unit()) {
            return Err(entry
                .place
                .problem("this side has only snipers and wagons", "give it a regiment or a battery"));
        }
    }
    // A division that is given no order has that of its last brigade that has one.
    for (nth, command) in scenario.commands.iter().enumerate().rev() {
        if let Some(above) = command.under.filter(|above| !commands[above.index()].is_brigade) {
            commands[above.index()].order = commands[above.index()].order.or(commands[nth].order);
        }
    }
    Ok((pieces, commands, hosts))
}
