//! Where the free cells begin, which the opponent can reach, and how enclosed each is.

use arena_games::Seat;
use arena_games::filler::Board;

const EDGES: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const CORNERS: [(isize, isize); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// Whether a free cell lies at one of this cell's edges or corners.
pub fn is_frontier(board: &Board, cell: usize) -> bool {
    around(board, cell).any(|next| board.cells[next].is_free())
}

/// For each cell, whether it is free and the opponent of `seat` has a way to it over free cells.
pub fn contested(board: &Board, seat: Seat) -> Vec<bool> {
    let mut contested = vec![false; board.cells.len()];
    let mut reached = Vec::from_iter(board.cells_against(seat));
    while let Some(cell) = reached.pop() {
        for next in around(board, cell) {
            if board.cells[next].is_free() && !contested[next] {
                contested[next] = true;
                reached.push(next);
            }
        }
    }
    contested
}

/// How many of a cell's edges lie against a taken cell, a wall or a side of the board.
pub fn contacts(board: &Board, cell: usize) -> usize {
    let is_free = |&next: &usize| board.cells[next].is_free();
    EDGES.len() - neighbours(board, cell, EDGES).filter(is_free).count()
}

fn around(board: &Board, cell: usize) -> impl Iterator<Item = usize> {
    neighbours(board, cell, EDGES).chain(neighbours(board, cell, CORNERS))
}

fn neighbours(
    board: &Board,
    cell: usize,
    steps: [(isize, isize); 4],
) -> impl Iterator<Item = usize> {
    let (row, column) = (cell / board.columns, cell % board.columns);
    steps.into_iter().filter_map(move |(down, across)| {
        let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(across));
        (row < board.rows && column < board.columns).then(|| row * board.columns + column)
    })
}
