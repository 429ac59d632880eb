//! What came of a series. Scripts rely on the keys of its JSON, so they may only be added to.

use std::time::Duration;

use arena_runner::Result;
use arena_stats::Spread;
use serde::Serialize;

use super::plan::SeriesPlan;
use crate::tally::Tally;

pub struct SeriesResult {
    /// Every game that was played to its end.
    pub tally: Tally,
    pub elapsed: Duration,
    /// Why it stopped early, if it did.
    pub ending: Result<()>,
}

#[derive(Serialize)]
pub struct RunData {
    games: u64,
    moves: u64,
    seconds: f64,
    /// A string, as JavaScript would round such a number.
    seed: String,
    interrupted: bool,
    sets: u64,
    too_few_sets: bool,
    inflation: f64,
}

impl RunData {
    pub fn new(
        plan: SeriesPlan,
        SeriesResult { tally, elapsed, ending }: &SeriesResult,
        spread: Option<Spread>,
    ) -> Self {
        Self {
            games: tally.games,
            moves: tally.moves(),
            seconds: elapsed.as_secs_f64(),
            seed: plan.seed.to_string(),
            interrupted: ending.is_err(),
            sets: tally.sets.count(),
            too_few_sets: spread.is_none_or(Spread::has_too_few_sets),
            inflation: spread.map_or(1.0, Spread::inflation),
        }
    }
}
