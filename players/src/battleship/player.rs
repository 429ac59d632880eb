//! The `Player` trait, and the helpers that its implementations share.

use arena_games::Rng;
use arena_games::battleship::{Cell, CellSet, CellValues, Layout, Observation, SeatView, Volley};

pub trait Player {
    /// Its fleet, or `None` to have the referee draw one.
    fn place(&mut self, _view: &SeatView, _rng: &mut Rng) -> Option<Layout> {
        None
    }

    /// Its answer to `fire count`.
    fn fire(&mut self, view: &SeatView, count: usize, rng: &mut Rng) -> Move;

    /// Sees the game after its end, with the hidden fleets revealed.
    fn learn(&mut self, _view: &SeatView) {}
}

/// An answer to `fire`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Move {
    pub volley: Volley,
    /// The player's heat map of the board that it fires at.
    pub heat: Option<CellValues>,
}

/// The board that a shot goes to when it names no target.
pub fn default_target(view: &SeatView) -> &Observation {
    &view.observations[view.opponents.first().copied().unwrap_or(view.seat)]
}

/// Fires at the `count` open cells with the highest scores.
pub fn best_cells(
    observation: &Observation,
    scores: &CellValues,
    count: usize,
    rng: &mut Rng,
) -> Move {
    let cells = best_of(observation.open(), scores, count, rng);
    Move { volley: Volley { target: None, cells }, heat: None }
}

/// The `count` of `cells` with the highest scores, best first. Ties are broken at random.
pub fn best_of(cells: &CellSet, scores: &CellValues, count: usize, rng: &mut Rng) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.iter().collect();
    rng.shuffle(&mut cells);
    // Sums of the same numbers in another order differ in their last bits, and are still a tie.
    cells.sort_by(|&a, &b| (scores[b] as f32).total_cmp(&(scores[a] as f32)));
    cells.truncate(count);
    cells
}
