//! A variant against its baseline, battle by battle on the same seeds.

use crate::alterations::Alteration;
use crate::chronicle::Fought;
use crate::stats::{Estimate, Sample};
use linstock_core::Side;
use linstock_core::scenario::TURN_LIMIT;
use serde::Serialize;

/// Each figure is the variant's less the baseline's.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    pub alterations: Vec<Alteration>,
    /// The first side's share of the battles, a draw counting half.
    pub balance: Change,
    pub wins: [Change; 2],
    pub draws: Change,
    pub turns: Change,
    pub losses: [Change; 2],
    /// Pairs with another winner.
    pub overturned: u64,
    /// Pairs with the same winner, length and losses.
    pub identical: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Change {
    #[serde(flatten)]
    pub by: Estimate,
    /// The interval leaves out zero.
    pub clear: bool,
}

#[derive(Default)]
pub struct Pairs {
    balance: Sample,
    /// The first side's wins, the second's, and draws.
    results: [Sample; 3],
    turns: Sample,
    losses: [Sample; 2],
    overturned: u64,
    identical: u64,
}

impl Pairs {
    pub fn add(&mut self, baseline: Fought, variant: Fought) {
        let more = |winner| f64::from(variant.winner == winner) - f64::from(baseline.winner == winner);
        let results = [Some(Side::FIRST), Some(Side::SECOND), None].map(more);
        self.balance.add(results[0] + results[2] / 2.0);
        self.results.iter_mut().zip(results).for_each(|(sample, more)| sample.add(more));
        self.turns.add(f64::from(variant.turns) - f64::from(baseline.turns));
        (0..2).for_each(|side| self.losses[side].add(variant.losses[side] - baseline.losses[side]));
        self.overturned += u64::from(baseline.winner != variant.winner);
        self.identical += u64::from(baseline == variant);
    }

    pub fn difference(&self, alterations: Vec<Alteration>) -> Difference {
        let change = |sample: Sample, step, most| {
            let by = sample.difference(step, most);
            Change { by, clear: by.excludes_zero() }
        };
        let [first, second, draws] = self.results.map(|sample| change(sample, 1.0, 1.0));
        Difference {
            alterations,
            balance: change(self.balance, 1.0, 1.0),
            wins: [first, second],
            draws,
            turns: change(self.turns, 1.0, TURN_LIMIT.into()),
            losses: self.losses.map(|sample| change(sample, 0.1, 1.0)),
            overturned: self.overturned,
            identical: self.identical,
        }
    }
}
