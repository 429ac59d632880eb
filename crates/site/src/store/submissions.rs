//! What entrants have sent, and what became of it.

use std::path::Path;

use arena_competition::database::{check, count, line, lines, parsed};
use arena_competition::tournament::Withdrawal;
use arena_runner::Result;
use jiff::Timestamp;
use rusqlite::{Params, Row, params};

use super::connection::{Store, deadline, time};
use crate::deadline::Deadline;

pub struct Submission {
    pub id: u64,
    pub name: String,
    pub received: Timestamp,
    pub content: Content,
    /// `None` while it waits.
    pub outcome: Option<Outcome>,
}

pub enum Content {
    /// With the name that it was uploaded under.
    File(String),
    /// The number of an earlier version.
    Version(u64),
}

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    /// The number of the version that has its contents.
    pub version: Option<u64>,
    pub rejection: Option<Withdrawal>,
    /// What it has added to the league's files.
    pub bytes: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Accepted,
    Unchanged,
    Restored,
    Rejected,
}

/// What decides whether an entrant may send more.
pub struct Usage {
    pub deadline: Option<Deadline>,
    /// Everybody's.
    pub waiting: u64,
    pub own_waiting: u64,
    pub own_total: u64,
    /// Of their versions' files.
    pub own_bytes: u64,
    /// For each of their submissions of the last hour, the seconds until it is an hour old. The
    /// newest comes first.
    pub own_recent: Vec<u64>,
}

impl Store {
    pub(crate) fn usage(&self, name: &str) -> Result<Usage> {
        let counts = "SELECT (SELECT count(*) FROM submissions WHERE verdict IS NULL),
            count(*) FILTER (WHERE verdict IS NULL), count(*), coalesce(sum(bytes), 0)
            FROM submissions WHERE name = ?";
        let recent = "SELECT min(received + 3600 - unixepoch(), 3600) FROM submissions
            WHERE name = ? AND received > unixepoch() - 3600 ORDER BY received DESC";
        self.database.read(|database| {
            let (waiting, own_waiting, own_total, own_bytes) =
                database.prepare_cached(counts)?.query_row([name], |row| row.try_into())?;
            let mut recent = database.prepare_cached(recent)?;
            let own_recent =
                recent.query_map([name], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
            Ok(Usage {
                deadline: deadline(database)?,
                waiting,
                own_waiting,
                own_total,
                own_bytes,
                own_recent,
            })
        })
    }

    /// Returns its id, unless the entrant has been removed. `place` is given that id, and must put
    /// the file where it will outlast a crash.
    pub(crate) fn submit(
        &mut self,
        name: &str,
        content: &Content,
        place: impl FnOnce(u64) -> Result<()>,
    ) -> Result<Option<u64>> {
        let statement = "INSERT INTO submissions (name, received, file, restores)
            SELECT name, unixepoch(), ?, ? FROM entrants WHERE name = ?";
        let (file, restores) = match content {
            Content::File(file) => (Some(file), None),
            Content::Version(number) => (None, Some(number)),
        };
        self.database.try_write(|database| {
            if database.execute(statement, params![file, restores, name])? == 0 {
                return Ok(Ok(None));
            }
            let id = database.last_insert_rowid() as u64;
            Ok(place(id).map(|()| Some(id)))
        })
    }

    /// Stores an `outcome`, unless the submission has one. Says whether it did.
    pub(crate) fn conclude(&mut self, id: u64, outcome: &Outcome) -> Result<bool> {
        let statement = "UPDATE submissions SET verdict = ?, version = ?, rejection = ?, bytes = ?
            WHERE id = ? AND verdict IS NULL";
        let rejection = outcome.rejection.as_ref().map(ToString::to_string);
        let values =
            params![outcome.verdict.to_string(), outcome.version, rejection, outcome.bytes, id];
        self.database.write(|database| Ok(database.execute(statement, values)? > 0))
    }

    pub(crate) fn is_waiting(&self, id: u64) -> Result<bool> {
        Ok(!self.select("verdict IS NULL AND id = ?", [id])?.is_empty())
    }

    pub fn count_waiting(&self) -> Result<usize> {
        self.waiting().map(|waiting| waiting.len())
    }

    /// The oldest first.
    pub(crate) fn waiting(&self) -> Result<Vec<Submission>> {
        self.select("verdict IS NULL ORDER BY id", [])
    }

    /// How many that came before the submission `id` have no verdict yet.
    pub(crate) fn waiting_before(&self, id: u64) -> Result<u64> {
        let query = "SELECT count(*) FROM submissions WHERE verdict IS NULL AND id < ?";
        self.database.read(|it| it.prepare_cached(query)?.query_row([id], |row| row.get(0)))
    }

    /// Only if it is that of the entrant with this `name`.
    pub(crate) fn submission(&self, name: &str, id: i64) -> Result<Option<Submission>> {
        Ok(self.select("name = ? AND id = ?", params![name, id])?.pop())
    }

    /// An entrant's last so many, the newest first.
    pub(crate) fn latest(&self, name: &str, count: usize) -> Result<Vec<Submission>> {
        self.select("name = ? ORDER BY id DESC LIMIT ?", params![name, count])
    }

    fn select(&self, condition: &str, values: impl Params) -> Result<Vec<Submission>> {
        let query = format!("SELECT * FROM submissions WHERE {condition}");
        self.database.read(|it| it.prepare_cached(&query)?.query_map(values, submission)?.collect())
    }
}

fn submission(row: &Row<'_>) -> rusqlite::Result<Submission> {
    let text = |column| row.get::<_, Option<String>>(column);
    let content = match text(3)? {
        Some(file) => {
            // It becomes part of a path, which must not lead out of the league.
            check(Path::new(&file).file_name().is_some_and(|name| *name == *file), 3)?;
            Content::File(line(file))
        }
        None => Content::Version(count(row, 4)?),
    };
    let outcome = |verdict| -> rusqlite::Result<_> {
        let rejection = text(7)?.map(|text| Withdrawal::parse(&lines(text)));
        Ok(Outcome {
            verdict: parsed(verdict, 5)?,
            version: row.get(6)?,
            rejection,
            bytes: count(row, 8)?,
        })
    };
    Ok(Submission {
        id: count(row, 0)?,
        name: line(row.get(1)?),
        received: time(row.get(2)?, 2)?,
        content,
        outcome: text(5)?.map(outcome).transpose()?,
    })
}
