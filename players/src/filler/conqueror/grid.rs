//! Moves sets of cells about a board, over its sides if it wraps.
//!
//! A result may have cells that are off the board. Each caller keeps only those of another set.

use super::bitboard::{Bitboard, Point, Word};

#[derive(Clone, Copy)]
pub enum Direction {
    Across,
    Down,
    Both,
    /// Both, and between two taken cells that meet at a corner.
    Corners,
}

/// The board as one side moves on it.
#[derive(Clone, Copy)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    pub wraps: bool,
}

impl Grid {
    /// The cells that share an edge with one of `cells` along the `direction`, and maybe those too.
    #[inline(always)]
    pub fn neighbours<W: Word, const N: usize>(
        self,
        cells: &Bitboard<W, N>,
        direction: Direction,
    ) -> Bitboard<W, N> {
        match direction {
            Direction::Across => self.beside(cells),
            Direction::Down => self.above_and_below(cells),
            Direction::Both => self.beside(cells) | self.above_and_below(cells),
            Direction::Corners => {
                let wide = *cells | self.beside(cells);
                wide | self.above_and_below(&wide)
            }
        }
    }

    /// The points from which one of `cells` lies at this offset, which is less than the board.
    #[inline(always)]
    pub fn before<W: Word, const N: usize>(
        self,
        cells: &Bitboard<W, N>,
        (down, across): Point,
    ) -> Bitboard<W, N> {
        let (mut moved, rest) = (Bitboard::<W, N>::EMPTY, self.columns - across);
        moved.0[..rest].copy_from_slice(&cells.0[across..self.columns]);
        if !self.wraps {
            return Bitboard::from_fn(|column| moved.0[column] >> down);
        }
        moved.0[rest..self.columns].copy_from_slice(&cells.0[..across]);
        // A shift by a whole word would overflow, so it takes two.
        let up = |word: W, rows: usize| word << 1 << (rows - 1);
        let on_board = !up(!W::ZERO, self.rows);
        Bitboard(moved.0.map(|word| word >> down | up(word, self.rows - down) & on_board))
    }

    /// The cell at an offset from `origin`.
    pub fn after(self, origin: Point, (down, across): Point) -> Point {
        let wrapped = |index, length| if index < length { index } else { index - length };
        (wrapped(origin.0 + down, self.rows), wrapped(origin.1 + across, self.columns))
    }

    #[inline(always)]
    fn beside<W: Word, const N: usize>(self, cells: &Bitboard<W, N>) -> Bitboard<W, N> {
        let mut beside = Bitboard::from_fn(|column| {
            cells.column(column.wrapping_sub(1)) | cells.column(column + 1)
        });
        if self.wraps {
            let last = self.columns - 1;
            beside.0[0] = beside.0[0] | cells.0[last];
            beside.0[last] = beside.0[last] | cells.0[0];
        }
        beside
    }

    #[inline(always)]
    fn above_and_below<W: Word, const N: usize>(self, cells: &Bitboard<W, N>) -> Bitboard<W, N> {
        let far = if self.wraps { self.rows - 1 } else { 0 };
        Bitboard::from_fn(|column| {
            let word = cells.0[column];
            word << 1 | word >> 1 | word << far | word >> far
        })
    }
}
