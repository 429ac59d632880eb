//! `random`: any open cell.

use arena_games::Rng;
use arena_games::battleship::{CellValues, SeatView};

use super::player::{Move, Player, best_cells, default_target};

pub struct Random;

impl Player for Random {
    fn fire(&mut self, view: &SeatView, count: usize, rng: &mut Rng) -> Move {
        best_cells(default_target(view), &CellValues::zero(view.map.size), count, rng)
    }
}
