//! A board with its walls, and the cells that each side starts from.

use std::fmt;

use arena_text::joined;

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
    /// The mark and the cell of each wall, in reading order.
    pub walls: Vec<(u8, usize)>,
    /// Whether a negative row or column counts from the far side.
    pub wraps: bool,
}

impl Map {
    /// An empty map, with the dialect's default for `wraps`.
    pub fn new(dialect: Dialect, rows: usize, columns: usize) -> Self {
        Self {
            dialect,
            rows,
            columns,
            starts: Vec::new(),
            walls: Vec::new(),
            wraps: dialect.wraps(),
        }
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
        let Self { dialect, rows, columns, starts, walls, wraps } = self;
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
        for row in walls.chunk_by(|(_, one), (_, next)| one / columns == next / columns) {
            let mut marks = vec!['.'; *columns];
            row.iter().for_each(|&(mark, cell)| marks[cell % columns] = mark.into());
            writeln!(f, "walls {} {}", row[0].1 / columns, String::from_iter(marks))?;
        }
        Ok(())
    }
}
