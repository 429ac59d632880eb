//! The standings for a spreadsheet.

use std::collections::BTreeMap;

use crate::publish::{csv_file, csv_number, csv_text, inert};
use crate::tournament::standings::{Row, Standings};

const HEADER: [&str; 12] = [
    "rank",
    "name",
    "points",
    "games",
    "wins",
    "draws",
    "losses",
    "elo",
    "error",
    "faults",
    "ms_per_move",
    "withdrawn",
];

pub(super) fn file_contents(standings: &Standings<'_>) -> String {
    csv_file(&write(standings))
}

/// Whether `file` could be these standings at an earlier time: it has the same names, and fewer games.
pub(super) fn is_earlier_state(file: &[u8], standings: &Standings<'_>) -> bool {
    let name_and_games = |line: csv::Result<csv::StringRecord>| {
        let line = line.ok()?;
        Some((line.get(1)?.to_owned(), line.get(3)?.parse::<u64>().ok()?))
    };
    let then: Option<BTreeMap<_, _>> =
        csv::Reader::from_reader(file).records().map(name_and_games).collect();
    let now = BTreeMap::from_iter(
        standings.rows.iter().map(|row| (inert(&row.entry.name), row.score.games)),
    );
    then.is_some_and(|then| {
        then != now
            && then.keys().eq(now.keys())
            && then.values().zip(now.values()).all(|(then, now)| then <= now)
    })
}

pub fn write(standings: &Standings<'_>) -> String {
    csv_text(HEADER, standings.rows.iter().map(cells))
}

fn cells(row: &Row<'_>) -> [String; 12] {
    let reason = row.entry.withdrawal.as_ref().map(|withdrawal| withdrawal.reason.as_str());
    [
        row.rank.to_string(),
        inert(&row.entry.name),
        row.points.to_string(),
        row.score.games.to_string(),
        row.score.wins[0].to_string(),
        row.score.draws.to_string(),
        row.losses().to_string(),
        csv_number(row.rating.map(|rating| rating.elo), 1),
        csv_number(row.rating.map(|rating| rating.error), 1),
        row.faults().to_string(),
        csv_number(row.record.times.mean_and_longest().map(|(mean, _)| mean), 3),
        inert(reason.unwrap_or_default()),
    ]
}
