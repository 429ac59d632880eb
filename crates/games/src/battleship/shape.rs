//! The shapes of ships.

use std::fmt;
use std::str::FromStr;

use super::cell::{Cell, Size};
use super::cell_set::CellSet;

/// The connected cells of a ship, without a position.
///
/// ```
/// # use arena_games::battleship::Shape;
/// let hook: Shape = "SS/S.".parse().unwrap();
/// assert_eq!((hook.length(), hook.rotations().len()), (3, 4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Moved as far up and left as they go.
    cells: CellSet,
    size: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShapeError {
    /// It has other characters than `S`, `.` and `/`, or no `S`.
    #[error("expected a length from 1 to 26, or a shape of `S` and `.` such as `SS/S.`")]
    Malformed,
    #[error("a shape can have at most 26 rows and 26 columns")]
    TooLarge,
    #[error("a shape is one piece: each `S` must share an edge with another")]
    Disconnected,
}

impl Shape {
    /// A straight ship, if a board can be that long.
    pub fn straight(length: usize) -> Option<Self> {
        let size = Size::new(1, length)?;
        Some(Self { cells: CellSet::board(size), size })
    }

    /// The shape that `cells` make, unless there are none.
    pub fn of(cells: &CellSet) -> Option<Self> {
        cells.normalized().map(|(cells, size)| Self { cells, size })
    }

    /// Its cells, when it lies in the top left corner.
    pub fn cells(&self) -> &CellSet {
        &self.cells
    }

    pub fn length(&self) -> usize {
        self.cells.len()
    }

    /// Whether it is one row or one column.
    pub fn is_straight(&self) -> bool {
        self.size.rows() == 1 || self.size.columns() == 1
    }

    /// Its distinct rotations. It is never mirrored.
    pub fn rotations(&self) -> Vec<Self> {
        let mut rotations = vec![*self];
        let mut next = self.rotated();
        while next != *self {
            rotations.push(next);
            next = next.rotated();
        }
        rotations
    }

    fn rotated(&self) -> Self {
        let last = self.size.last();
        let rotate = |cell: Cell| Cell::at(cell.column(), last.row() - cell.row());
        Self {
            cells: self.cells.iter().map(rotate).collect(),
            size: Size::up_to(Cell::at(last.column(), last.row())),
        }
    }

    /// Every position on a board, in this rotation.
    pub fn positions(self, board: Size) -> impl Iterator<Item = CellSet> {
        let rows = (board.rows() + 1).saturating_sub(self.size.rows());
        let columns = (board.columns() + 1).saturating_sub(self.size.columns());
        let corners = Size::new(rows, columns).into_iter().flat_map(Size::cells);
        corners.map(move |corner| self.cells.moved_to(corner))
    }

    fn is_connected(&self) -> bool {
        let mut piece: CellSet = self.cells.first().into_iter().collect();
        loop {
            let grown = piece.with_edge_neighbours() & self.cells;
            if grown == piece {
                return piece == self.cells;
            }
            piece = grown;
        }
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    /// Reads a length, or rows of `S` and `.` joined by `/`.
    fn from_str(text: &str) -> Result<Self, ShapeError> {
        if let Ok(length) = text.parse() {
            return Self::straight(length).ok_or(ShapeError::Malformed);
        }
        let mut cells = CellSet::EMPTY;
        for (row, marks) in text.split('/').enumerate() {
            for (column, mark) in marks.chars().enumerate() {
                match mark {
                    'S' | 's' => cells.insert(Cell::new(row, column).ok_or(ShapeError::TooLarge)?),
                    '.' => continue,
                    _ => return Err(ShapeError::Malformed),
                };
            }
        }
        match Self::of(&cells).ok_or(ShapeError::Malformed)? {
            shape if !shape.is_connected() => Err(ShapeError::Disconnected),
            // So a bot can tell a straight ship by its having no `/`.
            vertical if vertical.size.columns() == 1 => Ok(vertical.rotated()),
            shape => Ok(shape),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.size.cells() {
            if cell.row() > 0 && cell.column() == 0 {
                f.write_str("/")?;
            }
            f.write_str(if self.cells.contains(cell) { "S" } else { "." })?;
        }
        Ok(())
    }
}
