//! A scenario's `[setup]`, and what each kind of battle does to the armies and the ground.

use crate::army::Armies;
use crate::kinds::Arm;
use crate::terms::{Engagement, Terms};
use crate::troops::Formation;
use linstock_core::entry::Entry;
use linstock_core::measure::TABLE_LIMIT;
use linstock_core::scenario::{Draft, Scenario};
use linstock_core::{CommandId, Problem, Side};
use serde::Deserialize;

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Weather {
    Fair,
    Poor,
}

fn side(setup: &mut Entry, key: &str, scenario: &Scenario) -> Result<Option<Side>, Problem> {
    let names = || scenario.sides.iter().map(|army| army.name.as_str());
    let Some(name) = setup.word(key, names())? else { return Ok(None) };
    let nth = names().position(|known| known == name);
    nth.map(|nth| Some(Side::BOTH[nth]))
        .ok_or_else(|| Problem::unknown("side", &name, names()).at(setup.place_of(key)))
}

fn only_in(entry: &Entry, key: &str, engagement: Engagement) -> Problem {
    let (_, id, name) = Engagement::ALL[engagement as usize];
    let fault = format!("`{key}` belongs to the {name} (gp.pre.set-up)");
    entry.problem(key, fault, format!("remove it, or put `type = \"{id}\"` in [setup]"))
}

fn garrison(
    draft: &mut Draft,
    engagement: Option<Engagement>,
    attacker: Side,
) -> Result<Option<CommandId>, Problem> {
    let mut garrison = None;
    for ((id, entry), command) in (0..).map(CommandId).zip(&mut draft.commands).zip(&draft.scenario.commands)
    {
        let chiefs = draft.scenario.commands[..id.index()].iter().all(|earlier| earlier.side != command.side);
        match entry.flag("sally")? {
            false => {}
            true if engagement != Some(Engagement::SiegeRelief) => {
                return Err(only_in(entry, "sally", Engagement::SiegeRelief));
            }
            true if command.side != attacker || chiefs || garrison.is_some() => {
                let cure = "keep it for one of the attacker's commands, other than his first";
                return Err(entry.problem(
                    "sally",
                    "this command cannot be the garrison (gp.pre.set-up)",
                    cure,
                ));
            }
            true => garrison = Some(id),
        }
        entry.finish()?;
    }
    Ok(garrison)
}

/// The terms, and which objective is the camp. `dearer` is the cost of the dearer army.
pub fn read(draft: &mut Draft, dearer: u32, free: bool) -> Result<(Terms, Option<usize>), Problem> {
    let engagement = draft.setup.get("type")?;
    let attacker = side(&mut draft.setup, "attacker", &draft.scenario)?.unwrap_or(Side::FIRST);
    let garrison = garrison(draft, engagement, attacker)?;
    let Draft { setup, scenario, .. } = draft;
    let terms = Terms {
        engagement,
        attacker,
        invader: side(setup, "invader", scenario)?,
        year: setup.within("year", 1..=9999)?,
        points: setup.within("points", 1..=1_000_000)?.unwrap_or(dearer).into(),
        poor_weather: setup.get("weather")? == Some(Weather::Poor),
        deploy: setup.flag("deploy")? || free,
        beach: setup.within("beach", 0.0..=TABLE_LIMIT)?,
        garrison,
    };
    if terms.beach.is_some() && engagement != Some(Engagement::Amphibious) {
        return Err(only_in(setup, "beach", Engagement::Amphibious));
    }
    let names = || scenario.objectives.iter().map(|objective| objective.name.as_str());
    let camp = match setup.word("camp", names())? {
        Some(_) if engagement != Some(Engagement::SiegeRelief) => {
            return Err(only_in(setup, "camp", Engagement::SiegeRelief));
        }
        Some(name) => {
            let unknown = || Problem::unknown("objective", &name, names()).at(setup.place_of("camp"));
            Some(names().position(|known| known == name).ok_or_else(unknown)?)
        }
        None => None,
    };
    setup.finish().map(|()| (terms, camp))
}

/// Gives the kind of battle its effect on the key features, and on when and how troops come on.
pub fn apply(armies: &mut Armies, camp: Option<usize>) {
    let (defender, terms, key) =
        (armies.terms.attacker.enemy(), armies.book.pre_set_up.clone(), armies.key_points());
    for (nth, objective) in armies.scenario.objectives.iter_mut().enumerate() {
        if armies.terms.engagement == Some(Engagement::Attack) || camp == Some(nth) {
            objective.held_by = Some(defender);
        }
        if camp == Some(nth) {
            objective.points.get_or_insert(key * terms.camp);
        }
    }
    for side in Side::BOTH {
        let (host, lands) = (armies.host(side).clone(), armies.lands(side));
        let (marches_on, chief) = (armies.marches_on(side), host.commanders[0]);
        for unit in host.commanders.iter().chain(&host.units).copied() {
            let (command, leads) = (armies.command(unit), armies.is_commander(unit));
            let place = host.commands.iter().position(|&it| it == command).filter(|_| unit != chief);
            let troops = &mut armies.profiles[unit.index()].troops;
            let turn = match place.map_or(1, |nth| nth as u16 + 1) {
                _ if armies.terms.garrison == Some(command) => terms.sally_turn,
                _ if !marches_on => continue,
                turn if leads => turn,
                turn if lands => {
                    troops.state = troops.state.disordered();
                    if troops.arm() == Arm::Foot || troops.state.afoot {
                        turn
                    } else {
                        turn.max(terms.heavy_landing)
                    }
                }
                turn => {
                    let guns = troops.arm() == Arm::Guns;
                    troops.state.formation = if guns { Formation::Limbered } else { Formation::Column };
                    turn
                }
            };
            let arrives = &mut armies.scenario.units[unit.index()].arrives;
            *arrives = (*arrives).max(Some(turn));
        }
    }
}
