//! Drives a battle with no seats, history or undo: the short way from a scenario to a verdict.

use crate::action::Action;
use crate::contract::{Battle, General, Scope, Status, Verdict};
use crate::dice::Seeded;
use crate::log::Log;
use crate::{Asked, Play, Side};

/// Runs a step or an action so that, if it halts, the battle and the log's events are as they were.
pub fn attempt(
    battle: &mut Box<dyn Battle>,
    play: &mut Play,
    change: impl FnOnce(&mut dyn Battle, &mut Play) -> Asked<()>,
) -> Asked<()> {
    let (before, told) = (battle.fork(), play.log.events.len());
    change(battle.as_mut(), play).inspect_err(|_| {
        *battle = before;
        play.log.events.truncate(told);
        play.log.working.clear();
    })
}

/// A general's next actions, from what his side knows. `asked` counts the game's earlier requests
/// for advice, and with the seed settles any choice that he makes by chance.
pub fn advice(battle: &dyn Battle, scope: &Scope, general: General, seed: u64, asked: u64) -> Vec<Action> {
    let seen = battle.seen_by(Some(scope.side));
    let mut whim = Seeded::aside(seed, asked);
    if general != General::Random {
        return seen.advise(scope, general, &mut whim);
    }
    let mut suggestions = seen.decision(scope).map(|decision| decision.suggestions).unwrap_or_default();
    let pick = whim.below(suggestions.len());
    suggestions.drain(..).skip(pick).take(1).collect()
}

/// Two generals fight it out. An error is a fault in the rule set or the general.
pub fn fight(battle: &mut dyn Battle, generals: [General; 2], seed: u64, log: &mut Log) -> Asked<Verdict> {
    let mut dice = Seeded::new(seed);
    let mut play = Play::new(&mut dice, log);
    let mut asked = 0;
    loop {
        match battle.status() {
            Status::Over(verdict) => return Ok(verdict),
            Status::Running => battle.step(&mut play)?,
            Status::Waiting(owing) => {
                let side = if owing[0] { Side::FIRST } else { Side::SECOND };
                let actions = advice(battle, &Scope::whole(side), generals[side.index()], seed, asked);
                asked += 1;
                if actions.is_empty() {
                    return Err(crate::Refusal::malformed("the general found nothing to do").into());
                }
                let known = play.log.discoveries;
                for action in &actions {
                    battle.act(side, action, &mut play)?;
                    if play.log.discoveries > known {
                        break;
                    }
                }
            }
        }
    }
}
