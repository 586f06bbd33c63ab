//! Hidden strengths and unseen units must hide what they claim to, and leave a game that can be played.

use crate::referee::Referee;
use crate::secrets::difference;
use crate::{Checked, ensure, setting};
use linstock_bout::{Bout, advice};
use linstock_core::action::{Action, Intent};
use linstock_core::contract::{Battle, General, Scope, Shelf, Staging, Status};
use linstock_core::dice::Seeded;
use linstock_core::form::{Answers, answers};
use linstock_core::log::{Event, EventKind, Log};
use linstock_core::view::{Choice, Presence};
use linstock_core::{Play, Point, Side, Source, UnitId};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// So short that the armies begin out of each other's sight on any ground.
const SIGHT: f64 = 10.0;
/// Twins are made at one decision in so many, once there has been one with an enemy moved.
const TWINNED: usize = 6;

/// How much there was to check.
#[derive(Debug, Default)]
struct Count {
    moved: usize,
    weakened: usize,
    discoveries: usize,
}

/// Two generals fight with both options on, beside twins in which an unseen enemy is elsewhere, or an enemy differs
/// in `loss`, a number of his override form. Then people play, through saves and a replay.
///
/// # Panics
/// On any fault.
pub fn fog(shelf: Shelf, id: &str, loss: Option<&str>) {
    let scenario = shelf.scenario(id).expect("a built-in scenario");
    let house = format!(
        "ruleset = '{}'\n['fog.opt.hidden-strengths']\non = true\n['fog.opt.unseen-units']\non = true\nfarthest = {SIGHT}",
        shelf.0[0].about().id
    );
    let (house, first) = (Source::new("fog", &house), setting("LINSTOCK_FIRST").unwrap_or(0));
    for seed in first..first + setting("LINSTOCK_GAMES").unwrap_or(1) {
        let mut battle = shelf.open(&scenario, std::slice::from_ref(&house), Staging::default()).unwrap();
        assert_eq!(battle.seen_by(None).strength(), battle.strength(), "there are no losses to forget yet");
        let count = fight(&mut *battle, seed, loss).unwrap_or_else(|fault| panic!("battle {seed}: {fault}"));
        assert!(count.moved > 0 && count.discoveries > 0, "battle {seed}: {count:?}");
        assert!(count.weakened > 0 || loss.is_none(), "battle {seed}: {count:?}");

        let mut referee = Referee::new(shelf, scenario.clone(), 2 * seed + 1, Some(house.clone())).unwrap();
        referee.play().unwrap_or_else(|fault| panic!("game {seed}: {fault}"));
    }
}

fn fight(battle: &mut dyn Battle, seed: u64, loss: Option<&str>) -> Result<Count, String> {
    let (mut bout, mut whim) = (Bout::new([General::Regular; 2], seed), Seeded::aside(seed, u64::MAX - 3));
    let (mut count, began) = (Count::default(), battle.strength());
    loop {
        if let Status::Waiting(owing) = battle.status()
            && (whim.below(TWINNED) == 0 || count.moved == 0)
        {
            twins(battle, if owing[0] { Side::FIRST } else { Side::SECOND }, loss, &mut whim, &mut count)?;
        }
        let (before, mut log) = (battle.fork(), Log::full());
        if bout.advance(battle, &mut log).map_err(|halt| format!("a general slips: {halt:?}"))?.is_some() {
            ensure!(battle.strength() != began, "the generals never found each other");
            let shown = battle.seen_by(None).tokens();
            let lifted = shown.len() == battle.tokens().iter().filter(|token| !token.hidden).count();
            ensure!(lifted && shown.iter().all(|it| !it.strength_unknown), "the fog outlasts the battle");
            return Ok(count);
        }
        count.discoveries += log.discoveries;
        Side::BOTH.into_iter().try_for_each(|side| check_told([&*before, battle], side, &log.events))?;
    }
}

/// The pieces that are on the table, and not on a side's.
fn unseen(battle: &dyn Battle, side: Side) -> BTreeSet<UnitId> {
    let shown: BTreeSet<_> = battle.seen_by(Some(side)).tokens().iter().map(|token| token.unit).collect();
    battle.tokens().iter().map(|token| token.unit).filter(|unit| !shown.contains(unit)).collect()
}

