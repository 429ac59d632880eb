//! Which cell is the best to fire at.
//!
//! The likeliest cell is not always the best. A game ends when the last ship is found, so a miss
//! is worth something if the hunt for that ship would have needed it anyway. A cell's score is its
//! chance of a hit plus a few measures of that worth, weighted for the phase of the game.

mod plan;
mod survey;
#[cfg(test)]
mod tests;
mod weights;

use arena_games::battleship::{CellSet, CellValues, Evidence, Touching};

use plan::{CoverTerms, Plan};
use survey::Survey;
use weights::Weights;

/// The likeliest cell comes before any that it leads by more than this, whatever the prior.
const LARGEST_BONUS: f64 = 0.25;
/// A cell that can be a hit scores more than this, so that it comes before one that cannot.
const FLOOR: f64 = 0.001;

/// How good a shot at each cell is, on about the scale of its chance of a hit.
///
/// `shares` has the probability of each berth in `evidence`, and `touching` is the rule that the
/// ships are thought to keep. A cell scores 0 if it is not `open` or cannot be a hit, and more
/// than 0 otherwise. The likeliest cell scores its chance of a hit.
pub fn scores(
    evidence: &Evidence<'_>,
    shares: &[Vec<f64>],
    open: &CellSet,
    touching: Touching,
) -> CellValues {
    let survey = Survey::new(evidence, shares, open);
    let Some((quarry, runner_up)) = survey.quarries() else { return survey.heat };
    let weights = Weights::of_phase(evidence, touching, &survey, quarry);
    let thorough = Plan::new(evidence.size, quarry, CoverTerms::THOROUGH);
    let hasty = Plan::new(evidence.size, quarry, CoverTerms::HASTY);
    let worth = CellValues::from_fn(evidence.size, |cell| {
        let hit = survey.heat[cell];
        weights.doubt * hit * (1.0 - hit)
            + weights.discovery * survey.discovery(cell)
            + weights.stragglers * survey.straggler_heat(cell)
            + weights.quarry * quarry.relative_heat(cell)
            + weights.best_berth * quarry.best_berth(cell)
            + weights.runner_up * runner_up.map_or(0.0, |ship| ship.relative_heat(cell))
            + weights.thorough_shot * thorough.includes(cell)
            + weights.thorough_catch * thorough.catch(cell)
            + weights.hasty_shot * hasty.includes(cell)
            + weights.hasty_catch * hasty.catch(cell)
    });
    let likeliest = open.iter().max_by(|&a, &b| survey.heat[a].total_cmp(&survey.heat[b]));
    let par = likeliest.map_or(0.0, |cell| worth[cell]);
    CellValues::from_fn(evidence.size, |cell| {
        let hit = survey.heat[cell];
        let bonus = (worth[cell] - par).min(LARGEST_BONUS);
        if hit > 0.0 { (hit + bonus).max(FLOOR * (1.0 + hit)) } else { 0.0 }
    })
}
