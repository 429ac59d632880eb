//! Reads the results back.

use arena_games::Seat;
use arena_runner::Result;
use arena_runner::diagnosis::Explanation;
use arena_stats::Pairs;
use rusqlite::{Connection, OptionalExtension, Row};

use super::connection::Store;
use super::versions::all_versions;
use crate::database::{below, check, count, each_row, line, lines, move_times};
use crate::league::results::{Results, Scoreboard, Side};
use crate::tournament::MAX_GAMES;

/// What only the pages need of a version.
#[derive(Clone, Default)]
pub struct Details {
    pub build_output: String,
    pub faults: Vec<FaultRecord>,
    pub replays: Vec<Replay>,
    pub history: Vec<RatingPoint>,
}

/// The faults of one kind, and the first of them.
#[derive(Clone)]
pub struct FaultRecord {
    pub kind: String,
    pub count: u64,
    pub opponent: usize,
    pub details: Explanation,
}

/// A game that is kept for the version `id`.
#[derive(Clone)]
pub struct Replay {
    pub number: u64,
    pub id: usize,
    pub opponent: usize,
    /// The kind that it is kept for, unless that is for being lost.
    pub fault: Option<String>,
    pub seat: Seat,
    pub winner: Option<usize>,
}

#[derive(Clone)]
pub struct RatingPoint {
    pub id: usize,
    pub games: u64,
    pub league_games: u64,
    pub elo: f64,
    pub error: f64,
}

impl Store {
    pub fn scoreboard(&self) -> Result<Scoreboard> {
        self.database.read(scoreboard)
    }

    /// With the details of each version, as of one moment.
    pub fn scoreboard_with_details(&self) -> Result<(Scoreboard, Vec<Details>)> {
        self.database.read(|database| {
            let scoreboard = scoreboard(database)?;
            let details = details(database, scoreboard.versions.len())?;
            Ok((scoreboard, details))
        })
    }

    /// For each of the first so many `versions`, its games at the last point of its history.
    pub fn games_in_history(&self, versions: usize) -> Result<Vec<u64>> {
        let mut games = vec![0; versions];
        self.database.read(|database| {
            each_row(database, "SELECT id, max(games) FROM history GROUP BY id", |row| {
                games[below(row, 0, versions)?] = count(row, 1)?;
                Ok(())
            })
        })?;
        Ok(games)
    }

    pub fn log_of(&self, replay: &Replay) -> Result<Option<String>> {
        let query = "SELECT log FROM replays WHERE replay = ?";
        self.database.read(|it| it.query_row(query, [replay.number], |row| row.get(0)).optional())
    }
}

fn scoreboard(database: &Connection) -> rusqlite::Result<Scoreboard> {
    let mut scoreboard = Scoreboard { versions: all_versions(database)?, ..Scoreboard::default() };
    each_row(database, "SELECT * FROM sets ORDER BY number", |row| {
        let second = below(row, 2, scoreboard.versions.len())?;
        let players = [below(row, 1, second)?, second];
        let (games, draws, sides) =
            (count(row, 3)?, count(row, 4)?, [side(row, 5)?, side(row, 12)?]);
        check(games <= MAX_GAMES && sides[0].wins + sides[1].wins + draws <= games, 3)?;
        let mut pairs = Pairs::default();
        for (column, pairs) in (19..).zip(&mut pairs.0) {
            *pairs = count(row, column)?;
        }
        check(2 * pairs.count() <= games, 19)?;
        scoreboard.add_set(players, Results { games, draws, sides }, pairs);
        scoreboard.next_set = count(row, 0)? + 1;
        Ok(())
    })?;
    Ok(scoreboard)
}

fn side(row: &Row<'_>, from: usize) -> rusqlite::Result<Side> {
    Ok(Side {
        wins: count(row, from)?,
        faults: count(row, from + 1)?,
        score: count(row, from + 2)?,
        hits: count(row, from + 3)?,
        times: move_times(row, from + 4)?,
    })
}

fn details(database: &Connection, versions: usize) -> rusqlite::Result<Vec<Details>> {
    let mut all = vec![Details::default(); versions];
    let version = |row: &Row<'_>, column| below(row, column, versions);
    each_row(database, "SELECT id, build_output FROM versions", |row| {
        all[version(row, 0)?].build_output = lines(row.get(1)?);
        Ok(())
    })?;
    each_row(database, "SELECT * FROM faults ORDER BY count DESC", |row| {
        let (kind, count, opponent) = (line(row.get(1)?), count(row, 2)?, version(row, 3)?);
        let details = Explanation::parse(&lines(row.get(4)?));
        all[version(row, 0)?].faults.push(FaultRecord { kind, count, opponent, details });
        Ok(())
    })?;
    let replays = "SELECT replay, id, opponent, fault, seat, winner FROM replays ORDER BY replay";
    each_row(database, replays, |row| {
        let (number, id, opponent) = (count(row, 0)?, version(row, 1)?, version(row, 2)?);
        let (fault, winner) = (row.get::<_, Option<_>>(3)?.map(line), row.get(5)?);
        check(Option::is_none_or(winner, |winner| winner == id || winner == opponent), 5)?;
        let seat = [Seat::P1, Seat::P2][below(row, 4, 2)?];
        all[id].replays.push(Replay { number, id, opponent, fault, seat, winner });
        Ok(())
    })?;
    each_row(database, "SELECT * FROM history ORDER BY rowid", |row| {
        let (id, games, league_games) = (version(row, 0)?, count(row, 1)?, count(row, 2)?);
        let (elo, error) = (row.get(3)?, row.get(4)?);
        all[id].history.push(RatingPoint { id, games, league_games, elo, error });
        Ok(())
    })?;
    Ok(all)
}
