//! The JSON that every run of many games has. Scripts rely on these keys, so they may only be
//! added to.

use std::collections::BTreeMap;

use arena_runner::{Bot, MoveTimes};
use arena_stats::Spread;
use serde::Serialize;

use crate::series::{SeriesPlan, SeriesResult};
use crate::tally::BotTally;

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

#[derive(Serialize)]
pub struct BotData<'a> {
    name: &'a str,
    faults: u64,
    faults_by_kind: BTreeMap<String, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ms_per_move: Option<MoveTimesData>,
}

#[derive(Serialize)]
pub struct MoveTimesData {
    mean: Option<f64>,
    max: Option<f64>,
}

impl From<MoveTimes> for MoveTimesData {
    fn from(times: MoveTimes) -> Self {
        let (mean, max) = times.mean_and_longest().unzip();
        Self { mean, max }
    }
}

impl<'a> BotData<'a> {
    /// Without times, so that it is the same in every run with the same seed.
    pub fn new(bot: &'a Bot, tally: &BotTally) -> Self {
        let faults_by_kind = tally.faults.iter().map(|(kind, n)| (kind.to_string(), n)).collect();
        Self { name: &bot.name, faults: tally.faults.total(), faults_by_kind, ms_per_move: None }
    }

    pub fn timed(bot: &'a Bot, tally: &BotTally) -> Self {
        Self { ms_per_move: Some(tally.times.into()), ..Self::new(bot, tally) }
    }
}

pub fn line(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("every key is a string") + "\n"
}
