//! The table of the games that are kept, which is all that differs between versions 1 and 2.
//!
//! Version 1 has only the log of each pairing's first game. It is read as it is, and upgraded when
//! a game is to be added.

use std::str::FromStr;

use arena_games::FaultKind;
use arena_text::joined;
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::database::{below, check, each_row, impossible, insert};
use crate::tournament::definition::Tournament;
use crate::tournament::pairing;
use crate::tournament::scoreboard::Scoreboard;
use crate::tournament::selection::{GameId, GameSummary, Selection};

pub(super) const TABLE: &str = include_str!("replays.sql");

const SUMMARIES: &str =
    "SELECT pairing, game, first_faults, second_faults, first_lost, second_lost FROM replays";

const VERSION_1_SUMMARIES: &str = "
    WITH kinds AS (
        SELECT pairing, side, group_concat(kind, ' ') AS kinds
        FROM faults WHERE game = 1 GROUP BY pairing, side)
    SELECT pairing, 1, ifnull(a.kinds, ''), ifnull(b.kinds, ''), substr(log, -40)
    FROM replays
    LEFT JOIN (SELECT * FROM kinds WHERE side = 0) a USING (pairing)
    LEFT JOIN (SELECT * FROM kinds WHERE side = 1) b USING (pairing)";

pub(super) fn read(
    database: &Connection,
    tournament: &Tournament,
    scoreboard: &Scoreboard,
) -> rusqlite::Result<Selection> {
    let mut selection = Selection::new(pairing::pairings(tournament));
    let is_version_1 = is_version_1(database)?;
    each_row(database, if is_version_1 { VERSION_1_SUMMARIES } else { SUMMARIES }, |row| {
        let id = GameId { pairing: below(row, 0, scoreboard.pairings.len())?, number: row.get(1)? };
        check((1..=tournament.games).contains(&id.number), 1)?;
        let pairing = &scoreboard.pairings[id.pairing];
        let entries = [pairing.first, pairing.second.ok_or_else(|| impossible(0))?];
        let has_lost = match is_version_1 {
            true => losers_of_first_game(&row.get::<_, String>(4)?, entries),
            false => [row.get(4)?, row.get(5)?],
        };
        let faults = [kinds(row, 2)?, kinds(row, 3)?];
        selection.offer(&GameSummary { id, entries, has_lost, faults });
        Ok(())
    })?;
    Ok(selection)
}

pub(super) fn log(database: &Connection, id: GameId) -> rusqlite::Result<Option<String>> {
    // Asked each time, as a run may upgrade the file while its report is written.
    let query = match is_version_1(database)? {
        true => "SELECT log FROM replays WHERE pairing = ? AND ? = 1",
        false => "SELECT log FROM replays WHERE pairing = ? AND game = ?",
    };
    database.prepare_cached(query)?.query_row((id.pairing, id.number), |row| row.get(0)).optional()
}

/// Takes the table from the selection `before` to the one `after`. `log_of` gives a new game's log.
pub(super) fn update(
    database: &Connection,
    before: &Selection,
    after: &Selection,
    log_of: impl Fn(GameId) -> rusqlite::Result<Option<String>>,
) -> rusqlite::Result<()> {
    if is_version_1(database)? {
        upgrade(database, before)?;
    }
    // These go first, so that the new ones can have their space.
    for GameSummary { id, .. } in before.games().filter(|game| after.game(game.id).is_none()) {
        let delete = "DELETE FROM replays WHERE pairing = ? AND game = ?";
        database.prepare_cached(delete)?.execute((id.pairing, id.number))?;
    }
    for game in after.games().filter(|game| before.game(game.id).is_none()) {
        log_of(game.id)?.iter().try_for_each(|log| insert_game(database, game, log))?;
    }
    Ok(())
}

fn upgrade(database: &Connection, selection: &Selection) -> rusqlite::Result<()> {
    database.execute_batch("ALTER TABLE replays RENAME TO first_games")?;
    database.execute_batch(TABLE)?;
    for game in selection.games() {
        let take = "DELETE FROM first_games WHERE pairing = ? RETURNING log";
        let log: String = database.query_row(take, [game.id.pairing], |row| row.get(0))?;
        insert_game(database, game, &log)?;
    }
    database.execute_batch("DROP TABLE first_games")?;
    database.pragma_update(None, "user_version", 2)
}

fn insert_game(database: &Connection, game: &GameSummary, log: &str) -> rusqlite::Result<()> {
    let GameSummary { id, has_lost, faults, .. } = game;
    let kinds = faults.each_ref().map(|kinds| joined(kinds, " ").to_string());
    let row = params![id.pairing, id.number, has_lost[0], has_lost[1], kinds[0], kinds[1], log];
    insert(database, "replays", row)
}

fn is_version_1(database: &Connection) -> rusqlite::Result<bool> {
    database.pragma_query_value(None, "user_version", |row| Ok(row.get::<_, i32>(0)? == 1))
}

fn kinds(row: &Row<'_>, column: usize) -> rusqlite::Result<Vec<FaultKind>> {
    // A kind that this release does not know gets no link, and is still shown.
    let names: String = row.get(column)?;
    Ok(names.split(' ').flat_map(FaultKind::from_str).collect())
}

/// By the `end` line, which is the last of the `log`.
fn losers_of_first_game(log: &str, entries: [usize; 2]) -> [bool; 2] {
    let mut has_lost = [" winner=p1 ", " winner=p2 "]
        .map(|has_won| !log.contains(has_won) && !log.contains(" reason=draw"));
    has_lost.rotate_right(pairing::opener(entries));
    has_lost
}
