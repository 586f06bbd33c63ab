//! A few turns of a battle, fought in a general's head.

use crate::even::Even;
use crate::veteran::usual;
use crate::{first, obey};
use linstock_core::contract::{Battle, General, Scope, Status, Verdict};
use linstock_core::log::Log;
use linstock_core::plans::{Outlook, Plans};
use linstock_core::{CommandId, Play, Side};

/// How many turns a playout runs for, this one among them.
const HORIZON: u16 = 4;
/// A wary general tries new plans for only so many of those, lest putting the fight off should look like winning it.
const WARILY: u16 = 2;
/// More requests than this for each piece in one playout mean that it is going round in circles.
const PATIENCE: usize = 2000;
/// The lead that makes victory likely, as a share of both armies' might.
const TELLING: f64 = 0.15;
/// With fewer turns left than this, might has less and less time to become points.
const TIME_ENOUGH: f64 = 4.0;

pub struct Playouts<'a> {
    /// As he imagines it.
    field: &'a dyn Battle,
    side: Side,
    commands: &'a [CommandId],
    telling: f64,
    /// In turns played out.
    pub spent: f64,
}

impl<'a> Playouts<'a> {
    pub fn new(field: &'a dyn Battle, side: Side, commands: &'a [CommandId]) -> Playouts<'a> {
        let telling = field.outlook(side).might.iter().sum::<f64>().max(1.0) * TELLING;
        Playouts { field, side, commands, telling, spent: 0.0 }
    }

    pub fn see_the_end(&self) -> bool {
        self.field.clock().turn + HORIZON > self.field.scenario().turns
    }

    /// From -1 for a sure defeat to 1 for a sure victory, and a little beyond for a great one.
    pub fn score(&mut self, plans: &Plans, seed: u64) -> f64 {
        let (mut battle, mut log, none) = (self.field.fork(), Log::silent(), Plans::default());
        let kept_for = if self.field.school().wary { WARILY } else { HORIZON };
        let began = battle.clock().turn;
        let (mut turn, mut dice, mut plans) = (began, Even::new(seed), plans.clone());
        for _ in 0..PATIENCE * battle.scenario().units.len() {
            let mut play = Play::new(&mut dice, &mut log);
            let done = match battle.status() {
                Status::Over(_) => break,
                Status::Running => battle.step(&mut play),
                Status::Waiting(owing) => {
                    let side = first(owing);
                    let plans = if side == self.side { &plans } else { &none };
                    let actions = battle.advise(&Scope::whole(side), General::Regular, plans);
                    obey(&mut *battle, side, &actions, &mut play)
                }
            };
            // What he has imagined may be against the rules; it is then judged as far as it went.
            let now = battle.clock().turn;
            if done.is_err() || now >= began + HORIZON {
                break;
            } else if now != turn {
                // Plans that have rolled different numbers of dice begin each turn alike.
                (turn, dice) = (now, Even::new(seed.wrapping_add(now.into())));
                if turn >= began + kept_for {
                    plans = usual(self.field, self.commands, turn);
                }
            }
        }
        self.spent += f64::from(turn - began + 1);
        self.judge(&*battle, turn)
    }

    fn judge(&self, battle: &dyn Battle, turn: u16) -> f64 {
        let Outlook { lead, might } = battle.outlook(self.side);
        let time = (f64::from(battle.scenario().turns.saturating_sub(turn)) / TIME_ENOUGH).min(1.0);
        let promise = (lead + time * (might[0] - might[1])) / self.telling;
        let hope = promise / (1.0 + promise * promise).sqrt();
        match battle.status() {
            Status::Over(Verdict { winner, .. }) => {
                winner.map_or(0.0, |side| if side == self.side { 0.5 } else { -0.5 }) + 0.6 * hope
            }
            _ => hope,
        }
    }
}
