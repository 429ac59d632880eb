//! A match's result as JSON. Scripts rely on these keys, so they may only be added to.

use arena_competition::json::{BotData, line};
use arena_competition::{BotTally, RunData, SeriesPlan, SeriesResult};
use arena_runner::{Bot, Failure};
use arena_stats::{Sprt, Verdict};
use serde::Serialize;

#[derive(Serialize)]
struct MatchData<'a> {
    #[serde(flatten)]
    run: RunData,
    players: Vec<PlayerData<'a>>,
    elo: EloData,
    los: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pairs: Option<[u64; 5]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<SprtData>,
    /// Why the match was stopped, unless that was Ctrl-C.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct SprtData {
    elo0: f64,
    elo1: f64,
    llr: f64,
    bound: f64,
    verdict: Option<Verdict>,
}

#[derive(Serialize)]
struct PlayerData<'a> {
    #[serde(flatten)]
    bot: BotData<'a>,
    wins: u64,
    losses: u64,
    draws: u64,
}

#[derive(Serialize)]
struct EloData {
    diff: Option<f64>,
    error: Option<f64>,
}

pub fn write(bots: &[Bot], plan: SeriesPlan, results: &SeriesResult, sprt: Option<Sprt>) -> String {
    let record = results.tally.record();
    let player = |(bot, tally): (_, &BotTally)| PlayerData {
        bot: BotData::new(bot, tally),
        wins: tally.wins,
        losses: tally.losses,
        draws: tally.draws,
    };
    line(&MatchData {
        run: RunData::new(plan, results, Some(record.spread())),
        players: bots.iter().zip(&results.tally.bots).map(player).collect(),
        elo: EloData { diff: record.elo(), error: record.elo_error() },
        los: record.superiority(),
        pairs: record.pairs,
        sprt: sprt.map(|sprt| SprtData {
            elo0: sprt.elo0,
            elo1: sprt.elo1,
            llr: sprt.llr(record),
            bound: Sprt::bound(),
            verdict: sprt.verdict(record),
        }),
        error: match &results.ending {
            Ok(()) | Err(Failure::Cancelled) => None,
            Err(failure) => Some(failure.to_string()),
        },
    })
}
