//! A mean with its error. Scripts rely on these keys, so they may only be added to.

use arena_stats::Mean;
use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
pub struct Figure {
    pub mean: f64,
    /// One standard error. There is none if all games were alike.
    pub error: Option<f64>,
    pub too_few_sets: bool,
}

/// A figure that is from `sampled` turns or fleets `of` so many.
#[derive(Clone, Copy, Serialize)]
pub struct SampledFigure {
    #[serde(flatten)]
    pub figure: Figure,
    pub sampled: u64,
    pub of: u64,
}

/// A smaller error is only the rounding of equal numbers.
const NO_ERROR: f64 = 1e-7;

impl Figure {
    pub fn of(mean: &Mean) -> Option<Self> {
        let estimate = mean.estimate()?;
        let error = estimate.error.filter(|&error| error > NO_ERROR);
        Some(Self { mean: estimate.mean, error, too_few_sets: estimate.spread.has_too_few_sets() })
    }
}
