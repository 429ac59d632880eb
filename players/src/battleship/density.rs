//! `density`: where the most single-ship placements overlap, weighted toward open hits.

use arena_games::Rng;
use arena_games::battleship::{
    Board, CellValues, Evidence, Layout, Map, Observation, Placements, SeatView,
};

use super::player::{Move, Player, best_cells, best_of, default_target};
use super::workload::Workload;
use super::{huge_fleet, marginals};

pub struct Density;

impl Player for Density {
    fn fire(&mut self, view: &SeatView, count: usize, rng: &mut Rng) -> Move {
        let observation = default_target(view);
        if huge_fleet::is_huge(&view.placements) {
            return best_cells(observation, &huge_fleet::scores(view, observation), count, rng);
        }
        let density = density(&view.map, &view.placements, observation);
        let chosen = best_cells(observation, &density, count, rng);
        Move { heat: Some(marginals::rounded(density)), ..chosen }
    }
}

/// The expected number of ships on each cell, if the ships were placed independently.
pub fn density(map: &Map, placements: &Placements, observation: &Observation) -> CellValues {
    let evidence = Evidence::new(map, placements, observation);
    marginals::heat(&evidence, &marginals::approximate(&evidence))
}

/// The shots that it needs for a `layout`, one at a time: a measure of how well that is hidden.
pub fn shots_to_sink(map: &Map, placements: &Placements, layout: &Layout, rng: &mut Rng) -> usize {
    let mut board = Board::new(map, layout.clone());
    while !board.is_sunk() {
        let observation = board.opponent_view();
        let cell = best_of(observation.open(), &density(map, placements, observation), 1, rng)[0];
        board.take_shot(cell);
    }
    board.opponent_view().shots().len()
}

/// The work of [`shots_to_sink`], in steps of some ten nanoseconds.
pub fn steps_to_sink(map: &Map, placements: &Placements) -> usize {
    let work = Workload::of(placements);
    map.size.area().saturating_mul(work.ship_cells.max(work.placements * work.hits / 4))
}
