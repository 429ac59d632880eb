//! Reads and changes the list of versions. None of it depends on how many games are stored.

use std::path::Path;

use arena_runner::{Result, bad_input};
use rusqlite::{Connection, Row, params};

use super::connection::{NOW, Store};
use crate::database::{below, check, count, line, lines, parsed};
use crate::league::version::{
    MAX_RATED_VERSIONS, MAX_VERSIONS, Program, Status, Version, has_room,
};
use crate::tournament::Withdrawal;

const COLUMNS: &str =
    "id, name, version, status, is_baseline, is_removed, built_in, hash, folder, rejection, added";

/// What was handed in under a `name`, and how it fared.
pub struct NewVersion<'a> {
    pub name: &'a str,
    pub built_in: Option<&'a str>,
    pub hash: Option<&'a str>,
    pub rejection: Option<&'a Withdrawal>,
    pub build_output: &'a [String],
}

impl NewVersion<'_> {
    pub fn is_same_as(&self, version: &Version) -> bool {
        let reason = |rejection: Option<&Withdrawal>| rejection.map(|it| it.reason.clone());
        match &version.program {
            Program::BuiltIn(player) => self.built_in == Some(player),
            Program::Files { hash, .. } => self.hash == Some(hash),
            Program::Unreadable => reason(self.rejection) == reason(version.rejection.as_ref()),
        }
    }
}

impl Store {
    /// Those of one entry, the first first.
    pub fn versions_of(&self, name: &str) -> Result<Vec<Version>> {
        self.database.read(|database| versions_of(database, name))
    }

    pub fn all_versions(&self) -> Result<Vec<Version>> {
        self.database.read(all_versions)
    }

    /// The ids of the versions that play, in order.
    pub fn playing(&self) -> Result<Vec<usize>> {
        let query = "SELECT id FROM versions WHERE status = 'playing' ORDER BY id";
        self.database
            .read(|it| it.prepare_cached(query)?.query_map([], |row| row.get(0))?.collect())
    }

    /// The entries that have not been removed.
    pub fn names(&self) -> Result<Vec<String>> {
        let query = "SELECT DISTINCT name FROM versions WHERE NOT is_removed";
        self.database
            .read(|it| it.prepare(query)?.query_map([], |row| row.get(0).map(line))?.collect())
    }

    /// Makes `new` the next version of its name, unless an earlier one has the same contents. If it
    /// is not rejected, it plays. `place` must put its files in the folder that it is given.
    ///
    /// Returns its id, and its entry's versions before and after.
    pub fn add_version(
        &mut self,
        new: &NewVersion<'_>,
        place: impl FnOnce(&str) -> Result<()>,
    ) -> Result<(usize, [Vec<Version>; 2])> {
        self.database.try_write(|database| {
            let before = versions_of(database, new.name)?;
            let known = before.iter().find(|version| new.is_same_as(version));
            let id = match known {
                Some(version) => version.id,
                None => insert(database, new, before.last().map_or(1, |last| last.number + 1))?,
            };
            // One that has played stays what it was, even if it fails now.
            if new.rejection.is_none() || known.is_none_or(|it| it.status == Status::Rejected) {
                set_verdict(database, id, new)?;
            }
            let counts = "SELECT count(*), count(*) FILTER (WHERE status != 'rejected') FROM versions";
            let (all, rated) = database.query_row(counts, [], |row| row.try_into())?;
            if !has_room(all, rated) {
                return Ok(Err(bad_input!(
                    "a league holds {MAX_RATED_VERSIONS} versions, and {MAX_VERSIONS} with those that were \
                     rejected; start another, with the entries that `referee league final` writes"
                )));
            }
            let after = versions_of(database, new.name)?;
            let placed = match after.iter().find(|it| it.id == id).map(|it| &it.program) {
                Some(Program::Files { folder, .. }) => place(folder),
                _ => Ok(()),
            };
            Ok(placed.map(|()| (id, [before, after])))
        })
    }

