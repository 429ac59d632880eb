//! Chooses the shots of a turn as a whole.
//!
//! The best cells by themselves tend to look for the same ship in the same place. So each further
//! shot is chosen as if those before it had missed, unless they are more likely to hit.

use arena_games::battleship::{Cell, CellSet, CellValues};
use arena_games::rng::Rng;

use super::aim;
use super::belief::Outlook;
use crate::battleship::{best_of, shares};

/// A larger salvo is chosen in this many batches.
const MOST_BATCHES: usize = 8;

pub fn choose(outlook: &Outlook<'_>, mut open: CellSet, count: usize, rng: &mut Rng) -> Vec<Cell> {
    let Outlook { evidence, rerun: (rerun_chance, rerun_heat), heat, .. } = outlook;
    let count = count.min(open.len());
    let mut shares = outlook.shares.clone();
    let mut cells = Vec::new();
    loop {
        let aimed = aim::scores(evidence, &shares, &open, outlook.touching);
        let scores = CellValues::from_fn(evidence.size, |cell| {
            // A cell that only the supposed misses rule out still comes before a hopeless one.
            (1.0 - rerun_chance) * aimed[cell] + rerun_heat[cell] + heat[cell] / 1000.0
        });
        let batch =
            best_of(&open, &scores, count.div_ceil(MOST_BATCHES).min(count - cells.len()), rng);
        cells.extend(&batch);
        if cells.len() == count {
            return cells;
        }
        open -= batch.iter().copied().collect();
        let misses: CellSet = batch.into_iter().filter(|&cell| heat[cell] < 0.5).collect();
        for (placement, share) in evidence.ships.iter().flatten().zip(shares.iter_mut().flatten()) {
            if placement.cells.intersects(&misses) {
                *share = 0.0;
            }
        }
        shares = shares::fitted(evidence, shares);
    }
}
