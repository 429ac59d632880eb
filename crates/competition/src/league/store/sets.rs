//! Stores what was played.

use arena_games::{FaultKind, Seat};
use arena_runner::Result;
use rusqlite::{Connection, OptionalExtension, ToSql, params};

use super::connection::{NOW, Store};
use super::read::RatingPoint;
use crate::database::insert;
use crate::league::results::{Results, Side};
use crate::league::set_record::SetRecord;
use crate::scheduler::KeptGame;

/// A version keeps its first loss to each baseline, and to this many other opponents.
const MAX_OTHER_LOSSES: u64 = 3;

/// Of all the logs together.
const MAX_REPLAY_BYTES: u64 = 256 << 20;

/// The oldest go first, and those of retired versions before all others. The newest always stays,
/// so that no number is given out twice.
const DROP_OLD_REPLAYS: &str = "
    DELETE FROM replays WHERE replay < (SELECT max(replay) FROM replays) AND replay IN (
        SELECT replay FROM (
            SELECT replay, sum(octet_length(log))
                OVER (ORDER BY status = 'playing' DESC, replay DESC) AS bytes
            FROM replays JOIN versions USING (id))
        WHERE bytes > ?)";

const ADD_FAULTS: &str = "
    INSERT INTO faults VALUES (?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET count = count + excluded.count";

const HAS_FAULT: &str = "SELECT 1 FROM replays WHERE id = ? AND fault = ?";

const HAS_ROOM_FOR_LOSS: &str = "
    WITH losses AS (
        SELECT opponent, is_baseline FROM replays JOIN versions ON versions.id = opponent
        WHERE replays.id = ?1 AND fault IS NULL)
    SELECT 1 FROM versions
    WHERE id = ?2 AND ?2 NOT IN (SELECT opponent FROM losses)
        AND (is_baseline OR (SELECT count(*) FROM losses WHERE NOT is_baseline) < ?3)";

/// That to the same opponent, or else the oldest that is not to a baseline.
const LOSS_TO_REPLACE: &str = "
    SELECT replay FROM replays JOIN versions ON versions.id = opponent
    WHERE replays.id = ?1 AND fault IS NULL AND (opponent = ?2 OR NOT is_baseline)
    ORDER BY opponent = ?2 DESC, replay";

impl Store {
    /// Adds `sets`, and the `points` that they have brought the versions' ratings to.
    pub fn add_sets(&mut self, sets: &[SetRecord], points: &[RatingPoint]) -> Result<()> {
        let add_point = format!("INSERT INTO history VALUES (?, ?, ?, ?, ?, {NOW})");
        self.database.write(|database| {
            let newest = newest_replay(database)?;
            sets.iter().try_for_each(|set| insert_set(database, set))?;
            if newest_replay(database)? != newest {
                database.prepare_cached(DROP_OLD_REPLAYS)?.execute([MAX_REPLAY_BYTES])?;
            }
            for RatingPoint { id, games, league_games, elo, error } in points {
                let row = params![id, games, league_games, elo, error];
                database.prepare_cached(&add_point)?.execute(row)?;
            }
            Ok(())
        })
    }

    /// Keeps a game of a `set` that was added, in the place of one of the loser's earlier losses.
    pub fn renew_loss(&mut self, set: &SetRecord) -> Result<()> {
        let won = set.kept.iter().find_map(|(game, seats)| Some((game, seats, game.winner?)));
        let Some((game, seats, winner)) = won else { return Ok(()) };
        let loser = 1 - winner;
        let [id, opponent] = [set.players[loser], set.players[winner]];
        self.database.write(|database| {
            let old = database.query_row(LOSS_TO_REPLACE, [id, opponent], |row| row.get(0));
            let Some::<u64>(old) = old.optional()? else { return Ok(()) };
            insert_replay(database, set.players, loser, seats[loser], game, None)?;
            database.execute("DELETE FROM replays WHERE replay = ?", [old])?;
            database.execute(DROP_OLD_REPLAYS, [MAX_REPLAY_BYTES]).map(drop)
        })
    }
}

fn newest_replay(database: &Connection) -> rusqlite::Result<Option<u64>> {
    database.prepare_cached("SELECT max(replay) FROM replays")?.query_row([], |row| row.get(0))
}

fn insert_set(database: &Connection, set: &SetRecord) -> rusqlite::Result<()> {
    let SetRecord { number, players, results: Results { games, draws, sides }, pairs, .. } = *set;
    let of_side = |Side { wins, faults, score, hits, times }| {
        let [total, longest] = [times.total, times.longest].map(|time| time.as_nanos() as u64);
        [wins, faults, score, hits, times.moves, total, longest]
    };
    let start = [number, players[0] as u64, players[1] as u64, games, draws];
    let row = [&start, sides.map(of_side).as_flattened(), &pairs.0].concat();
    insert(database, "sets", &Vec::from_iter(row.iter().map(|value| value as &dyn ToSql)))?;
    for side in 0..2 {
        let (id, opponent) = (players[side], players[1 - side]);
        for (kind, count, details) in &set.faults[side] {
            let row = params![id, kind.to_string(), count, opponent, details.to_string()];
            database.prepare_cached(ADD_FAULTS)?.execute(row)?;
        }
        for (game, seats) in &set.kept {
            keep_if_wanted(database, players, side, seats[side], game)?;
        }
    }
    Ok(())
}

fn keep_if_wanted(
    database: &Connection,
    players: [usize; 2],
    side: usize,
    seat: Seat,
    game: &KeptGame,
) -> rusqlite::Result<()> {
    let (id, opponent) = (players[side], players[1 - side]);
    let keep = |fault| insert_replay(database, players, side, seat, game, fault);
    for &(_, kind) in game.faults.iter().filter(|&&(bot, _)| bot == side) {
        if !database.prepare_cached(HAS_FAULT)?.exists((id, kind.to_string()))? {
            keep(Some(kind))?;
        }
    }
    if game.losers.contains(&side)
        && database.prepare_cached(HAS_ROOM_FOR_LOSS)?.exists((id, opponent, MAX_OTHER_LOSSES))?
    {
        keep(None)?;
    }
    Ok(())
}

/// Keeps a `game` for the player on this `side`: to show its `fault`, or else as a loss.
fn insert_replay(
    database: &Connection,
    players: [usize; 2],
    side: usize,
    seat: Seat,
    game: &KeptGame,
    fault: Option<FaultKind>,
) -> rusqlite::Result<()> {
    let (id, opponent) = (players[side], players[1 - side]);
    let (fault, winner) = (fault.map(|it| it.to_string()), game.winner.map(|it| players[it]));
    let row = params![None::<u64>, id, opponent, fault, seat.index(), winner, game.log];
    insert(database, "replays", row)
}
