//! Reads map files.

use std::io::Read;

use arena_text::{FileError, Line, Lines, printable};

use super::board::Board;
use super::cell::Cell;
use super::dialect::Dialect;
use super::map::{MAX_SIDE, Map};
use crate::seat::Seat;

impl Map {
    /// Reads equal rows of `.`, the players' letters and, for 42, walls of any other mark. Blank
    /// lines and white space change nothing.
    pub fn read(source: impl Read) -> Result<Self, FileError> {
        let rows = read_rows(source)?;
        let dialect = dialect_of(&rows).ok_or_else(|| {
            FileError::of_file(
                "nobody has a cell to start from; a map is rows of `.` with an `O` and an `X`, or \
                 for 01-edu an `@` and a `$`",
            )
        })?;
        let columns = marks(&rows[0]).count();
        let mut board = Board { rows: rows.len(), columns, ..Board::default() };
        for row in &rows {
            for (column, mark) in marks(row) {
                let cell = read_cell(dialect, mark)
                    .map_err(|problem| FileError { column: Some(column), ..row.error(problem) })?;
                board.cells.push(cell);
            }
        }
        Ok(board.to_map(dialect))
    }

    /// Whether a file is meant as a map, though it may be a wrong one. Any mark can be a wall, so
    /// that it reads as a map is not enough: a line of another game's map could pass as a row.
    pub fn looks_like_map(file: &[u8]) -> bool {
        let has = |letter: char| file.contains(&(letter as u8));
        let has_both = |dialect: Dialect| Seat::all(2).all(|seat| has(dialect.letter(seat)));
        let is_in_a_word = |byte: &u8| byte.is_ascii_alphabetic() && !b"OX".contains(byte);
        let has_start_in_a_row = file.windows(2).any(|pair| matches!(pair, b".O" | b".X"));
        Self::read(file).is_ok_and(|map| map.walls.is_empty() || has_start_in_a_row)
            || Dialect::BOTH.into_iter().any(has_both) && !file.iter().any(is_in_a_word)
    }
}

/// The lines that are not blank. All have the same number of marks.
fn read_rows(source: impl Read) -> Result<Vec<Line>, FileError> {
    let (mut lines, mut rows, mut columns) = (Lines::new(source), Vec::new(), None);
    while lines.advance()? {
        let line = lines.current();
        let width = marks(line).count();
        if width == 0 {
            continue;
        }
        if width > MAX_SIDE || rows.len() == MAX_SIDE {
            let limit = format!("a map can have at most {MAX_SIDE} rows and {MAX_SIDE} columns");
            return Err(line.error(limit));
        }
        let first = *columns.get_or_insert(width);
        if width != first {
            return Err(
                line.error(format!("this row has {width} cells, and the first has {first}"))
            );
        }
        rows.push(line.clone());
    }
    Ok(rows)
}

/// Each with its column in the file.
fn marks(line: &Line) -> impl Iterator<Item = (usize, char)> {
    (1..).zip(line.text.chars()).filter(|(_, mark)| !mark.is_whitespace())
}

/// The one in which more seats have a start. A wall of 42 may have 01-edu's letters and never the
/// reverse, so a tie goes to 42.
fn dialect_of(rows: &[Line]) -> Option<Dialect> {
    let seats = |dialect: Dialect| {
        let starts = |seat| [dialect.letter(seat), dialect.last_piece_letter(seat)];
        Seat::all(2).filter(|&seat| rows.iter().any(|row| row.text.contains(starts(seat)))).count()
    };
    match Dialect::BOTH.map(seats) {
        [0, 0] => None,
        [forty_two, edu] => Some(if forty_two >= edu { Dialect::FortyTwo } else { Dialect::Edu }),
    }
}

fn read_cell(dialect: Dialect, mark: char) -> Result<Cell, String> {
    match dialect.cell(mark) {
        Cell::Wall(_) if mark.is_control() => {
            Err("this is a control character; draw a wall with a mark such as `#`".to_owned())
        }
        Cell::Wall(_) if dialect == Dialect::Edu => {
            let found = printable(&mark.to_string(), 1);
            Err(format!(
                "expected `.`, `@` or `$`, found `{found}`; only a map with `O` and `X`, for 42, \
                 can have walls"
            ))
        }
        cell => Ok(cell),
    }
}
