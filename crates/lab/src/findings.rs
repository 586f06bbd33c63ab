//! What many battles add up to.

use crate::chronicle::{Chronicle, Fought, listings, strength};
use crate::heat::Heat;
use crate::stats::{Estimate, Sample};
use crate::trial::Trial;
use linstock_core::contract::{Battle, General};
use linstock_core::scenario::{Outcome, Part, Scenario};
use linstock_core::{Side, UnitId};
use serde::Serialize;
use std::collections::BTreeMap;

/// How many battles are kept one by one.
pub const LISTED: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Findings {
    pub title: String,
    pub sides: [String; 2],
    pub generals: [General; 2],
    pub seed: u64,
    pub first_game: u64,
    /// Fewer were fought than were asked for.
    pub interrupted: bool,
    pub games: u64,
    pub wins: [u64; 2],
    pub draws: u64,
    pub win_rates: [Estimate; 2],
    pub draw_rate: Estimate,
    pub turns: Estimate,
    /// How many battles ended in each turn.
    pub lengths: BTreeMap<u16, u64>,
    pub losses: [Estimate; 2],
    pub history: Option<Outcome>,
    pub units: Vec<UnitFate>,
    pub commands: Vec<CommandFate>,
    /// How often each rule took effect. A rule that never did is left out.
    pub rules_used: BTreeMap<&'static str, u64>,
    /// Those in force that never did.
    pub rules_unused: Vec<String>,
    #[serde(skip)]
    pub battles: Vec<Fought>,
    #[serde(skip)]
    pub(crate) fighting: Heat,
    #[serde(skip)]
    pub(crate) fallen: [Heat; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct UnitFate {
    pub name: String,
    pub side: Side,
    pub command: String,
    pub strength: u32,
    /// The mean share of that.
    pub lost: f64,
    /// The share of battles in which it lost it all.
    pub destroyed: f64,
    /// The share in which it never fired, came under fire or fought.
    pub idle: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CommandFate {
    pub name: String,
    pub side: Side,
    /// The share of battles in which none of its own troops fired, came under fire or fought.
    pub idle: f64,
}

impl Findings {
    /// Among the battles that are kept: the most ordinary, and each side's best win.
    pub fn notable(&self) -> Vec<(String, Fought)> {
        let least = |winner: Option<Side>, by: &dyn Fn(&Fought) -> f64| {
            self.battles
                .iter()
                .filter(|one| one.winner == winner)
                .min_by(|a, b| by(a).total_cmp(&by(b)))
                .copied()
        };
        let oddness =
            |one: &Fought| (0..2).map(|side| (one.losses[side] - self.losses[side].value).abs()).sum();
        let results =
            [(self.draws, None), (self.wins[1], Some(Side::SECOND)), (self.wins[0], Some(Side::FIRST))];
        let usual = results.into_iter().max_by_key(|(count, _)| *count).and_then(|(_, winner)| winner);
        let best = Side::BOTH.map(|side| {
            let cost = |one: &Fought| one.losses[side.index()] - one.losses[side.enemy().index()];
            (format!("The best win for the {}", self.sides[side.index()]), least(Some(side), &cost))
        });
        let all = [("A typical result".to_owned(), least(usual, &oddness))].into_iter().chain(best);
        all.filter_map(|(why, battle)| Some((why, battle?))).collect()
    }
}

/// One unit's battles.
#[derive(Clone, Default)]
struct Service {
    command: usize,
    /// The strength that all of them together left it, how many left none, and how many it took part in.
    left: u64,
    destroyed: u64,
    engaged: u64,
}

/// Takes battles in their order, so that no sum depends on which finished first.
pub struct Tally {
    games: u64,
    wins: [u64; 2],
    turns: Sample,
    lengths: BTreeMap<u16, u64>,
    losses: [Sample; 2],
    /// By listing.
    units: Vec<Service>,
    /// By command: in how many battles it took part.
    engaged: Vec<u64>,
    rules_used: BTreeMap<&'static str, u64>,
    battles: Vec<Fought>,
    fighting: Heat,
    fallen: [Heat; 2],
}

impl Tally {
    pub fn new(battle: &dyn Battle) -> Tally {
        let (scenario, heat) = (battle.scenario(), Heat::new(battle.scenario().table));
        let command = |pieces: &[UnitId]| pieces.first().map_or(0, |&it| scenario.unit(it).command.index());
        Tally {
            games: 0,
            wins: [0; 2],
            turns: Sample::default(),
            lengths: BTreeMap::new(),
            losses: Default::default(),
            units: listings(scenario)
                .iter()
                .map(|pieces| Service { command: command(pieces), ..Service::default() })
                .collect(),
            engaged: vec![0; scenario.commands.len()],
            rules_used: BTreeMap::new(),
            battles: Vec::new(),
            fallen: [heat.clone(), heat.clone()],
            fighting: heat,
        }
    }

    pub fn add(&mut self, Chronicle { fought, rules_used, notes }: Chronicle) {
        self.games += 1;
        fought.winner.into_iter().for_each(|side| self.wins[side.index()] += 1);
        self.turns.add(fought.turns.into());
        *self.lengths.entry(fought.turns).or_default() += 1;
        self.losses.iter_mut().zip(fought.losses).for_each(|(sample, lost)| sample.add(lost));
        let mut engaged = vec![false; self.engaged.len()];
        for (unit, (strength, fought)) in
            self.units.iter_mut().zip(notes.strengths.into_iter().zip(notes.engaged))
        {
            unit.left += u64::from(strength);
            unit.destroyed += u64::from(strength == 0);
            unit.engaged += u64::from(fought);
            engaged[unit.command] |= fought;
        }
        self.engaged.iter_mut().zip(engaged).for_each(|(count, was)| *count += u64::from(was));
        rules_used.into_iter().for_each(|(rule, count)| *self.rules_used.entry(rule).or_default() += count);
        notes.fights.into_iter().for_each(|at| self.fighting.add(at, 1));
        notes.losses.into_iter().for_each(|(at, side, lost)| self.fallen[side.index()].add(at, lost));
        self.battles.extend((self.battles.len() < LISTED).then_some(fought));
    }

    /// `battle` is as mustered.
    pub fn findings(self, battle: &dyn Battle, trial: &Trial) -> Findings {
        let (scenario, games) = (battle.scenario(), self.games);
        let draws = games - self.wins[0] - self.wins[1];
        let in_force =
            battle.rules().rules().into_iter().filter(|rule| !rule.advice && rule.on != Some(false));
        let unused = in_force.map(|rule| rule.id).filter(|id| !self.rules_used.contains_key(id.as_str()));
        Findings {
            title: scenario.title.clone(),
            sides: scenario.sides.each_ref().map(|army| army.name.clone()),
            generals: trial.generals,
            seed: trial.seed,
            first_game: trial.first,
            interrupted: games < trial.games,
            games,
            wins: self.wins,
            draws,
            win_rates: self.wins.map(|wins| Estimate::share(wins, games)),
            draw_rate: Estimate::share(draws, games),
            turns: self.turns.estimate(0.0..=scenario.turns.into()),
            losses: self.losses.map(|lost| lost.estimate(0.0..=1.0)),
            history: scenario.outcome,
            units: self.units(battle),
            commands: self.commands(battle),
            rules_unused: unused.collect(),
            lengths: self.lengths,
            rules_used: self.rules_used,
            battles: self.battles,
            fighting: self.fighting,
            fallen: self.fallen,
        }
    }

    fn share(&self, count: u64) -> f64 {
        count as f64 / self.games.max(1) as f64
    }

    fn units(&self, battle: &dyn Battle) -> Vec<UnitFate> {
        let scenario = battle.scenario();
        let fate = |(pieces, &Service { left, destroyed, engaged, .. }): (Vec<UnitId>, &Service)| {
            let (unit, strength) = (scenario.unit(*pieces.first()?), strength(battle, &pieces));
            (strength > 0).then(|| UnitFate {
                name: name_of(scenario, &pieces),
                side: unit.side,
                command: scenario.commands[unit.command.index()].name.clone(),
                strength,
                lost: self.share((u64::from(strength) * self.games).saturating_sub(left))
                    / f64::from(strength),
                destroyed: self.share(destroyed),
                idle: self.share(self.games - engaged),
            })
        };
        listings(scenario).into_iter().zip(&self.units).filter_map(fate).collect()
    }

    fn commands(&self, battle: &dyn Battle) -> Vec<CommandFate> {
        let scenario = battle.scenario();
        let troops = || scenario.units.iter().filter(|unit| unit.part == Part::Troops);
        let own = scenario
            .commands
            .iter()
            .enumerate()
            .filter(|(nth, _)| troops().any(|unit| unit.command.index() == *nth));
        own.map(|(nth, command)| CommandFate {
            name: command.name.clone(),
            side: command.side,
            idle: self.share(self.games - self.engaged[nth]),
        })
        .collect()
    }
}

/// "71st Highlanders", for its stands "71st Highlanders A" and "71st Highlanders B".
fn name_of(scenario: &Scenario, pieces: &[UnitId]) -> String {
    let names = || pieces.iter().map(|&piece| scenario.unit(piece).name.as_str());
    let first = names().next().unwrap_or_default();
    let stem = first.rsplit_once(' ').map(|(stem, _)| stem);
    let is_shared = |stem: &&str| {
        names().all(|name| name.starts_with(stem)) && !names().all(|name| name.starts_with(first))
    };
    stem.filter(is_shared).unwrap_or(first).to_owned()
}
