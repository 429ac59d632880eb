//! Writes and reads the values of a row, and refuses those that no event could have.

use std::str::FromStr;

use arena_text::{joined, printable};
use rusqlite::{Connection, Row, ToSql};

/// No count in a sound database comes near this, and no sum of such counts overflows.
const MAX_COUNT: u64 = 1 << 44;

pub fn each_row(
    database: &Connection,
    query: &str,
    take: impl FnMut(&Row<'_>) -> rusqlite::Result<()>,
) -> rusqlite::Result<()> {
    database.prepare(query)?.query_map([], take)?.collect()
}

pub fn count(row: &Row<'_>, column: usize) -> rusqlite::Result<u64> {
    let count = row.get(column)?;
    check(count <= MAX_COUNT, column).map(|()| count)
}

pub fn below(row: &Row<'_>, column: usize, limit: usize) -> rusqlite::Result<usize> {
    let index = row.get(column)?;
    check(index < limit, column).map(|()| index)
}

pub fn parsed<T: FromStr>(text: String, column: usize) -> rusqlite::Result<T> {
    text.parse().map_err(|_| impossible(column))
}

pub fn check(is_sound: bool, column: usize) -> rusqlite::Result<()> {
    if is_sound { Ok(()) } else { Err(impossible(column)) }
}

pub fn impossible(column: usize) -> rusqlite::Error {
    let problem = format!("an impossible value in column {}", column + 1);
    rusqlite::Error::ToSqlConversionFailure(problem.into())
}

pub fn line(text: String) -> String {
    printable(&text, usize::MAX)
}

pub fn lines(text: String) -> String {
    joined(text.split('\n').map(|line| printable(line, usize::MAX)), "\n").to_string()
}

/// Adds a row with a value for each column.
pub fn insert(database: &Connection, table: &str, values: &[&dyn ToSql]) -> rusqlite::Result<()> {
    let statement = format!("INSERT INTO {table} VALUES ({})", vec!["?"; values.len()].join(", "));
    database.prepare_cached(&statement)?.execute(values).map(drop)
}
