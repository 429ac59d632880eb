//! The standings as JSON. Scripts rely on these keys, so they may only be added to.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::json::{MoveTimesData, line, rounded};
use crate::tournament::scoreboard::Pairing;
use crate::tournament::standings::{Row, Standings};

#[derive(Serialize)]
struct TournamentData<'a> {
    format: String,
    /// A string, as JavaScript would round such a number.
    seed: String,
    games: u64,
    planned: u64,
    finished: bool,
    shard: Option<String>,
    standings: Vec<RowData<'a>>,
    pairings: Vec<PairingData<'a>>,
    /// In the order of the standings, and apart from them: all else is the same in every run.
    times: Vec<TimeData<'a>>,
}

#[derive(Serialize)]
struct RowData<'a> {
    name: &'a str,
    rank: usize,
    points: f64,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    byes: usize,
    elo: Option<f64>,
    error: Option<f64>,
    too_few_sets: bool,
    faults: u64,
    faults_by_kind: BTreeMap<&'a str, u64>,
    withdrawn: Option<String>,
}

#[derive(Serialize)]
struct PairingData<'a> {
    round: usize,
    /// One name for a bye.
    names: Vec<&'a str>,
    games: u64,
    points: [f64; 2],
}

#[derive(Serialize)]
struct TimeData<'a> {
    name: &'a str,
    ms_per_move: MoveTimesData,
}

pub fn write(standings: &Standings<'_>) -> String {
    let Standings { tournament, scoreboard, rows } = standings;
    let pairing = |pairing: &Pairing| PairingData {
        round: pairing.round,
        names: pairing.entries().map(|entry| tournament.entries[entry].name.as_str()).collect(),
        games: pairing.score.games,
        points: pairing.score.points(),
    };
    let times = rows
        .iter()
        .map(|row| TimeData { name: &row.entry.name, ms_per_move: row.record.times.into() });
    line(&TournamentData {
        format: tournament.format.to_string(),
        seed: tournament.seed.to_string(),
        games: scoreboard.games(),
        planned: standings.planned(),
        finished: standings.is_final(),
        shard: tournament.shard.map(|shard| shard.to_string()),
        standings: rows.iter().map(row_data).collect(),
        pairings: scoreboard.pairings.iter().map(pairing).collect(),
        times: times.collect(),
    })
}

fn row_data<'a>(row: &Row<'a>) -> RowData<'a> {
    let faults = row.record.faults.iter();
    RowData {
        name: &row.entry.name,
        rank: row.rank,
        points: row.points,
        games: row.score.games,
        wins: row.score.wins[0],
        draws: row.score.draws,
        losses: row.losses(),
        byes: row.byes,
        elo: row.rating.map(|rating| rounded(rating.elo)),
        error: row.rating.map(|rating| rounded(rating.error)),
        too_few_sets: row.rating.is_some_and(|rating| rating.spread.has_too_few_sets()),
        faults: row.faults(),
        faults_by_kind: faults.map(|(kind, faults)| (kind.as_str(), faults.count)).collect(),
        withdrawn: row.entry.withdrawal.as_ref().map(ToString::to_string),
    }
}
