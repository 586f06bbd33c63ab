//! Shares battles out among threads, and takes their results in order.

use crate::alterations;
use crate::chronicle::{Chronicle, Field, Fought};
use crate::difference::{Difference, Pairs};
use crate::findings::{Findings, Tally};
use linstock_core::contract::{Battle, General, Shelf, Staging};
use linstock_core::dice::Seeded;
use linstock_core::{Halt, Problem, Source};
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

/// How many results may wait to be counted.
const BACKLOG: usize = 64;

/// A scenario under some house rules.
#[derive(Clone, Debug)]
pub struct Case {
    pub scenario: Source,
    pub house: Vec<Source>,
}

impl Case {
    pub fn open(&self, shelf: Shelf) -> Result<Box<dyn Battle>, Problem> {
        shelf.open(&self.scenario, &self.house, Staging::default())
    }
}

#[derive(Clone)]
pub struct Trial {
    pub shelf: Shelf,
    pub baseline: Case,
    /// To be fought on the same seeds.
    pub variant: Option<Case>,
    pub generals: [General; 2],
    pub seed: u64,
    /// The number of its first battle.
    pub first: u64,
    pub games: u64,
    /// `None` for one a processor.
    pub threads: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Study {
    Simulation(Box<Findings>),
    Comparison { baseline: Box<Findings>, variant: Box<Findings>, difference: Box<Difference> },
}

impl Study {
    /// The baseline's, then any variant's.
    pub fn findings(&self) -> Vec<&Findings> {
        match self {
            Study::Simulation(findings) => vec![findings],
            Study::Comparison { baseline, variant, .. } => vec![baseline, variant],
        }
    }
}

/// The seed of a study's battle, by its number. `linstock battle` with this seed tells that battle.
pub fn game_seed(seed: u64, game: u64) -> u64 {
    // A spreadsheet keeps only fifteen digits.
    Seeded::aside(seed, game).seed() >> 16
}

/// One battle of each case, by its place in the trial.
type Round = (u64, Result<Vec<Chronicle>, Problem>);

impl Trial {
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        [&self.baseline].into_iter().chain(&self.variant)
    }

    /// Each case as mustered. An error is a fault in the files.
    pub fn open(&self) -> Result<Vec<Box<dyn Battle>>, Problem> {
        let battles = self.cases().map(|case| case.open(self.shelf)).collect::<Result<Vec<_>, _>>()?;
        let name = |case: usize, side: usize| &battles[case].scenario().sides[side].name;
        // One side may have been renamed.
        if battles.len() > 1 && (0..2).all(|side| name(0, side) != name(1, side)) {
            let cure = format!("list `{}` first and `{}` second in both", name(0, 0), name(0, 1));
            return Err(Problem::new("the two scenarios do not have the same sides in the same order", cure));
        }
        Ok(battles)
    }

    /// Fights the battles, and tells `each` of them in order. Once `stop` is set, the study ends with the
    /// battles before the first unfinished one. If the trial [opens](Trial::open), an error is Linstock's own.
    pub fn run(&self, stop: &AtomicBool, mut each: impl FnMut(&[Fought])) -> Result<Study, Problem> {
        let battles = self.open()?;
        let mut tallies: Vec<Tally> = battles.iter().map(|battle| Tally::new(&**battle)).collect();
        let mut pairs = Pairs::default();
        self.in_order(stop, |chronicles| {
            let fought: Vec<Fought> = chronicles.iter().map(|chronicle| chronicle.fought).collect();
            if let [baseline, variant] = fought[..] {
                pairs.add(baseline, variant);
            }
            tallies.iter_mut().zip(chronicles).for_each(|(tally, chronicle)| tally.add(chronicle));
            each(&fought);
        })?;
        let mut findings =
            tallies.into_iter().zip(&battles).map(|(tally, battle)| tally.findings(&**battle, self));
        let baseline = Box::new(findings.next().expect("a trial has a baseline"));
        Ok(match findings.next().map(Box::new) {
            Some(variant) => {
                let edited = self.cases().any(|case| case.scenario.text != self.baseline.scenario.text);
                let alterations = alterations::between(&*battles[0], &*battles[1], edited);
                Study::Comparison { baseline, variant, difference: Box::new(pairs.difference(alterations)) }
            }
            None => Study::Simulation(baseline),
        })
    }

    fn in_order(&self, stop: &AtomicBool, mut take: impl FnMut(Vec<Chronicle>)) -> Result<(), Problem> {
        let threads = self.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
        let next = AtomicU64::new(0);
        thread::scope(|scope| {
            // Leaving early drops the receiver, which is how the threads learn of it.
            let (sender, rounds) = sync_channel(BACKLOG);
            for _ in 0..self.games.min(threads as u64) {
                let (sender, next) = (sender.clone(), &next);
                let started =
                    thread::Builder::new().spawn_scoped(scope, move || self.work(next, stop, &sender));
                started.map_err(|error| {
                    Problem::new(format!("cannot start threads: {error}"), "ask for fewer")
                })?;
            }
            drop(sender);
            let (mut early, mut due) = (BTreeMap::new(), 0);
            for (nth, round) in rounds {
                early.insert(nth, round);
                while let Some(round) = early.remove(&due) {
                    take(round?);
                    due += 1;
                }
            }
            Ok(())
        })
    }

    /// A thread musters its own armies, so that it waits on no other's memory.
    fn work(&self, next: &AtomicU64, stop: &AtomicBool, sender: &SyncSender<Round>) {
        let fields = self.open().map(|battles| battles.into_iter().map(Field::new).collect::<Vec<_>>());
        loop {
            let nth = next.fetch_add(1, Relaxed);
            let round = match &fields {
                _ if nth >= self.games => return,
                Ok(fields) => fields.iter().map(|field| self.one(field, self.first + nth, stop)).collect(),
                Err(problem) => Some(Err(problem.clone())),
            };
            if round.is_none_or(|round| sender.send((nth, round)).is_err()) {
                return;
            }
        }
    }

    fn one(&self, field: &Field, game: u64, stop: &AtomicBool) -> Option<Result<Chronicle, Problem>> {
        let seed = game_seed(self.seed, game);
        let fault = |halt| {
            let why = match halt {
                Halt::Refused(refusal) => refusal.why.words(Some(field.scenario())),
                Halt::Dice(_) | Halt::Question(_) => "it needs a person".to_owned(),
            };
            let cure =
                format!("this is a fault in Linstock, which `linstock battle` shows with --seed {seed}");
            Problem::new(format!("battle {game} could not go on: {why}"), cure)
        };
        field.fight(self.generals, game, seed, &|| stop.load(Relaxed)).map_err(fault).transpose()
    }
}
