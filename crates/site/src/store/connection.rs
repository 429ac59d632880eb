//! Opens the site's database, and keeps its deadline.

use std::path::Path;

use arena_competition::database::{Database, damaged, impossible, insert};
use arena_runner::Result;
use jiff::Timestamp;
use rusqlite::{Connection, OpenFlags, params};

use crate::deadline::Deadline;

const FILE: &str = "site.db";

/// `BATS`, in the header of every site's database.
const APPLICATION_ID: i32 = 0x4241_5453;
const VERSION: i32 = 1;

pub struct Store {
    pub(super) database: Database,
}

impl Store {
    /// That of the league in `folder`. It is made if need be.
    pub fn open(folder: &Path) -> Result<Self> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
        let mut database = Database::open(&folder.join(FILE), flags)?;
        if database.read(is_empty)? {
            database.write(create)?;
        }
        database.check_header(APPLICATION_ID, VERSION, "a site's")?;
        Ok(Self { database })
    }

    /// Nothing if the league has never had a site.
    pub fn open_existing(folder: &Path) -> Result<Option<Self>> {
        folder.join(FILE).exists().then(|| Self::open(folder)).transpose()
    }

    pub(crate) fn check_integrity(&self) -> Result<()> {
        self.database.check_integrity()
    }

    pub(crate) fn cookie_name(&self) -> Result<String> {
        let name: String = self
            .database
            .read(|it| it.query_row("SELECT cookie FROM site", [], |row| row.get(0)))?;
        let is_sound = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if is_sound { Ok(name) } else { Err(damaged(&self.database.name, "its cookie's name")) }
    }

    pub fn deadline(&self) -> Result<Option<Deadline>> {
        self.database.read(deadline)
    }

    pub fn set_deadline(&mut self, deadline: Option<Deadline>) -> Result<()> {
        let seconds = deadline.map(|deadline| deadline.0.as_second());
        self.database.write(|it| it.execute("UPDATE site SET deadline = ?", [seconds]).map(drop))
    }

    /// Sets the deadline of `serve --deadline`, unless that is the same as last time. So starting
    /// the same command again does not undo a change that was made while it ran.
    pub(crate) fn propose_deadline(&mut self, deadline: Deadline) -> Result<()> {
        let statement =
            "UPDATE site SET deadline = ?1, deadline_option = ?1 WHERE deadline_option IS NOT ?1";
        self.database.write(|it| it.execute(statement, [deadline.0.as_second()]).map(drop))
    }
}

fn is_empty(database: &Connection) -> rusqlite::Result<bool> {
    database.query_row("SELECT count(*) = 0 FROM sqlite_schema", [], |row| row.get(0))
}

fn create(database: &Connection) -> rusqlite::Result<()> {
    // Another command may have been quicker.
    if !is_empty(database)? {
        return Ok(());
    }
    database.pragma_update(None, "application_id", APPLICATION_ID)?;
    database.pragma_update(None, "user_version", VERSION)?;
    database.execute_batch(include_str!("schema.sql"))?;
    let cookie = format!("arena-{:08x}", rand::random::<u32>());
    insert(database, "site", params![cookie, None::<i64>, None::<i64>])
}

pub(super) fn deadline(database: &Connection) -> rusqlite::Result<Option<Deadline>> {
    let mut query = database.prepare_cached("SELECT deadline FROM site")?;
    let seconds: Option<i64> = query.query_row([], |row| row.get(0))?;
    seconds.map(|seconds| time(seconds, 0).map(Deadline)).transpose()
}

pub(super) fn time(seconds: i64, column: usize) -> rusqlite::Result<Timestamp> {
    Timestamp::from_second(seconds).map_err(|_| impossible(column))
}
