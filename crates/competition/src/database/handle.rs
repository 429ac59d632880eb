//! A database that several processes may have open. Every read and write is one transaction.

use std::path::Path;

use arena_runner::{Result, bad_input};
use arena_text::printable_path;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use super::sql::{connect, damaged, failure};

pub struct Database {
    connection: Connection,
    /// What to call it in a message.
    pub name: String,
}

impl Database {
    pub fn open(path: &Path, flags: OpenFlags) -> Result<Self> {
        let name = printable_path(path);
        // With `./` before it, no name has a special meaning to SQLite.
        let connection = connect(&Path::new(".").join(path), flags);
        Ok(Self { connection: connection.map_err(|error| failure(&name, &error))?, name })
    }

    /// Fails unless it has this application `id` and `version`, and so is `whose` it should be.
    pub fn check_header(&self, id: i32, version: i32, whose: &str) -> Result<()> {
        let (header, name) =
            ("SELECT * FROM pragma_application_id, pragma_user_version", &self.name);
        match self.read(|it| it.query_row(header, [], |row| <(i32, i32)>::try_from(row)))? {
            header if header == (id, version) => Ok(()),
            (own_id, own) if own_id == id && own > version => Err(bad_input!(
                "{name} has version {own}, and this release reads up to {version}; upgrade"
            )),
            _ => Err(damaged(name, format!("it is not {whose} database"))),
        }
    }

    /// Goes through every page of the file, which is worth the time before much is added.
    pub fn check_integrity(&self) -> Result<()> {
        let verdict: String =
            self.read(|it| it.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)))?;
        if verdict == "ok" { Ok(()) } else { Err(damaged(&self.name, verdict.replace('\n', " "))) }
    }

    /// In one transaction, as another process may be adding to it.
    pub fn read<T>(&self, read: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        let value = self.connection.unchecked_transaction().and_then(|reading| read(&reading));
        value.map_err(|error| failure(&self.name, &error))
    }

    pub fn write<T>(
        &mut self,
        write: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        self.try_write(|database| write(database).map(Ok))
    }

    /// For a `write` that can also fail in a way of its own, which undoes it.
    pub fn try_write<T>(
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
