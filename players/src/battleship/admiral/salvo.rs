//! Chooses the shots of a turn as a whole.
//!
//! The best cells by themselves tend to look for the same ship in the same place. So each further
//! shot is chosen as if those before it had missed, unless they are more likely to hit.

use arena_games::Rng;
use arena_games::battleship::{Cell, CellSet, CellValues};

use super::aim;
use super::posterior::Posterior;
use crate::battleship::marginals;
use crate::battleship::player::best_of;

/// A larger salvo is chosen in this many batches.
const MAX_BATCHES: usize = 8;
/// Cells of placements examined over all batches. Only a large fleet on a large map gets fewer.
const BUDGET: usize = 1_600_000;

pub fn choose(
    posterior: &Posterior<'_>,
    mut open: CellSet,
    count: usize,
    rng: &mut Rng,
) -> Vec<Cell> {
    let Posterior { evidence, repeat: (repeat_probability, repeat_heat), heat, .. } = posterior;
    let count = count.min(open.len());
    let batch_cost: usize = evidence.ships.iter().flatten().map(|p| p.cells.len()).sum();
    let batch_size = count.div_ceil((BUDGET / batch_cost.max(1)).clamp(1, MAX_BATCHES));
    let mut marginals = posterior.marginals.clone();
    let mut cells = Vec::new();
    loop {
        let aimed = aim::scores(evidence, &marginals, &open, posterior.touching);
        let scores = CellValues::from_fn(evidence.size, |cell| {
            // The last term ranks a cell that only the assumed misses rule out above an empty one.
            (1.0 - repeat_probability) * aimed[cell] + repeat_heat[cell] + heat[cell] / 1000.0
        });
        let batch = best_of(&open, &scores, batch_size.min(count - cells.len()), rng);
        cells.extend(&batch);
        if cells.len() == count {
            return cells;
        }
        open -= batch.iter().copied().collect();
        let misses: CellSet = batch.into_iter().filter(|&cell| heat[cell] < 0.5).collect();
        for (placement, p) in evidence.ships.iter().flatten().zip(marginals.iter_mut().flatten()) {
            if placement.cells.intersects(&misses) {
                *p = 0.0;
            }
        }
        marginals = marginals::fit(evidence, marginals);
    }
}
