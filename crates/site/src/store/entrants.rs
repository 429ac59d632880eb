//! Who may enter, and which browsers are signed in.

use std::collections::BTreeSet;

use arena_competition::database::line;
use arena_runner::Result;
use rusqlite::{Connection, OptionalExtension, params};

use super::connection::Store;
use crate::token::Token;

pub const SESSION_SECONDS: u64 = 30 * 24 * 3600;

/// For each entrant. A further one ends the oldest.
const MAX_SESSIONS: u64 = 10;

const END_SESSIONS: &str = "DELETE FROM sessions WHERE name = ?";

impl Store {
    pub fn entrants(&self) -> Result<BTreeSet<String>> {
        let query = "SELECT name FROM entrants";
        self.database.read(|it| it.prepare(query)?.query_map([], |row| row.get(0))?.collect())
    }

    /// An earlier token of the same name stops working, and its browsers are signed out.
    pub fn invite(&mut self, entrants: &[(String, Token)]) -> Result<()> {
        self.database.write(|database| {
            entrants.iter().try_for_each(|(name, token)| {
                database.execute("REPLACE INTO entrants VALUES (?, ?)", [name, &token.hash()])?;
                database.execute(END_SESSIONS, [name]).map(drop)
            })
        })
    }

    /// Ends an entrant's token, and rejects what they have waiting. Says whether they had one.
    pub fn remove(&mut self, name: &str) -> Result<bool> {
        let reject = "UPDATE submissions
            SET verdict = 'rejected', rejection = 'the host has removed the entry'
            WHERE name = ? AND verdict IS NULL";
        self.database.write(|database| {
            database.execute(reject, [name])?;
            database.execute(END_SESSIONS, [name])?;
            Ok(database.execute("DELETE FROM entrants WHERE name = ?", [name])? > 0)
        })
    }

    pub(crate) fn owner_of_token(&self, token: &Token) -> Result<Option<String>> {
        self.database.read(|database| owner_of_token(database, token))
    }

    pub(crate) fn owner_of_session(&self, session: &Token) -> Result<Option<String>> {
        let query = "SELECT name FROM sessions WHERE hash = ? AND started > unixepoch() - ?";
        let values = params![session.hash(), SESSION_SECONDS];
        self.database.read(|database| {
            database.prepare_cached(query)?.query_row(values, |row| row.get(0).map(line)).optional()
        })
    }

    /// A new session, if the `token` is somebody's.
    pub(crate) fn sign_in(&mut self, token: &Token) -> Result<Option<Token>> {
        let end_oldest = "DELETE FROM sessions WHERE rowid IN
            (SELECT rowid FROM sessions WHERE name = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)";
        self.database.write(|database| {
            let Some(name) = owner_of_token(database, token)? else { return Ok(None) };
            let session = Token::random();
            let start = "INSERT INTO sessions VALUES (?, ?, unixepoch())";
            database.execute(start, [&session.hash(), &name])?;
            database.execute(end_oldest, params![name, MAX_SESSIONS])?;
            Ok(Some(session))
        })
    }

    pub(crate) fn sign_out(&mut self, session: &Token) -> Result<()> {
        let statement = "DELETE FROM sessions WHERE hash = ?";
        self.database.write(|database| database.execute(statement, [session.hash()]).map(drop))
    }
}

fn owner_of_token(database: &Connection, token: &Token) -> rusqlite::Result<Option<String>> {
    let mut query = database.prepare_cached("SELECT name FROM entrants WHERE token_hash = ?")?;
    query.query_row([token.hash()], |row| row.get(0).map(line)).optional()
}
