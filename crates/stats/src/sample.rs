//! Whole numbers, given as how often each came.

use std::collections::BTreeMap;

use crate::sets::{SetSums, Spread};

/// The usual figures of at least one number.
#[derive(Clone, Copy, Debug)]
pub struct SampleStats {
    pub mean: f64,
    /// The mean's standard error, widened by the `spread`. One number has none.
    pub error: Option<f64>,
    pub spread: Spread,
    pub median: f64,
    pub least: u32,
    pub most: u32,
}

impl SampleStats {
    /// `sets` are the sums of the same numbers.
    pub fn of(counts: &BTreeMap<u32, u64>, sets: SetSums) -> Option<Self> {
        let (&least, &most) = (counts.keys().next()?, counts.keys().next_back()?);
        let count: u64 = counts.values().sum();
        let average = |of: &dyn Fn(f64) -> f64| {
            let terms = counts.iter().map(|(&value, &times)| of(f64::from(value)) * times as f64);
            terms.sum::<f64>() / count as f64
        };
        let mean = average(&|value| value);
        let variance = average(&|value| (value - mean).powi(2)) / (count - 1) as f64;
        let spread = sets.spread(variance, count);
        let error = (count > 1).then(|| (variance * spread.inflation()).sqrt());
        let median = f64::from(nth(counts, (count - 1) / 2)? + nth(counts, count / 2)?) / 2.0;
        Some(Self { mean, error, spread, median, least, most })
    }
}

/// The number that `before` others come before, in ascending order.
fn nth(counts: &BTreeMap<u32, u64>, before: u64) -> Option<u32> {
    let mut seen = 0;
    counts.iter().find_map(|(&value, times)| {
        seen += times;
        (seen > before).then_some(value)
    })
}
