//! Who has which cell, and where a piece may go.

use super::cell::Cell;
use super::dialect::Dialect;
use super::map::Map;
use super::piece::Piece;
use crate::seat::Seat;

/// Where the top left of a piece's box goes. It may be off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub row: i64,
    pub column: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlacementError {
    #[error("a cell of the piece is off the board")]
    OffBoard,
    #[error("the piece covers the opponent's cell in row {0}, column {1}")]
    CoversOpponent(usize, usize),
    #[error("the piece covers the wall in row {0}, column {1}")]
    CoversWall(usize, usize),
    #[error("the piece covers {0} of its own cells, and must cover exactly one")]
    Overlap(usize),
}

/// Cells are numbered row by row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub rows: usize,
    pub columns: usize,
    /// Whether a negative row or column counts from the far side.
    pub wraps: bool,
    pub cells: Vec<Cell>,
}

impl Board {
    pub fn new(&Map { rows, columns, wraps, ref starts, ref walls, .. }: &Map) -> Self {
        let mut cells = vec![Cell::Free; rows * columns];
        starts.iter().for_each(|&(seat, cell)| cells[cell] = Cell::Owned(seat));
        walls.iter().for_each(|&(mark, cell)| cells[cell] = Cell::Wall(mark));
        Self { rows, columns, wraps, cells }
    }

    /// The map of a game that starts with this board.
    pub fn to_map(&self, dialect: Dialect) -> Map {
        let mut map = Map::new(dialect, self.rows, self.columns);
        for (index, &cell) in self.cells.iter().enumerate() {
            match cell {
                Cell::Free => {}
                Cell::Owned(seat) => map.starts.push((seat, index)),
                Cell::Wall(mark) => map.walls.push((mark, index)),
            }
        }
        map
    }

    pub fn cells_of(&self, seat: Seat) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&cell| self.cells[cell] == Cell::Owned(seat))
    }

    pub fn cells_against(&self, seat: Seat) -> impl Iterator<Item = usize> {
        seat.others(2).flat_map(|opponent| self.cells_of(opponent))
    }

    /// The cell under each of the piece's, or `None` where that is off the board.
    pub fn cells_under(&self, piece: &Piece, spot: Spot) -> impl Iterator<Item = Option<usize>> {
        let index = |start: i64, offset: usize, length: usize| {
            let index = start.saturating_add(offset as i64);
            let index = if index < 0 && self.wraps { index + length as i64 } else { index };
            usize::try_from(index).ok().filter(|&index| index < length)
        };
        piece.cells.iter().map(move |&(row, column)| {
            let row = index(spot.row, row, self.rows)?;
            Some(row * self.columns + index(spot.column, column, self.columns)?)
        })
    }

    /// Whether `seat` may put the piece there.
    pub fn check(&self, seat: Seat, piece: &Piece, spot: Spot) -> Result<(), PlacementError> {
        let mut overlap = 0;
        for cell in self.cells_under(piece, spot) {
            let cell = cell.ok_or(PlacementError::OffBoard)?;
            let at = |error: fn(usize, usize) -> _| error(cell / self.columns, cell % self.columns);
            match self.cells[cell] {
                Cell::Free => {}
                Cell::Owned(owner) if owner == seat => overlap += 1,
                Cell::Owned(_) => return Err(at(PlacementError::CoversOpponent)),
                Cell::Wall(_) => return Err(at(PlacementError::CoversWall)),
            }
        }
        if overlap == 1 { Ok(()) } else { Err(PlacementError::Overlap(overlap)) }
    }

    /// Every spot where `seat` may put the piece without wrapping, each once.
    pub fn spots(&self, seat: Seat, piece: &Piece) -> impl Iterator<Item = Spot> {
        self.cells_of(seat).flat_map(|anchor| self.spots_on(anchor, piece))
    }

    /// The spots where the piece covers the taken cell `anchor`, and otherwise only free cells.
    pub fn spots_on(&self, anchor: usize, piece: &Piece) -> impl Iterator<Item = Spot> {
        let (row, column) = (anchor / self.columns, anchor % self.columns);
        let (top, left) = piece.margins();
        let is_inside =
            move |&&(down, across): &&(usize, usize)| row + top >= down && column + left >= across;
        let spot = move |&(down, across): &(usize, usize)| Spot {
            row: row as i64 - down as i64,
            column: column as i64 - across as i64,
        };
        let is_open = move |cell: usize| cell == anchor || self.cells[cell].is_free();
        let fits =
            move |&spot: &Spot| self.cells_under(piece, spot).all(|cell| cell.is_some_and(is_open));
        piece.cells.iter().filter(is_inside).map(spot).filter(fits)
    }
}
