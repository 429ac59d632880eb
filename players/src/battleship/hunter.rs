//! `hunter`: at random until it hits, then around the hits.

use arena_games::Rng;
use arena_games::battleship::{CellValues, Evidence, SeatView};

use super::player::{Move, Player, best_cells, default_target};

pub struct Hunter;

impl Player for Hunter {
    fn fire(&mut self, view: &SeatView, count: usize, rng: &mut Rng) -> Move {
        let observation = default_target(view);
        let evidence = Evidence::new(&view.map, &view.placements, observation);
        best_cells(observation, &scores(&evidence), count, rng)
    }
}

/// 0 where no ship can lie, and 1 where one can. Beside a hit, 1 more for each hit that the same
/// ship could have, so that a line of hits is followed before its sides are tried.
pub fn scores(evidence: &Evidence<'_>) -> CellValues {
    let mut scores = CellValues::zero(evidence.size);
    scores.add(&evidence.reach(), 1.0);
    for placement in evidence.ships.iter().flatten() {
        let hits = placement.cells & evidence.hits;
        if !hits.is_empty() {
            let score = 1.0 + hits.len() as f64;
            for cell in hits.with_edge_neighbours() & placement.cells {
                scores[cell] = scores[cell].max(score);
            }
        }
    }
    scores
}
