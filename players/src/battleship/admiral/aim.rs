//! Scores each cell as a target.
//!
//! The likeliest cell is not always the best. A game ends when the last ship is found, so a miss
//! is worth something if the hunt for that ship would have needed it anyway. A cell's score is its
//! chance of a hit plus a few measures of that worth, weighted for the phase of the game.

mod cover;
mod summary;
#[cfg(test)]
mod tests;
mod weights;

use arena_games::battleship::{CellSet, CellValues, Evidence, Touching};

use cover::{Cover, CoverCosts};
use summary::Summary;
use weights::Weights;

/// The likeliest cell beats any whose chance of a hit is lower by more than this.
const MAX_BONUS: f64 = 0.25;
/// Keeps every cell that can be a hit ahead of those that cannot.
const MIN_SCORE: f64 = 0.001;

/// How good a shot at each cell is, on about the scale of its chance of a hit.
///
/// `marginals` has the probability of each placement in `evidence`, and `touching` is the rule that
/// the ships are thought to keep. A cell scores 0 if it is not `open` or cannot be a hit, and more
/// than 0 otherwise. The likeliest cell scores its chance of a hit.
pub fn scores(
    evidence: &Evidence<'_>,
    marginals: &[Vec<f64>],
    open: &CellSet,
    touching: Touching,
) -> CellValues {
    let summary = Summary::new(evidence, marginals, open);
    let Some((shortest, next_shortest)) = summary.two_shortest() else { return summary.heat };
    let weights = Weights::of_phase(evidence, touching, &summary, shortest);
    let full = Cover::new(evidence.size, shortest, CoverCosts::FULL);
    let partial = Cover::new(evidence.size, shortest, CoverCosts::PARTIAL);
    let value = CellValues::from_fn(evidence.size, |cell| {
        let hit = summary.heat[cell];
        weights.variance * hit * (1.0 - hit)
            + weights.hidden_heat * summary.hidden_heat(cell)
            + weights.slow_ship_heat * summary.slow_ship_heat(cell)
            + weights.shortest * shortest.relative_heat(cell)
            + weights.best_placement * shortest.best_placement(cell)
            + weights.next_shortest * next_shortest.map_or(0.0, |ship| ship.relative_heat(cell))
            + weights.full_shot * full.includes(cell)
            + weights.full_gain * full.gain(cell)
            + weights.partial_shot * partial.includes(cell)
            + weights.partial_gain * partial.gain(cell)
    });
    let likeliest = open.iter().max_by(|&a, &b| summary.heat[a].total_cmp(&summary.heat[b]));
    let baseline = likeliest.map_or(0.0, |cell| value[cell]);
    CellValues::from_fn(evidence.size, |cell| {
        let hit = summary.heat[cell];
        let bonus = (value[cell] - baseline).min(MAX_BONUS);
        if hit > 0.0 { (hit + bonus).max(MIN_SCORE * (1.0 + hit)) } else { 0.0 }
    })
}
