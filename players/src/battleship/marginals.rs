//! Marginals: the probability of each placement of each ship, in the order of the evidence.

use arena_games::battleship::{CellValues, Evidence};

/// Rounds of fitting. More rounds change almost no move.
const ROUNDS: usize = 12;

/// Turns placement weights into probabilities under which one ship is expected on each hit.
///
/// Ships are treated as independent, and the placements on a hit are scaled until they add up to 1
/// (iterative proportional fitting). So a hit that a sunk ship may explain attracts fewer shots.
pub fn fit(evidence: &Evidence<'_>, mut weights: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    let Evidence { size, hits, ships } = evidence;
    normalise(&mut weights);
    let mut on_hit = vec![Vec::new(); size.area()];
    for (ship, placements) in ships.iter().enumerate() {
        for (index, placement) in placements.iter().enumerate() {
            if weights[ship][index] > 0.0 && placement.cells.intersects(hits) {
                (placement.cells & *hits)
                    .iter()
                    .for_each(|hit| on_hit[size.index(hit)].push((ship, index)));
            }
        }
    }
    on_hit.retain(|placements| !placements.is_empty());
    for _ in 0..if on_hit.is_empty() { 0 } else { ROUNDS } {
        let mut totals = vec![1.0; ships.len()];
        for placements in &on_hit {
            let expected: f64 =
                placements.iter().map(|&(ship, i)| weights[ship][i] / totals[ship]).sum();
            let scale = 1.0 / expected.max(1e-9);
            for &(ship, index) in placements {
                totals[ship] += weights[ship][index] * (scale - 1.0);
                weights[ship][index] *= scale;
            }
        }
        normalise(&mut weights);
    }
    weights
}

/// [`fit`] from uniform weights: a cheap stand-in for the exact marginals.
pub fn approximate(evidence: &Evidence<'_>) -> Vec<Vec<f64>> {
    fit(evidence, evidence.ships.iter().map(|placements| vec![1.0; placements.len()]).collect())
}

/// The expected number of ships on each cell.
pub fn heat(evidence: &Evidence<'_>, marginals: &[Vec<f64>]) -> CellValues {
    let mut heat = CellValues::zero(evidence.size);
    for (placement, &marginal) in evidence.ships.iter().flatten().zip(marginals.iter().flatten()) {
        heat.add(&placement.cells, marginal);
    }
    heat
}

/// Three decimals are enough to look at, and keep a log small.
pub fn rounded(heat: CellValues) -> CellValues {
    heat.map(|ships| (ships * 1000.0).round() / 1000.0)
}

fn normalise(weights: &mut [Vec<f64>]) {
    for weights in weights {
        let total: f64 = weights.iter().sum();
        if total > 0.0 {
            weights.iter_mut().for_each(|weight| *weight /= total);
        }
    }
}
