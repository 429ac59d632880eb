//! `density`: where the most single-ship placements overlap, weighted toward open hits.

use arena_games::Rng;
use arena_games::battleship::{CellValues, Evidence, Map, Observation, Placements, SeatView};

use super::player::{Move, Player, best_cells, default_target};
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
