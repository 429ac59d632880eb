//! The JSON that every run of many games has. Scripts rely on these keys, so they may only be
//! added to.

use std::collections::BTreeMap;

use arena_runner::{Bot, MoveTimes};
use serde::Serialize;

use crate::tally::BotTally;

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

/// A rating. Beyond a hundredth, the digits could depend on the machine.
pub(crate) fn rounded(elo: f64) -> f64 {
    (elo * 100.0).round() / 100.0 + 0.0
}

pub fn line(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("every key is a string") + "\n"
}
