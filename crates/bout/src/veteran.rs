//! `veteran`: climbs from his usual plans to better ones, by playing each a few turns on as `regular` would.

use crate::playout::Playouts;
use linstock_core::contract::{Battle, Scope};
use linstock_core::dice::Seeded;
use linstock_core::plans::{Intention, Plan, Plans};
use linstock_core::{CommandId, Side};

/// The game's own dice and whims use the streams below this.
const STREAMS: u64 = 1 << 48;
/// With more pieces than this he plays out fewer turns, to keep his time in bounds.
const LARGE: f64 = 300.0;
/// On how many sets of dice new plans must keep ahead, if he is not wary and if he is; and by how much on each.
const TRIALS: [usize; 2] = [4, 6];
const MARGIN: f64 = 0.03;
/// By how many standard errors they must lead if he is wary: when a playout stops short, and when it sees the end.
const DOUBT: [f64; 2] = [2.8, 1.5];

/// The turn that a side may plan for now. He waits for his own part of it, so as to see what the enemy has done.
pub fn turn_to_plan(battle: &dyn Battle, side: Side) -> Option<u16> {
    let clock = battle.clock();
    (clock.turn > 0 && clock.side != Some(side.enemy())).then_some(clock.turn)
}

/// What he has these commands do in a turn, if he finds nothing better.
pub(crate) fn usual(battle: &dyn Battle, commands: &[CommandId], turn: u16) -> Plans {
    let (plain, turns) = (Plans { seasoned: true, ..Plans::default() }, f64::from(battle.scenario().turns));
    match battle.school().opening {
        Some((plan, share)) if f64::from(turn) <= share * turns => plain.for_all(commands, plan),
        _ => plain,
    }
}

/// Plans for this turn, from what the side knows. `progress` is told the share of his thinking that is done.
pub fn think(battle: &dyn Battle, scope: &Scope, last: &Plans, seed: u64, progress: &dyn Fn(f64)) -> Plans {
    let (field, turn) = (battle.imagined_by(scope.side), battle.clock().turn);
    let mut now = field.intentions(scope, &Plans::default());
    now.retain(|it| scope.leads(it.command));
    let commands: Vec<CommandId> = now.iter().map(|it| it.command).collect();
    let mut best = Tried { plans: usual(&*field, &commands, turn), scores: Vec::new() };
    if commands.is_empty() {
        return best.plans;
    }

    let mut whim = Seeded::aside(seed, STREAMS + 2 * u64::from(turn) + scope.side.index() as u64);
    let size = (LARGE / field.scenario().units.len() as f64).min(1.0);
    let budget = f64::from(field.school().foresight) * size * size;
    let (playouts, wary) = (Playouts::new(&*field, scope.side, &commands), field.school().wary);
    let doubt = if wary { DOUBT[usize::from(playouts.see_the_end())] } else { 0.0 };
    let mut race =
        Race { playouts, dice: (0..TRIALS[usize::from(wary)]).map(|_| whim.seed()).collect(), doubt };
    let mut changes = changes(&*field, &now, last, &mut whim);
    if turn > 1 && *last != usual(&*field, &commands, turn - 1) && last.seasoned {
        changes.push(Change::Persist);
    }
    while let Some(change) = changes.pop().filter(|_| race.playouts.spent < budget) {
        let plans = change.of(&best.plans, last, &commands);
        if plans != best.plans {
            best = race.better(&mut best, plans).unwrap_or(best);
        }
        progress((race.playouts.spent / budget).min(1.0));
    }
    best.plans
}

/// One step from a set of plans to a neighbour.
#[derive(Clone, Copy)]
enum Change {
    /// Goes on with last turn's.
    Persist,
    Zeal(Option<u16>),
    /// Gives every command the same plan, or leaves them all to `regular`.
    All(Option<Plan>),
    /// Leaves one command to him.
    Release(CommandId),
    Bid(Intention),
}

