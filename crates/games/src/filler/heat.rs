//! The heat map by which Filler bots usually play: how far each cell is from the opponent.

use std::collections::VecDeque;

use super::board::Board;
use super::cell::Cell;
use crate::seat::Seat;

#[derive(Clone, Debug)]
pub struct Heat {
    columns: usize,
    /// Steps to the opponent's nearest cell, round walls and through everything else. A wall has 0,
    /// so that no step enters it.
    distances: Vec<u16>,
}

impl Heat {
    /// The cost of a cell that walls part from the opponent.
    pub const CUT_OFF: u16 = u16::MAX;

    pub fn new(board: &Board, seat: Seat) -> Self {
        let mut heat = Self::without_opponent(board);
        heat.add(board.cells_against(seat), u16::MAX, |_| {});
        heat
    }

    pub fn without_opponent(board: &Board) -> Self {
        let distance = |cell: &Cell| if cell.is_wall() { 0 } else { Self::CUT_OFF };
        Self { columns: board.columns, distances: board.cells.iter().map(distance).collect() }
    }

    /// Adds `cells` that the opponent has taken. Calls `changed` for each cell that is now nearer
    /// to the opponent, up to the distance `reach`.
    pub fn add(
        &mut self,
        cells: impl Iterator<Item = usize>,
        reach: u16,
        mut changed: impl FnMut(usize),
    ) {
        let Self { columns, distances } = self;
        let mut queue: VecDeque<(usize, u16)> = cells.map(|cell| (cell, 0)).collect();
        while let Some((cell, distance)) = queue.pop_front() {
            if distance < distances[cell] && distance <= reach {
                distances[cell] = distance;
                changed(cell);
                let (left, right) = (cell % *columns > 0, cell % *columns + 1 < *columns);
                let next = [
                    cell.checked_sub(*columns),
                    Some(cell + *columns),
                    left.then(|| cell - 1),
                    right.then_some(cell + 1),
                ];
                let is_farther =
                    |&next: &usize| distances.get(next).is_some_and(|&known| known > distance + 1);
                queue.extend(
                    next.into_iter().flatten().filter(is_farther).map(|next| (next, distance + 1)),
                );
            }
        }
    }

    /// The distance, except that a cell next to the opponent costs slightly more than one a step
    /// farther: a piece there is soon outflanked. The idea is from `dal-yth/Filler`.
    pub fn cost(&self, cell: usize) -> u16 {
        match self.distances[cell] {
            1 => 3,
            distance => distance,
        }
    }
}
