//! The standings as JSON. Scripts rely on these keys, so they may only be added to.

use serde::Serialize;

use crate::json::{line, rounded};
use crate::league::standings::{Row, Standings};

#[derive(Serialize)]
struct LeagueData<'a> {
    game: &'a str,
    games: u64,
    settled: bool,
    standings: Vec<RowData<'a>>,
}

#[derive(Serialize)]
struct RowData<'a> {
    name: &'a str,
    version: u64,
    status: String,
    baseline: bool,
    rank: Option<usize>,
    elo: Option<f64>,
    error: Option<f64>,
    settled: Option<bool>,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    faults: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Option<String>>,
}

pub fn write(standings: &Standings, rows: &[&Row]) -> String {
    with_rows(standings, rows.iter().copied().map(row_data))
}

/// Without the key `reason`, which quotes compilers and standard error.
pub fn write_public(standings: &Standings, rows: &[&Row]) -> String {
    with_rows(standings, rows.iter().map(|row| RowData { reason: None, ..row_data(row) }))
}

fn with_rows<'a>(standings: &'a Standings, rows: impl Iterator<Item = RowData<'a>>) -> String {
    line(&LeagueData {
        game: &standings.game,
        games: standings.games,
        settled: standings.all().all(|row| row.is_settled),
        standings: rows.collect(),
    })
}

fn row_data(Row { version, rank, rating, results, is_settled, .. }: &Row) -> RowData<'_> {
    RowData {
        name: &version.name,
        version: version.number,
        status: version.status.to_string(),
        baseline: version.is_baseline,
        rank: *rank,
        elo: rating.map(|rating| rounded(rating.elo)),
        error: rating.map(|rating| rounded(rating.error)),
        settled: version.is_playing().then_some(*is_settled),
        games: results.games,
        wins: results.wins(),
        draws: results.draws,
        losses: results.losses(),
        faults: results.faults(),
        reason: Some(version.rejection.as_ref().map(ToString::to_string)),
    }
}
