//! Drives a battle with no seats, history or undo: the short way from a scenario to a verdict.
//!
//! Internal to Linstock. It knows rule sets only as [`Battle`]s.

mod even;
mod playout;
pub mod veteran;

use linstock_core::action::Action;
use linstock_core::contract::{Battle, General, Scope, Status, Verdict};
use linstock_core::dice::Seeded;
use linstock_core::log::Log;
use linstock_core::plans::Plans;
use linstock_core::{Asked, Play, Refusal, Side};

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
    if general != General::Random {
        return orders(battle, scope, general, &Plans::default());
    }
    let decision = battle.seen_by(Some(scope.side)).decision(scope);
    let mut suggestions = decision.map(|decision| decision.suggestions).unwrap_or_default();
    let pick = Seeded::aside(seed, asked).below(suggestions.len());
    suggestions.drain(..).skip(pick).take(1).collect()
}

/// The same for a general who leaves nothing to chance, and may have made plans.
pub fn orders(battle: &dyn Battle, scope: &Scope, general: General, plans: &Plans) -> Vec<Action> {
    let general = if general == General::Veteran { General::Regular } else { general };
    battle.seen_by(Some(scope.side)).advise(scope, general, plans)
}

/// Carries a general's orders out, as far as the first that lays a secret bare.
fn obey(battle: &mut dyn Battle, side: Side, actions: &[Action], play: &mut Play) -> Asked<()> {
    if actions.is_empty() {
        return Err(Refusal::malformed("the general found nothing to do").into());
    }
    let known = play.log.discoveries;
    for action in actions {
        battle.act(side, action, play)?;
        if play.log.discoveries > known {
            break;
        }
    }
    Ok(())
}

fn first(owing: [bool; 2]) -> Side {
    if owing[0] { Side::FIRST } else { Side::SECOND }
}

/// Two generals at a battle. An error is a fault in the rule set or a general.
pub struct Bout {
    generals: [General; 2],
    seed: u64,
    dice: Seeded,
    asked: u64,
    /// Each side's plans, and the turn that they were made in.
    plans: [(u16, Plans); 2],
}

impl Bout {
    pub fn new(generals: [General; 2], seed: u64) -> Bout {
        Bout { generals, seed, dice: Seeded::new(seed), asked: 0, plans: Default::default() }
    }

    /// Takes one step of the rules, or one set of a general's orders; or gives the verdict, if there is one.
    pub fn advance(&mut self, battle: &mut dyn Battle, log: &mut Log) -> Asked<Option<Verdict>> {
        let side = match battle.status() {
            Status::Over(verdict) => return Ok(Some(verdict)),
            Status::Running => return battle.step(&mut Play::new(&mut self.dice, log)).map(|()| None),
            Status::Waiting(owing) => first(owing),
        };
        let (scope, general, (made, plans)) =
            (Scope::whole(side), self.generals[side.index()], &mut self.plans[side.index()]);
        let actions = if general == General::Veteran {
            if let Some(turn) = veteran::turn_to_plan(battle, side).filter(|turn| turn != made) {
                (*made, *plans) = (turn, veteran::think(battle, &scope, plans, self.seed, &|_| ()));
            }
            orders(battle, &scope, general, plans)
        } else {
            advice(battle, &scope, general, self.seed, self.asked)
        };
        self.asked += 1;
        obey(battle, side, &actions, &mut Play::new(&mut self.dice, log)).map(|()| None)
    }
}

/// Two generals fight it out.
pub fn fight(battle: &mut dyn Battle, generals: [General; 2], seed: u64, log: &mut Log) -> Asked<Verdict> {
    let mut bout = Bout::new(generals, seed);
    loop {
        if let Some(verdict) = bout.advance(battle, log)? {
            return Ok(verdict);
        }
    }
}
