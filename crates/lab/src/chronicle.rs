//! One battle, fought and watched.

use linstock_bout::Bout;
use linstock_core::contract::{Battle, General};
use linstock_core::log::{Event, EventKind, Log};
use linstock_core::scenario::{Part, Scenario};
use linstock_core::{Asked, Point, Side, UnitId};
use serde::Serialize;
use std::collections::BTreeMap;
use ts_rs::TS;

/// How one battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Fought {
    pub game: u64,
    pub seed: u64,
    pub winner: Option<Side>,
    pub turns: u16,
    pub losses: [f64; 2],
}

pub struct Chronicle {
    pub fought: Fought,
    pub rules_used: BTreeMap<&'static str, u64>,
    pub notes: Notes,
}

pub struct Notes {
    /// By the scenario file's listing, so that a unit which splits has lost nothing.
    pub strengths: Vec<u32>,
    /// By listing too: whether it fired, came under fire or met the enemy hand to hand.
    pub engaged: Vec<bool>,
    /// Where each volley fell and each melee was fought.
    pub fights: Vec<Point>,
    pub losses: Vec<(Point, Side, u32)>,
}

/// The pieces that each of a scenario's listings came to.
pub fn listings(scenario: &Scenario) -> Vec<Vec<UnitId>> {
    let count = scenario.units.iter().map(|unit| usize::from(unit.listing) + 1).max().unwrap_or(0);
    let mut pieces = vec![Vec::new(); count];
    for (id, unit) in UnitId::all(scenario.units.len()).zip(&scenario.units) {
        pieces[usize::from(unit.listing)].push(id);
    }
    pieces
}

pub fn strength(battle: &dyn Battle, pieces: &[UnitId]) -> u32 {
    pieces.iter().map(|&piece| battle.strength_of(piece)).sum()
}

/// A battle as mustered, to be fought again and again.
pub struct Field {
    battle: Box<dyn Battle>,
    listings: Vec<Vec<UnitId>>,
}

impl Field {
    pub fn new(battle: Box<dyn Battle>) -> Field {
        Field { listings: listings(battle.scenario()), battle }
    }

    pub fn scenario(&self) -> &Scenario {
        self.battle.scenario()
    }

    /// `None` if it is called off.
    pub fn fight(
        &self,
        generals: [General; 2],
        game: u64,
        seed: u64,
        called_off: &dyn Fn() -> bool,
    ) -> Asked<Option<Chronicle>> {
        let (mut battle, mut bout, mut log) = (self.battle.fork(), Bout::new(generals, seed), Log::brief());
        let mut notes = Notes {
            strengths: self.listings.iter().map(|pieces| strength(&*battle, pieces)).collect(),
            engaged: vec![false; self.listings.len()],
            fights: Vec::new(),
            losses: Vec::new(),
        };
        while !called_off() {
            let Some(verdict) = bout.advance(&mut *battle, &mut log)? else {
                log.events.drain(..).for_each(|event| self.note(&*battle, &event, &mut notes));
                continue;
            };
            notes.strengths = self.listings.iter().map(|pieces| strength(&*battle, pieces)).collect();
            let fought =
                Fought { game, seed, winner: verdict.winner, turns: verdict.turns, losses: verdict.losses };
            return Ok(Some(Chronicle { fought, rules_used: log.rules_used, notes }));
        }
        Ok(None)
    }

    fn note(&self, battle: &dyn Battle, event: &Event, notes: &mut Notes) {
        let scenario = battle.scenario();
        if matches!(event.kind, EventKind::Fire | EventKind::Melee) {
            let troops =
                event.text.units().map(|id| scenario.unit(id)).filter(|unit| unit.part != Part::Leader);
            troops.for_each(|unit| notes.engaged[usize::from(unit.listing)] = true);
            notes.fights.extend(event.text.units().last().and_then(|target| battle.place_of(target)));
        }
        for id in event.text.units() {
            let (side, listing) = (scenario.unit(id).side, usize::from(scenario.unit(id).listing));
            let now = strength(battle, &self.listings[listing]);
            let lost = std::mem::replace(&mut notes.strengths[listing], now).saturating_sub(now);
            // Troops who are written off with their brigade may not have arrived.
            if lost > 0 && scenario.unit(id).arrives.is_none_or(|turn| turn <= battle.clock().turn) {
                notes.losses.extend(battle.place_of(id).map(|at| (at, side, lost)));
            }
        }
    }
}
