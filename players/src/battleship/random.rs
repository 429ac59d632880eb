//! `random`: any open cell.

use arena_games::battleship::{CellValues, View};
use arena_games::chance::Chance;

use super::{Move, Player, best_cells, default_target};

pub struct Random;

impl Player for Random {
    fn fire(&mut self, view: &View, count: usize, chance: &mut Chance) -> Move {
        best_cells(default_target(view), &CellValues::zero(view.map.size), count, chance)
    }
}