    /// Retires the entry's version that plays, and takes it off the table.
    pub fn remove(&mut self, name: &str) -> Result<()> {
        let statement = "UPDATE versions
            SET is_removed = TRUE, status = iif(status = 'playing', 'retired', status)
            WHERE name = ? AND NOT is_baseline";
        self.database.write(|database| database.execute(statement, [name]).map(drop))
    }
}

/// Adds it as rejected, and returns its id.
fn insert(database: &Connection, new: &NewVersion<'_>, number: u64) -> rusqlite::Result<usize> {
    let next = "SELECT coalesce(max(id) + 1, 0) FROM versions";
    let id: usize = database.query_row(next, [], |row| row.get(0))?;
    let folder =
        new.hash.map(|_| format!("{id:04}-{}-v{number}", arena_text::as_file_name(new.name)));
    let statement = format!(
        "INSERT INTO versions VALUES (?, ?, ?, 'rejected', FALSE, FALSE, ?, ?, ?, NULL, {NOW}, '')"
    );
    database.execute(&statement, params![id, new.name, number, new.built_in, new.hash, folder])?;
    Ok(id)
}

fn set_verdict(database: &Connection, id: usize, new: &NewVersion<'_>) -> rusqlite::Result<()> {
    let status = if new.rejection.is_some() { Status::Rejected } else { Status::Playing };
    if status == Status::Playing {
        let retire = "UPDATE versions SET status = 'retired' WHERE name = ? AND status = 'playing'";
        database.execute(retire, [new.name])?;
    }
    let (rejection, output) = (new.rejection.map(ToString::to_string), new.build_output.join("\n"));
    let statement = "UPDATE versions
        SET status = ?, rejection = ?, build_output = ?, is_removed = FALSE WHERE id = ?";
    database.execute(statement, params![status.to_string(), rejection, output, id]).map(drop)
}

fn versions_of(database: &Connection, name: &str) -> rusqlite::Result<Vec<Version>> {
    let query = format!("SELECT {COLUMNS} FROM versions WHERE name = ? ORDER BY version");
    database.prepare_cached(&query)?.query_map([name], version)?.collect()
}

/// Each at the index of its id.
pub(super) fn all_versions(database: &Connection) -> rusqlite::Result<Vec<Version>> {
    let mut query = database.prepare(&format!("SELECT {COLUMNS} FROM versions ORDER BY id"))?;
    let versions = query.query_map([], version)?.collect::<rusqlite::Result<Vec<_>>>()?;
    check(versions.iter().enumerate().all(|(index, version)| version.id == index), 0)?;
    check(versions.first().is_some_and(|first| first.is_baseline), 4)?;
    Ok(versions)
}

fn version(row: &Row<'_>) -> rusqlite::Result<Version> {
    let text = |column| row.get::<_, Option<String>>(column);
    let program = match (text(6)?, text(7)?, text(8)?) {
        (Some(player), ..) => {
            // Anything else would be run as a command.
            check(arena_players::registry::all_names().contains(&&*player), 6)?;
            Program::BuiltIn(player)
        }
        (_, Some(hash), Some(folder)) => {
            // Both become parts of paths, which must not lead out of the league.
            check(hash.bytes().all(|digit| digit.is_ascii_hexdigit()) && !hash.is_empty(), 7)?;
            check(Path::new(&folder).file_name().is_some_and(|name| *name == *folder), 8)?;
            Program::Files { hash, folder }
        }
        _ => Program::Unreadable,
    };
    let status = parsed(row.get(3)?, 3)?;
    check(program != Program::Unreadable || status == Status::Rejected, 7)?;
    Ok(Version {
        id: below(row, 0, MAX_VERSIONS + 1)?,
        name: line(row.get(1)?),
        number: count(row, 2)?,
        status,
        is_baseline: row.get(4)?,
        is_removed: row.get(5)?,
        program,
        rejection: text(9)?.map(|text| Withdrawal::parse(&lines(text))),
        added: line(row.get(10)?),
    })
}
