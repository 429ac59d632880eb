//! A board in bitboards, and the moves on it.

use arena_games::Seat;
use arena_games::filler::Board;

use super::bitboard::{Bitboard, Point, Word};
use super::grid::{Direction, Grid};
use super::shapes::Shape;

#[derive(Clone, Copy)]
pub struct Side<W, const N: usize> {
    pub cells: Bitboard<W, N>,
    pub grid: Grid,
}

#[derive(Clone, Copy)]
pub struct Position<W, const N: usize> {
    pub free: Bitboard<W, N>,
    pub mover: Side<W, N>,
    pub opponent: Side<W, N>,
}

impl<W: Word, const N: usize> Position<W, N> {
    /// With `seat` to move. An opponent is taken not to wrap until it has: most never do, and
    /// guarding against that would give away the ground which wrapping wins.
    pub fn new(board: &Board, seat: Seat, may_wrap: bool) -> Self {
        let point = |cell: usize| (cell / board.columns, cell % board.columns);
        let free = (0..board.cells.len()).filter(|&cell| board.cells[cell].is_free());
        let grid = |wraps| Grid { rows: board.rows, columns: board.columns, wraps };
        let theirs = board.cells_against(seat).map(point).collect();
        Self {
            free: free.map(point).collect(),
            mover: Side { cells: board.cells_of(seat).map(point).collect(), grid: grid(may_wrap) },
            opponent: Side {
                cells: theirs,
                grid: grid(may_wrap && is_in_parts(theirs, grid(false))),
            },
        }
    }

    /// Where the mover may put the origin of a `shape`.
    pub fn moves(&self, shape: &Shape) -> Bitboard<W, N> {
        let Side { cells: own, grid } = &self.mover;
        let (mut all_free, mut one_own) = (!Bitboard::EMPTY, Bitboard::EMPTY);
        for &offset in &shape.cells {
            let free = grid.before(&self.free, offset);
            one_own = one_own & free | all_free & grid.before(own, offset);
            all_free = all_free & free;
        }
        one_own
    }

    /// The moves that take a cell which the opponent can get to. Of those, at least `count` if there
    /// are so many, from the nearest to the opponent on.
    pub fn nearest_moves(&self, shape: &Shape, count: i32) -> Bitboard<W, N> {
        let moves = self.moves(shape);
        // The gap is as short as either side can make it.
        let grid =
            Grid { wraps: self.mover.grid.wraps || self.opponent.grid.wraps, ..self.mover.grid };
        let (mut front, mut rest, mut nearest) = (self.opponent.cells, self.free, Bitboard::EMPTY);
        while nearest != moves && nearest.count() < count && !front.is_empty() {
            front = grid.neighbours(&front, Direction::Corners) & rest;
            rest = rest & !front;
            for &offset in &shape.cells {
                nearest |= moves & self.mover.grid.before(&front, offset);
            }
        }
        nearest
    }

    /// The mover has placed a `shape`, and is still the mover.
    pub fn with(&self, shape: &Shape, origin: Point) -> Self {
        let mut next = *self;
        for &offset in &shape.cells {
            next.mover.cells.insert(self.mover.grid.after(origin, offset));
        }
        next.free = self.free & !next.mover.cells;
        next
    }

    pub fn turned(&self) -> Self {
        Self { free: self.free, mover: self.opponent, opponent: self.mover }
    }
}

/// Whether some `cells` are not joined to the others, at edges or corners.
fn is_in_parts<W: Word, const N: usize>(cells: Bitboard<W, N>, grid: Grid) -> bool {
    let mut joined = Bitboard::from_iter(cells.points().take(1));
    loop {
        let next = grid.neighbours(&joined, Direction::Corners) & cells;
        if next == joined {
            return joined != cells;
        }
        joined = next;
    }
}
