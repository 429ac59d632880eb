//! Makes and opens a league's database.

use std::path::Path;

use arena_runner::{Result, bad_input};
use arena_text::printable_path;
use rusqlite::{Connection, OpenFlags, TransactionBehavior, params};

use crate::database::{check, connect, damaged, failure, insert, line, lines, parsed};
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
    connection: Connection,
    /// What to call it in a message.
    pub name: String,
}

impl Store {
    pub fn create(path: &Path, definition: &Definition, baselines: &[String]) -> Result<()> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
        let Definition { game, rules, set, seed } = definition;
        let add_baseline = format!(
            "INSERT INTO versions
            VALUES (?1, ?2, 1, 'playing', TRUE, FALSE, ?2, NULL, NULL, NULL, {NOW}, '')"
        );
        Self::connect(path, flags)?.write(|database| {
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
        let store = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        let header = "SELECT * FROM pragma_application_id, pragma_user_version";
        let name = &store.name;
        match store.read(|database| database.query_row(header, [], |row| row.try_into()))? {
            (APPLICATION_ID, VERSION) => {}
            (APPLICATION_ID, version @ 2..) => {
                return Err(bad_input!(
                    "{name} has version {version}, and this release reads up to {VERSION}; upgrade"
                ));
            }
            _ => return Err(damaged(name, "it is not a league's database")),
        }
        let definition = store.read(|database| {
            database.query_row("SELECT * FROM league", [], |row| {
                let (game, rules, set) = (line(row.get(0)?), lines(row.get(1)?), row.get(2)?);
                check((1..=MAX_GAMES).contains(&set), 2)?;
                Ok(Definition { game, rules, set, seed: parsed(row.get(3)?, 3)? })
            })
        })?;
        Ok((store, definition))
    }

    fn connect(path: &Path, flags: OpenFlags) -> Result<Self> {
        let name = printable_path(path);
        // With `./` before it, no name has a special meaning to SQLite.
        let connection = connect(&Path::new(".").join(path), flags);
        Ok(Self { connection: connection.map_err(|error| failure(&name, &error))?, name })
    }

    /// Goes through every page of the file, which is worth the time before games are added.
    pub fn check_integrity(&self) -> Result<()> {
        let verdict: String =
            self.read(|it| it.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)))?;
        if verdict == "ok" { Ok(()) } else { Err(damaged(&self.name, verdict.replace('\n', " "))) }
    }

    pub fn revision(&self) -> Result<i64> {
        self.read(|it| it.query_row("PRAGMA data_version", [], |row| row.get(0)))
    }

    /// In one transaction, as a run may be adding to it.
    pub(super) fn read<T>(
        &self,
        read: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        let value = self.connection.unchecked_transaction().and_then(|reading| read(&reading));
        value.map_err(|error| failure(&self.name, &error))
    }

    pub(super) fn write<T>(
        &mut self,
        write: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        self.try_write(|database| write(database).map(Ok))
    }

    /// For a `write` that can also fail in a way of its own, which undoes it.
    pub(super) fn try_write<T>(
        &mut self,
        write: impl FnOnce(&Connection) -> rusqlite::Result<Result<T>>,
    ) -> Result<T> {
        let failed = |error| failure(&self.name, &error);
        // One that began as a read could not wait for another writer.
        let writing = self.connection.transaction_with_behavior(TransactionBehavior::Immediate);
        let writing = writing.map_err(failed)?;
        let value = write(&writing).map_err(failed)??;
        writing.commit().map_err(failed)?;
        Ok(value)
    }
}
