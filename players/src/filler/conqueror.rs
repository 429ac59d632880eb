//! `conqueror`: the strongest Filler player.
//!
//! While there is ground to contest it looks ahead, and after that it packs its own.

mod bitboard;
mod evaluation;
mod grid;
mod packing;
mod position;
mod search;
mod shapes;

use arena_games::filler::{Map, Spot, Turn};
use arena_games::{Purpose, Rng};

use super::heat;
use bitboard::{Bitboard, Word};
use position::Position;
use shapes::{Sample, Shape};

/// For one game.
pub struct Conqueror {
    may_wrap: bool,
    sample: Sample,
    rng: Rng,
    /// How many cells the opponent had at our last turn.
    opponents_cells: usize,
}

impl Conqueror {
    /// From its first turn.
    pub fn new(turn: &Turn, may_wrap: bool) -> Self {
        let sample = Sample::new(&Map::new(turn.dialect, turn.board.rows, turn.board.columns));
        Self { may_wrap, sample, rng: Rng::new(0, Purpose::Player), opponents_cells: 0 }
    }

    pub fn choose(&mut self, turn: &Turn) -> Option<Spot> {
        match (turn.board.rows, turn.board.columns) {
            (..=16, ..=24) => self.choose_with::<u16, 24>(turn),
            (..=32, ..=40) => self.choose_with::<u32, 40>(turn),
            (..=64, ..=64) => self.choose_with::<u64, 64>(turn),
            (..=128, ..=128) => self.choose_with::<u128, 128>(turn),
            // On a larger board, even a first look at the moves would take too long.
            _ => heat::choose(turn),
        }
    }

    fn choose_with<W: Word, const N: usize>(&mut self, turn: &Turn) -> Option<Spot> {
        let Turn { board, seat, piece, .. } = turn;
        let shape = Shape::of(piece, board.rows, board.columns)?;
        let mut position = Position::<W, N>::new(board, *seat, self.may_wrap);
        let cells = board.cells_against(*seat).count();
        if std::mem::replace(&mut self.opponents_cells, cells) == cells {
            // It has not moved, so it is out.
            position.opponent.cells = Bitboard::EMPTY;
        }
        let (row, column) = search::choose(&position, &shape, &self.sample, &mut self.rng)
            .or_else(|| packing::choose(&position, &shape, &self.sample))?;

        // A piece wraps by starting at a negative index.
        let start = |origin: usize, length: usize, side: usize, margin: usize| {
            let wrapped = if origin + length > side { side } else { 0 };
            origin as i64 - (wrapped + margin) as i64
        };
        let (top, left) = piece.margins();
        Some(Spot {
            row: start(row, shape.rows, board.rows, top),
            column: start(column, shape.columns, board.columns, left),
        })
    }
}
