//! Estimates territory by a flood fill from both sides in turn: who reaches each free cell first.

use arena_games::Seat;
use arena_games::filler::{Board, Cell};

const WORD: usize = u64::BITS as usize;
const OWN: usize = 0;
const OPPONENT: usize = 1;

/// The parameters of one fill: a guess at how the sides will spread.
#[derive(Clone, Copy)]
pub struct FloodFill {
    /// The steps that the opponent takes first, on top of having the next turn. Below zero, they
    /// are ours.
    pub head_start: isize,
    /// Every step spreads across edges, and every Nth across corners too.
    pub corners_every: Option<usize>,
}

/// A board with a bit for each cell, so that a step moves a word of cells at once.
///
/// Each row ends in a spare bit, and a blank row lies above and below: nothing spreads over a side.
#[derive(Clone)]
pub struct Territory {
    columns: usize,
    /// The words of a row.
    stride: usize,
    free: Vec<u64>,
    sides: [Vec<u64>; 2],
}

impl Territory {
    /// As `seat` sees the `board`.
    pub fn new(board: &Board, seat: Seat) -> Self {
        let stride = board.columns / WORD + 1;
        let blank = || vec![0; (board.rows + 2) * stride];
        let mut territory =
            Self { columns: board.columns, stride, free: blank(), sides: [blank(), blank()] };
        for (index, &cell) in board.cells.iter().enumerate() {
            let (word, bit) = territory.locate(index);
            match cell {
                Cell::Free => territory.free[word] |= bit,
                Cell::Owned(owner) if owner == seat => territory.sides[OWN][word] |= bit,
                Cell::Owned(_) => territory.sides[OPPONENT][word] |= bit,
                Cell::Wall(_) => {}
            }
        }
        territory
    }

    /// A copy in which we have taken `cells`.
    pub fn with(&self, cells: impl Iterator<Item = usize>) -> Self {
        let mut territory = self.clone();
        for (word, bit) in cells.map(|cell| self.locate(cell)) {
            territory.free[word] &= !bit;
            territory.sides[OWN][word] |= bit;
        }
        territory
    }

    /// How many more cells we end up with than the opponent, unless the `budget` runs out first.
    /// A step costs one for each word of the board.
    pub fn margin(mut self, fill: FloodFill, budget: &mut usize) -> Option<i64> {
        let words = self.free.len();
        let mut scratch = [vec![0; words], vec![0; words]];
        let mut taken = [0_usize; 2];
        let mut step = |side: usize| {
            *budget = budget.checked_sub(words)?;
            taken[side] += 1;
            let corners = fill.corners_every.is_some_and(|every| taken[side].is_multiple_of(every));
            Some(self.spread(side, corners, &mut scratch))
        };
        for _ in 0..fill.head_start.abs() {
            step(if fill.head_start > 0 { OPPONENT } else { OWN })?;
        }
        // A side that is stuck may yet slip through a corner.
        let patience = fill.corners_every.unwrap_or(1);
        let mut idle = 0;
        while idle < patience {
            let has_moved = step(OPPONENT)? | step(OWN)?;
            idle = if has_moved { 0 } else { idle + 1 };
        }
        Some(self.count(OWN) - self.count(OPPONENT))
    }

    /// Gives a `side` the free cells next to its own, and says whether there were any.
    fn spread(&mut self, side: usize, corners: bool, [wide, gains]: &mut [Vec<u64>; 2]) -> bool {
        let (stride, cells) = (self.stride, &mut self.sides[side]);
        for (wide, (before, word, after)) in wide[1..].iter_mut().zip(triples(cells, 1)) {
            *wide = before >> (WORD - 1) | word << 1 | word >> 1 | after << (WORD - 1);
        }
        // Without corners, only a cell's own row spreads sideways.
        let corner_mask = if corners { u64::MAX } else { 0 };
        let around = triples(cells, stride).zip(triples(wide, stride));
        for (gain, ((above, _, below), (over, beside, under))) in
            gains[stride..].iter_mut().zip(around)
        {
            *gain = above | below | beside | (over | under) & corner_mask;
        }
        let mut any = 0;
        for ((cells, free), gain) in cells.iter_mut().zip(&mut self.free).zip(gains) {
            let gain = *gain & *free;
            (*cells, *free, any) = (*cells | gain, *free ^ gain, any | gain);
        }
        any != 0
    }

    fn count(&self, side: usize) -> i64 {
        self.sides[side].iter().map(|word| i64::from(word.count_ones())).sum()
    }

    fn locate(&self, cell: usize) -> (usize, u64) {
        let (row, column) = (cell / self.columns, cell % self.columns);
        ((row + 1) * self.stride + column / WORD, 1 << (column % WORD))
    }
}

/// Each word from `gap` on, between those that are `gap` before and after it.
fn triples(words: &[u64], gap: usize) -> impl Iterator<Item = (u64, u64, u64)> {
    let zipped = words.iter().zip(&words[gap..]).zip(&words[2 * gap..]);
    zipped.map(|((&before, &word), &after)| (before, word, after))
}
