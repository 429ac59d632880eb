//! Per-cell data of a board: marks and numbers.

use std::fmt;
use std::ops::{Index, IndexMut};

use arena_text::{displayed, joined, printable};

use super::cell::{Cell, Size};
use super::cell_set::CellSet;
use super::map::Map;

/// What a board shows on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Water, or on an opponent's board any cell that has not been shot.
    Water,
    Miss,
    Hit,
    /// A hit that is known to belong to a sunk ship.
    Sunk,
    /// A ship's cell that has not been hit.
    Ship,
    Land,
}

impl Mark {
    const ALL: [Self; 6] = [Self::Water, Self::Miss, Self::Hit, Self::Sunk, Self::Ship, Self::Land];

    /// Its character on the wire.
    pub fn symbol(self) -> &'static str {
        [".", "o", "x", "*", "S", "^"][self as usize]
    }
}

/// The marks on a board.
///
/// They are stored as the text that a bot is sent, because it is sent on every move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    text: String,
}

impl Grid {
    /// Each row has a letter and a space before its marks, and a line end after.
    const LABEL: usize = 2;

    /// The map's land and water.
    pub fn new(map: &Map) -> Self {
        let size = map.size;
        let mut text = String::with_capacity(size.area() + 3 * size.rows());
        for row in 0..size.rows() {
            text.extend([Cell::at(row, 0).letter(), ' ']);
            text.extend(std::iter::repeat_n(Mark::Water.symbol(), size.columns()));
            text.push('\n');
        }
        let mut grid = Self { size, text };
        grid.set_all(&map.land, Mark::Land);
        grid
    }

    /// The rows as the wire has them, each with its letter and its line end.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The marks of each row, without its label.
    pub fn rows(&self) -> impl Iterator<Item = &str> {
        self.text.lines().map(|line| &line[Self::LABEL..])
    }

    /// A cell off the board counts as land.
    pub fn get(&self, cell: Cell) -> Mark {
        let symbol = self.offset(cell).map(|offset| &self.text[offset..=offset]);
        Mark::ALL.into_iter().find(|mark| Some(mark.symbol()) == symbol).unwrap_or(Mark::Land)
    }

    pub(super) fn set(&mut self, cell: Cell, mark: Mark) {
        if let Some(offset) = self.offset(cell) {
            self.text.replace_range(offset..=offset, mark.symbol());
        }
    }

    pub(super) fn set_all(&mut self, cells: &CellSet, mark: Mark) {
        cells.iter().for_each(|cell| self.set(cell, mark));
    }

    fn offset(&self, cell: Cell) -> Option<usize> {
        let line = Self::LABEL + self.size.columns() + 1;
        self.size.contains(cell).then(|| cell.row() * line + Self::LABEL + cell.column())
    }
}

/// A number for each cell of a board. It displays as the numbers of a `heat` line.
#[derive(Clone, Debug, PartialEq)]
pub struct CellValues {
    size: Size,
    values: Vec<f64>,
}

impl CellValues {
    pub fn zero(size: Size) -> Self {
        Self { size, values: vec![0.0; size.area()] }
    }

    pub fn from_fn(size: Size, value: impl FnMut(Cell) -> f64) -> Self {
        Self { size, values: size.cells().map(value).collect() }
    }

    /// Reads non-negative numbers, row by row.
    pub fn parse<'a>(size: Size, words: impl Iterator<Item = &'a str>) -> Result<Self, String> {
        let read = |word: &str| match word.parse::<f64>() {
            Ok(value) if value.is_finite() && value >= 0.0 => Ok(value.abs()),
            _ => Err(format!("`{}` is not a number from 0 up", printable(word, 32))),
        };
        let values: Vec<f64> = words.map(read).collect::<Result<_, _>>()?;
        if values.len() != size.area() {
            let (found, needed) = (values.len(), size.area());
            return Err(format!("it has {found} numbers, and a {size} board needs {needed}"));
        }
        Ok(Self { size, values })
    }

    pub fn add(&mut self, cells: &CellSet, amount: f64) {
        cells.iter().for_each(|cell| self[cell] += amount);
    }

    pub fn map(mut self, change: impl Fn(f64) -> f64) -> Self {
        self.values.iter_mut().for_each(|value| *value = change(*value));
        self
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.values.chunks(self.size.columns())
    }

    pub fn sum_on(&self, cells: &CellSet) -> f64 {
        cells.iter().map(|cell| self[cell]).sum()
    }

    pub fn min_on(&self, cells: &CellSet) -> f64 {
        cells.iter().map(|cell| self[cell]).fold(f64::INFINITY, f64::min)
    }

    /// Returns 0 if `cells` is empty.
    pub fn max_on(&self, cells: &CellSet) -> f64 {
        cells.iter().map(|cell| self[cell]).fold(0.0, f64::max)
    }
}

impl Index<Cell> for CellValues {
    type Output = f64;

    fn index(&self, cell: Cell) -> &f64 {
        &self.values[self.size.index(cell)]
    }
}

impl IndexMut<Cell> for CellValues {
    fn index_mut(&mut self, cell: Cell) -> &mut f64 {
        &mut self.values[self.size.index(cell)]
    }
}

impl fmt::Display for CellValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |&value: &f64| {
            // Written out in full, 1e300 would take 301 characters.
            let is_plain = value == 0.0 || (1e-6..1e16).contains(&value);
            displayed(move |f| if is_plain { write!(f, "{value}") } else { write!(f, "{value:e}") })
        };
        joined(self.values.iter().map(short), " ").fmt(f)
    }
}
