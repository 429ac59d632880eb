//! The standings in a terminal.

use arena_competition::tournament::standings::{Row, Standings, method};
use arena_competition::tournament::tie_breaks::{self, TieBreak};
use arena_text::{counted, joined, milliseconds, push_line, signed};

use crate::console::{BAD, FAINT, STRONG, WARNING};
use crate::{fault_text, names_text, series_text, table};

const COLUMNS: [&str; 11] = [
    "rank",
    "name",
    "points",
    "games",
    "wins",
    "draws",
    "losses",
    "Elo",
    "±",
    "faults",
    "ms a move",
];

pub fn table(standings: &Standings<'_>) -> String {
    let seed = standings.tournament.seed;
    let mut text = format!("{STRONG}{}{STRONG:#}, seed {seed}\n\n", standings.headline());
    text += &names_text::paragraph(&standings.tournament.namesakes());
    text += &table::aligned(COLUMNS, &["name"], standings.rows.iter().map(cells));
    push_line!(text, "\n{FAINT}{}{FAINT:#}", method(standings.tournament.format));
    for TieBreak { heading, figures } in tie_breaks::of(standings) {
        let entries = &standings.tournament.entries;
        let figures = figures.iter().map(|(entry, it)| format!("{} ({it})", entries[*entry].name));
        push_line!(text, "{heading}: {}", joined(figures, ", "));
    }
    text
}

fn cells(row: &Row<'_>) -> [String; 11] {
    let none = || "-".to_owned();
    let times = row.record.times.mean_and_longest().map(|(mean, _)| milliseconds(mean));
    [
        row.rank.to_string(),
        row.entry.name.clone(),
        row.points.to_string(),
        row.score.games.to_string(),
        row.score.wins[0].to_string(),
        row.score.draws.to_string(),
        row.losses().to_string(),
        row.rating.map_or_else(none, |rating| signed(rating.elo)),
        row.rating.map_or_else(none, |rating| format!("{:.0}", rating.error)),
        row.faults().to_string(),
        if row.entry.is_withdrawn() { "withdrawn".to_owned() } else { times.unwrap_or_else(none) },
    ]
}

/// What the errors are worth, each withdrawal, and the first fault of each kind for each entry.
pub fn remarks(standings: &Standings<'_>) -> String {
    let mut text = series_text::paragraph(standings.advice());
    for row in &standings.rows {
        let name = &row.entry.name;
        if let Some(reason) = &row.entry.withdrawal {
            push_line!(text, "\n{WARNING}withdrawn:{WARNING:#} {name}: {reason}");
        }
        for (kind, faults) in &row.record.faults {
            let (times, place) =
                (counted(faults.count, "time"), standings.place_of(row.seed, faults));
            push_line!(text, "\n{BAD}fault:{BAD:#} {name}: {kind}, {times}, first in {place}");
            text += &faults.details.to_string();
            let watch = standings.watch_command(faults);
            text.extend(watch.map(|command| fault_text::row("watch", &command)));
        }
    }
    text
}