fn check_told(battles: [&dyn Battle; 2], side: Side, events: &[Event]) -> Checked {
    let [before, after] = battles.map(|battle| unseen(battle, side));
    let told = |event: &&Event| event.kind != EventKind::Turn && event.secret != Some(side.enemy());
    for event in events.iter().filter(told) {
        let words = || event.text.words(Some(battles[0].scenario()));
        let names = event.text.units().any(|unit| before.contains(&unit) && after.contains(&unit));
        ensure!(!names, "`{}` names an unseen piece", words());
        let shows = event.trail.iter().any(|it| before.contains(&it.unit) || after.contains(&it.unit));
        ensure!(!shows, "`{}` shows where an unseen piece began or ended", words());
    }
    Ok(())
}

fn twins(
    battle: &dyn Battle,
    side: Side,
    loss: Option<&str>,
    whim: &mut Seeded,
    count: &mut Count,
) -> Checked {
    let (hidden, view) = (unseen(battle, side), battle.seen_by(Some(side)).view(None));
    for card in view.units.iter().filter(|card| card.full_strength > 0 && card.presence != Presence::Lost) {
        ensure!(card.strength_unknown == (card.side != side), "{}'s card is wrongly known", card.name);
    }
    let mut enemies = battle.tokens();
    enemies.retain(|token| token.side != side && !token.hidden);
    let Some(token) = enemies.get(whim.below(enemies.len())) else { return Ok(()) };
    let (unit, aside) = (token.unit, Point::toward(whim.below(360) as f64) * 1.5);

    let elsewhere = Some(token.pose.moved_to(token.pose.at() + aside)).filter(|_| hidden.contains(&unit));
    let elsewhere =
        elsewhere.map(|to| (Action::Override { unit, to: Some(to), values: Answers::new() }, true));
    let fields = battle.inspect(unit, None).mend.map(|form| form.fields).unwrap_or_default();
    let weaker = fields.iter().find(|field| Some(&*field.name) == loss).and_then(|field| {
        let value = field.default.as_u64()?.checked_sub(1).unwrap_or(1);
        Some((Action::Override { unit, to: None, values: answers([(&field.name, value.into())]) }, false))
    });
    for (secret, moves) in elsewhere.into_iter().chain(weaker) {
        let (mut twin, mut log) = (battle.fork(), Log::silent());
        let done = twin.act(side.enemy(), &secret, &mut Play::new(whim, &mut log)).is_ok();
        // It is no secret if it comes into view, shifts a neighbour or loses a base.
        let outline = |battle: &dyn Battle| -> Vec<_> {
            let shown = battle.tokens().into_iter().filter(|it| !moves || it.unit != unit);
            shown.map(|token| (token.pose, token.stands)).collect()
        };
        if !done || log.discoveries > 0 || outline(&*twin) != outline(battle) {
            continue;
        }
        let [one, other] = [battle, &*twin].map(|battle| shown(battle, side, unit));
        ensure!(one == other, "{} leaks into {}", json!(secret), difference(&one, &other));
        *(if moves { &mut count.moved } else { &mut count.weakened }) += 1;
    }
    Ok(())
}

/// All that a side is shown or can ask that bears on one enemy.
fn shown(battle: &dyn Battle, side: Side, enemy: UnitId) -> Value {
    let (seen, scope) = (battle.seen_by(Some(side)), Scope::whole(side));
    let (view, orders) = (seen.view(Some(&scope)), advice(battle, &scope, General::Regular, 0, 0));
    let choices = view.units.iter().flat_map(|card| &card.actions);
    let aimed = choices.filter(|it| it.target == Some(enemy)).map(|it: &Choice| it.action.clone());
    let own = view.tokens.iter().filter(|token| token.side == side).map(|token| token.unit).take(2);
    let blind = own.clone().map(|unit| Action::order("fire", unit, Some(enemy)));
    let tried = |action: Action| {
        let outcome =
            battle.fork().act(side, &action, &mut Play::new(&mut Seeded::new(0), &mut Log::silent()));
        json!([format!("{outcome:?}"), seen.preview(&scope, &Intent::Action { action })])
    };
    json!({
        "tries": aimed.take(3).chain(blind).chain(orders.first().cloned()).map(tried).collect::<Vec<_>>(),
        "inspections": own.map(|unit| [seen.inspect(unit, Some(enemy)), seen.inspect(enemy, Some(unit))]).collect::<Vec<_>>(),
        "markers": seen.markers(enemy),
        "decision": seen.decision(&scope),
        "spectator": battle.seen_by(None).view(None),
        "orders": orders,
        "view": view,
    })
}
