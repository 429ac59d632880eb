//! A bench's result as JSON. Scripts rely on these keys, so they may only be added to.

use std::collections::BTreeMap;

use arena_competition::json::{BotData, line};
use arena_competition::{RunData, SeriesPlan};
use serde::Serialize;

use super::result::Bench;

#[derive(Serialize)]
struct BenchData<'a> {
    #[serde(flatten)]
    run: RunData,
    #[serde(flatten)]
    bot: BotData<'a>,
    forfeits: u64,
    mean: Option<f64>,
    error: Option<f64>,
    median: Option<f64>,
    best: Option<u32>,
    worst: Option<u32>,
    histogram: &'a BTreeMap<u32, u64>,
}

#[derive(Serialize)]
struct ComparisonData<'a> {
    bots: Vec<BenchData<'a>>,
    differences: Vec<DifferenceData<'a>>,
}

#[derive(Serialize)]
struct DifferenceData<'a> {
    name: &'a str,
    mean: Option<f64>,
    error: Option<f64>,
}

pub fn of_one(plan: SeriesPlan, bench: &Bench<'_>) -> String {
    line(&BenchData::new(plan, bench))
}

pub fn of_several<'a>(plan: SeriesPlan, benches: &[Bench<'a>]) -> String {
    let difference = |&Bench { bot, difference, .. }: &Bench<'a>| DifferenceData {
        name: &bot.name,
        mean: difference.map(|difference| difference.mean),
        error: difference.and_then(|difference| difference.error),
    };
    line(&ComparisonData {
        bots: benches.iter().map(|bench| BenchData::new(plan, bench)).collect(),
        differences: benches[1..].iter().map(difference).collect(),
    })
}

impl<'a> BenchData<'a> {
    fn new(plan: SeriesPlan, Bench { bot, result, .. }: &'a Bench<'_>) -> Self {
        let (tally, shots) = (&result.tally.bots[0], result.tally.scores());
        Self {
            run: RunData::new(plan, result, shots.map(|shots| shots.spread)),
            bot: BotData::timed(bot, tally),
            forfeits: tally.losses,
            mean: shots.map(|shots| shots.mean),
            error: shots.and_then(|shots| shots.error),
            median: shots.map(|shots| shots.median),
            best: shots.map(|shots| shots.least),
            worst: shots.map(|shots| shots.most),
            histogram: &tally.winning_scores,
        }
    }
}
