//! Actions: the cells of a board, numbered in reading order.

use arena_games::battleship::{Cell, Size};

pub fn cell_of(size: Size, action: i64) -> Result<Cell, String> {
    // A `u32` divides faster, and this is done for every step.
    let columns = size.columns() as u32;
    let index = u32::try_from(action).ok().filter(|&index| (index as usize) < size.area());
    index
        .and_then(|index| Cell::new((index / columns) as usize, (index % columns) as usize))
        .ok_or_else(|| off_board(size, action))
}

#[cold]
fn off_board(size: Size, action: i64) -> String {
    let last = size.area() - 1;
    format!("action {action} is off the {size} board; it is row * columns + column, 0 to {last}")
}
