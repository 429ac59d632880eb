//! Cells, and the size of a board.

use std::fmt::{self, Write};

/// The most rows, and the most columns, of a board.
pub const MAX_SIDE: usize = 26;

/// A cell of the largest board. Cells sort in reading order.
///
/// ```
/// # use arena_games::battleship::Cell;
/// let cell = Cell::named("b07").unwrap();
/// assert_eq!((cell.row(), cell.column(), cell.to_string()), (1, 6, "B7".into()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell at `row` and `column`, both from 0, if any board has it.
    pub fn new(row: usize, column: usize) -> Option<Self> {
        (row < MAX_SIDE && column < MAX_SIDE).then_some(Self::at(row, column))
    }

    pub(super) fn at(row: usize, column: usize) -> Self {
        Self { row: row as u8, column: column as u8 }
    }

    /// The cell called `name`, if any board has it.
    pub fn named(name: &str) -> Option<Self> {
        let (letter, number) = Self::split_name(name)?;
        let row = usize::from(letter.to_ascii_uppercase() - b'A');
        Self::new(row, number.parse::<usize>().ok()?.checked_sub(1)?)
    }

    /// Whether `name` is a letter and a number, even if, like `A0`, it is on no board.
    pub fn is_name(name: &str) -> bool {
        Self::split_name(name).is_some()
    }

    fn split_name(name: &str) -> Option<(u8, &str)> {
        let letter = name.bytes().next().filter(u8::is_ascii_alphabetic)?;
        let number = &name[1..];
        let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then_some((letter, number))
    }

    /// From 0 at the top.
    pub fn row(self) -> usize {
        usize::from(self.row)
    }

    /// From 0 at the left.
    pub fn column(self) -> usize {
        usize::from(self.column)
    }

    pub fn letter(self) -> char {
        char::from(b'A' + self.row)
    }

    /// The cell that many rows down and columns right, if any board has it.
    pub fn offset(self, rows: isize, columns: isize) -> Option<Self> {
        Self::new(self.row().checked_add_signed(rows)?, self.column().checked_add_signed(columns)?)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NUMBERS: [&str; MAX_SIDE] = [
            "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16",
            "17", "18", "19", "20", "21", "22", "23", "24", "25", "26",
        ];
        f.write_char(self.letter())?;
        f.write_str(NUMBERS[self.column()])
    }
}

/// The rows and columns of a board, 1 to 26 each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    last: Cell,
}

impl Size {
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        Cell::new(rows.checked_sub(1)?, columns.checked_sub(1)?).map(Self::up_to)
    }

    pub fn up_to(last: Cell) -> Self {
        Self { last }
    }

    /// The bottom right cell.
    pub fn last(self) -> Cell {
        self.last
    }

    pub fn rows(self) -> usize {
        self.last.row() + 1
    }

    pub fn columns(self) -> usize {
        self.last.column() + 1
    }

    pub fn area(self) -> usize {
        self.rows() * self.columns()
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row <= self.last.row && cell.column <= self.last.column
    }

    /// Where `cell` comes in reading order, from 0.
    pub fn index(self, cell: Cell) -> usize {
        cell.row() * self.columns() + cell.column()
    }

    pub fn row(self, row: usize) -> impl Iterator<Item = Cell> + Clone {
        (0..self.columns()).map(move |column| Cell::at(row, column))
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows()).flat_map(move |row| self.row(row))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows(), self.columns())
    }
}