impl Change {
    fn of(self, plans: &Plans, last: &Plans, commands: &[CommandId]) -> Plans {
        let but = |command, new: Option<Intention>| {
            let others = plans.intentions.iter().copied().filter(|it| it.command != command);
            let mut intentions: Vec<Intention> = others.chain(new).collect();
            intentions.sort_by_key(|it| it.command);
            Plans { intentions, ..plans.clone() }
        };
        match self {
            Change::Persist => last.clone(),
            Change::Zeal(zeal) => Plans { zeal, ..plans.clone() },
            Change::All(Some(plan)) => plans.for_all(commands, plan),
            Change::All(None) => Plans { intentions: Vec::new(), ..plans.clone() },
            Change::Release(command) => but(command, None),
            Change::Bid(intention) => but(intention.command, Some(intention)),
        }
    }
}

/// In the reverse of the order to try them: by lot, with the likelier ones tending to come first.
fn changes(field: &dyn Battle, now: &[Intention], last: &Plans, whim: &mut Seeded) -> Vec<Change> {
    let objectives = field.scenario().objectives.len() as u16;
    let zeals = [None, Some(70), Some(100), Some(125), Some(190)].map(Change::Zeal);
    let alls =
        [None, Some(Plan::Hold), Some(Plan::Assault), Some(Plan::Flank), Some(Plan::Retire)].map(Change::All);
    let releases = last.intentions.iter().map(|it| Change::Release(it.command));
    let mut changes: Vec<_> =
        zeals.into_iter().chain(alls).chain(releases).map(|change| (4.0, change)).collect();
    for &Intention { command, .. } in now {
        let mut bid = |weight, plan, objective| {
            changes.push((weight, Change::Bid(Intention { command, plan, objective })))
        };
        let plans = [
            (1.5, Plan::Hold),
            (1.5, Plan::Assault),
            (1.0, Plan::Flank),
            (0.4, Plan::Screen),
            (0.4, Plan::Reserve),
            (0.7, Plan::Retire),
        ];
        plans.into_iter().for_each(|(weight, plan)| bid(weight, plan, None));
        for objective in 0..objectives {
            for plan in [Plan::Advance, Plan::Assault] {
                bid(3.0 / f64::from(objectives), plan, Some(objective));
            }
        }
    }
    let mut lot = |weight: f64| libm::log((whim.below(1 << 20) as f64 + 0.5) / f64::from(1 << 20)) / weight;
    let mut changes: Vec<(f64, Change)> = changes.into_iter().map(|(weight, it)| (lot(weight), it)).collect();
    changes.sort_by(|a, b| a.0.total_cmp(&b.0));
    changes.into_iter().map(|(_, change)| change).collect()
}

/// Plans, and how they did on the first few sets of dice.
struct Tried {
    plans: Plans,
    scores: Vec<f64>,
}

struct Race<'a> {
    playouts: Playouts<'a>,
    /// A seed for each set of dice.
    dice: Vec<u64>,
    doubt: f64,
}

impl Race<'_> {
    /// Runs new plans against the best on one set of dice after another, for as long as they keep ahead.
    fn better(&mut self, best: &mut Tried, plans: Plans) -> Option<Tried> {
        let (mut new, mut ahead, mut squares) = (Tried { plans, scores: Vec::new() }, 0.0, 0.0);
        for (nth, &seed) in self.dice.iter().enumerate() {
            if best.scores.len() == nth {
                best.scores.push(self.playouts.score(&best.plans, seed));
            }
            new.scores.push(self.playouts.score(&new.plans, seed));
            let gain = new.scores[nth] - best.scores[nth];
            (ahead, squares) = (ahead + gain, squares + gain * gain);
            if ahead <= MARGIN * nth as f64 {
                return None;
            }
        }
        let count = self.dice.len() as f64;
        let error = ((squares - ahead * ahead / count).max(0.0) / (count - 1.0) / count).sqrt();
        (ahead / count > self.doubt * error).then_some(new)
    }
}
