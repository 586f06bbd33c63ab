//! Estimates, and how far they can be trusted.

use serde::Serialize;
use std::ops::RangeInclusive;

/// 95% of a normal distribution lies within so many deviations.
const Z: f64 = 1.959_964;

/// A figure, and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's interval, which stays honest near none and all.
    pub fn share(count: u64, of: u64) -> Estimate {
        let (count, of) = (count as f64, of as f64);
        let value = count / of.max(1.0);
        let centre = (count + Z * Z / 2.0) / (of + Z * Z);
        let half = Z * (count * (1.0 - value) + Z * Z / 4.0).sqrt() / (of + Z * Z);
        Estimate { value, low: (centre - half).clamp(0.0, value), high: (centre + half).clamp(value, 1.0) }
    }

    pub fn excludes_zero(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Sample {
    pub fn add(&mut self, value: f64) {
        *self =
            Sample { count: self.count + 1.0, sum: self.sum + value, squares: self.squares + value * value };
    }

    pub fn mean(self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    /// Student's interval for the mean, within what is possible.
    pub fn estimate(self, possible: RangeInclusive<f64>) -> Estimate {
        let (value, freedom) = (self.mean(), self.count - 1.0);
        let variance = (self.squares - self.sum * value).max(0.0) / freedom;
        let half =
            if freedom < 1.0 { f64::INFINITY } else { student(freedom) * (variance / self.count).sqrt() };
        Estimate {
            value,
            low: (value - half).max(*possible.start()),
            high: (value + half).min(*possible.end()),
        }
    }

    /// For differences between pairs, of at most `most`. Two made-up pairs, one `step` each way, keep a few pairs that happen to
    /// agree from passing for certainty.
    pub fn difference(self, step: f64, most: f64) -> Estimate {
        let mut widened = self;
        [step, -step].into_iter().for_each(|it| widened.add(it));
        let (value, Estimate { low, high, .. }) = (self.mean(), widened.estimate(-most..=most));
        Estimate { value, low: low.min(value), high: high.max(value) }
    }
}

/// The same as [`Z`] for Student's distribution: a table, then the start of a series.
fn student(freedom: f64) -> f64 {
    let series = Z + 2.372 / freedom + 2.823 / (freedom * freedom) + 2.556 / (freedom * freedom * freedom);
    [12.706, 4.303, 3.182, 2.776].get(freedom as usize - 1).copied().unwrap_or(series)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(values: impl IntoIterator<Item = f64>) -> Sample {
        let mut sample = Sample::default();
        values.into_iter().for_each(|value| sample.add(value));
        sample
    }

    fn bounds(estimate: Estimate) -> [f64; 2] {
        [estimate.low, estimate.high].map(|bound| (bound * 1000.0).round() / 1000.0)
    }

    #[test]
    fn shares_have_wilsons_bounds() {
        assert_eq!(bounds(Estimate::share(50, 100)), [0.404, 0.596]);
        assert_eq!(bounds(Estimate::share(0, 10)), [0.0, 0.278]);
        assert_eq!(bounds(Estimate::share(10, 10)), [0.722, 1.0]);
        assert_eq!(bounds(Estimate::share(0, 0)), [0.0, 1.0]);
    }

    #[test]
    fn means_have_students_bounds() {
        // A mean of 3 and a standard error of the root of a half, with t = 2.776.
        assert_eq!(bounds(sample([1.0, 2.0, 3.0, 4.0, 5.0]).estimate(0.0..=9.0)), [1.037, 4.963]);
        assert_eq!(bounds(sample([4.0]).estimate(0.0..=9.0)), [0.0, 9.0]);
        assert!((student(10.0) - 2.228).abs() < 0.001 && (student(5.0) - 2.571).abs() < 0.005);
    }

    #[test]
    fn a_few_pairs_that_agree_are_not_a_clear_difference() {
        assert!(!sample([1.0; 3]).difference(1.0, 1.0).excludes_zero());
        assert_eq!(sample([1.0]).difference(1.0, 1.0).high, 1.0);
        assert!(sample([1.0; 10]).difference(1.0, 1.0).excludes_zero());
        assert!(!sample([0.0; 500]).difference(1.0, 1.0).excludes_zero());
    }
}
