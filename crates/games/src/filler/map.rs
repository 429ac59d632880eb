//! A board with the cells that each side starts from.

use std::fmt;
use std::io::Read;

use arena_text::{FileError, Line, Lines, joined, printable};

use super::dialect::Dialect;
use crate::seat::Seat;

/// The most rows or columns. The wire has three digits for a row's number.
pub const MAX_SIDE: usize = 1000;

/// The schools' usual maps.
pub const BUILT_IN_MAPS: [&str; 6] =
    ["map00", "map01", "map02", "edu-map00", "edu-map01", "edu-map02"];

/// The size and the two start cells of each built-in map.
const SIZES_AND_STARTS: [[(usize, usize); 3]; 6] = [
    [(15, 17), (8, 2), (12, 14)],
    [(24, 40), (3, 3), (19, 32)],
    [(100, 99), (69, 70), (29, 30)],
    [(15, 20), (2, 9), (12, 9)],
    [(30, 40), (3, 4), (26, 32)],
    [(100, 99), (71, 70), (25, 25)],
];

/// It displays as its lines in the log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// Detected from the letters in the map file.
    pub dialect: Dialect,
    pub rows: usize,
    pub columns: usize,
    /// The cells that are taken at first, numbered row by row.
    pub starts: Vec<(Seat, usize)>,
    /// Whether a negative row or column counts from the far side.
    pub wraps: bool,
}

impl Map {
    /// An empty map, with the dialect's default for `wraps`.
    pub(super) fn new(dialect: Dialect, rows: usize, columns: usize) -> Self {
        Self { dialect, rows, columns, starts: Vec::new(), wraps: dialect == Dialect::FortyTwo }
    }

    /// One of [`BUILT_IN_MAPS`].
    pub fn built_in(name: &str) -> Option<Self> {
        let [(rows, columns), starts @ ..] =
            SIZES_AND_STARTS[BUILT_IN_MAPS.iter().position(|&own| own == name)?];
        let dialect = if name.starts_with("edu") { Dialect::Edu } else { Dialect::FortyTwo };
        let starts =
            Seat::all(2).zip(starts).map(|(seat, (row, column))| (seat, row * columns + column));
        Some(Self { starts: starts.collect(), ..Self::new(dialect, rows, columns) })
    }

    /// Reads equal rows of `.` and the players' letters. Blank lines and white space change nothing.
    pub fn read(source: impl Read) -> Result<Self, FileError> {
        let (mut lines, mut map, mut dialect) =
            (Lines::new(source), Self::new(Dialect::FortyTwo, 0, 0), None);
        while lines.advance()? {
            map.add_row(lines.current(), &mut dialect)?;
        }
        let missing = "a map is rows of `.` with an `O` and an `X`, or for 01-edu an `@` and a `$`";
        let dialect = dialect.ok_or_else(|| {
            FileError::of_file(format!("nobody has a cell to start from; {missing}"))
        })?;
        Ok(Self { starts: map.starts, ..Self::new(dialect, map.rows, map.columns) })
    }

    /// Whether a file is a map or looks like one: it has both players' letters, and no words.
    pub fn looks_like_map(file: &[u8]) -> bool {
        let has = |letter: char| file.contains(&(letter as u8));
        let has_both = |dialect: Dialect| Seat::all(2).all(|seat| has(dialect.letter(seat)));
        let is_in_a_word = |byte: &u8| byte.is_ascii_alphabetic() && !b"OX".contains(byte);
        Self::read(file).is_ok()
            || Dialect::BOTH.into_iter().any(has_both) && !file.iter().any(is_in_a_word)
    }

    fn add_row(&mut self, line: &Line, dialect: &mut Option<Dialect>) -> Result<(), FileError> {
        let cells = (1..).zip(line.text.chars()).filter(|(_, letter)| !letter.is_whitespace());
        let mut width = 0;
        for (column, letter) in cells {
            let mut dialects =
                Dialect::BOTH.into_iter().filter(|&own| dialect.is_none_or(|known| known == own));
            match dialects.find_map(|own| Some((own, own.owner(letter)?))) {
                Some((own, seat)) => {
                    *dialect = Some(own);
                    self.starts.push((seat, self.rows * self.columns + width));
                }
                None if letter == '.' => {}
                None => {
                    let found = printable(&letter.to_string(), 1);
                    let problem = format!(
                        "expected `.`, or the letters `O` and `X` or else `@` and `$`, found `{found}`"
                    );
                    return Err(FileError { column: Some(column), ..line.error(problem) });
                }
            }
            width += 1;
        }
        match width {
            0 => return Ok(()),
            _ if width > MAX_SIDE || self.rows == MAX_SIDE => {
                return Err(line.error(format!(
                    "a map can have at most {MAX_SIDE} rows and {MAX_SIDE} columns"
                )));
            }
            _ if self.rows > 0 && width != self.columns => {
                let problem =
                    format!("this row has {width} cells, and the first has {}", self.columns);
                return Err(line.error(problem));
            }
            _ => (self.rows, self.columns) = (self.rows + 1, width),
        }
        Ok(())
    }

    /// Reads the value of `rule wrap`.
    pub fn wrap_rule(value: &str) -> Option<bool> {
        [("yes", true), ("no", false)]
            .into_iter()
            .find_map(|(word, wraps)| value.eq_ignore_ascii_case(word).then_some(wraps))
    }

    /// Checks that each seat has a start cell.
    pub fn check(&self, seats: usize) -> Result<(), String> {
        match Seat::all(seats).find(|&seat| self.starts.iter().all(|&(owner, _)| owner != seat)) {
            Some(seat) => Err(format!(
                "{seat} has no cell to start from; put an `{}` on the map",
                self.dialect.letter(seat)
            )),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { dialect, rows, columns, starts, wraps } = self;
        let wrap = if *wraps { "yes" } else { "no" };
        writeln!(f, "dialect {dialect}\nsize {rows} {columns}\nrule wrap {wrap}")?;
        for seat in Seat::all(2) {
            let own = starts.iter().filter(|&&(owner, _)| owner == seat);
            let cells: Vec<_> =
                own.map(|(_, cell)| format!("{},{}", cell / columns, cell % columns)).collect();
            cells
                .chunks(MAX_SIDE)
                .try_for_each(|cells| writeln!(f, "start {seat} {}", joined(cells, " ")))?;
        }
        Ok(())
    }
}
