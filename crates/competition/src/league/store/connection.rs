//! Makes and opens a league's database.

use std::path::Path;

use arena_runner::Result;
use rusqlite::{OpenFlags, params};

use crate::database::{Database, check, insert, line, lines, parsed};
use crate::tournament::MAX_GAMES;

/// `BATG`, in the header of every league's database.
const APPLICATION_ID: i32 = 0x4241_5447;
const VERSION: i32 = 1;

/// The time as it is stored, in SQL.
pub(super) const NOW: &str = "strftime('%Y-%m-%d %H:%M')";

/// What is fixed when a league is made.
#[derive(Clone, Debug)]
pub struct Definition {
    pub game: String,
    /// The map, the rules and the limits, in lines.
    pub rules: String,
    /// The games in a set.
    pub set: u64,
    pub seed: u64,
}

pub struct Store {
    pub(super) database: Database,
}

impl Store {
    pub fn create(path: &Path, definition: &Definition, baselines: &[String]) -> Result<()> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
        let Definition { game, rules, set, seed } = definition;
        let add_baseline = format!(
            "INSERT INTO versions
            VALUES (?1, ?2, 1, 'playing', TRUE, FALSE, ?2, NULL, NULL, NULL, {NOW}, '')"
        );
        Database::open(path, flags)?.write(|database| {
            database.pragma_update(None, "application_id", APPLICATION_ID)?;
            database.pragma_update(None, "user_version", VERSION)?;
            database.execute_batch(include_str!("schema.sql"))?;
            insert(database, "league", params![game, rules, set, seed.to_string()])?;
            let mut rows = baselines.iter().enumerate();
            rows.try_for_each(|row| database.execute(&add_baseline, row).map(drop))
        })
    }

    pub fn open(path: &Path) -> Result<(Self, Definition)> {
        // Even a reader must write, to roll back what a run that was killed had begun.
        let database = Database::open(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        database.check_header(APPLICATION_ID, VERSION, "a league's")?;
        let definition = database.read(|database| {
            database.query_row("SELECT * FROM league", [], |row| {
                let (game, rules, set) = (line(row.get(0)?), lines(row.get(1)?), row.get(2)?);
                check((1..=MAX_GAMES).contains(&set), 2)?;
                Ok(Definition { game, rules, set, seed: parsed(row.get(3)?, 3)? })
            })
        })?;
        Ok((Self { database }, definition))
    }

    pub fn check_integrity(&self) -> Result<()> {
        self.database.check_integrity()
    }

    pub fn revision(&self) -> Result<i64> {
        self.database.read(|it| it.query_row("PRAGMA data_version", [], |row| row.get(0)))
    }
}
