//! What each measure of a cell is worth, in each phase of a game.
//!
//! The numbers were fitted by policy iteration, on uniform classic fleets. The measures overlap,
//! so a weight means little by itself, and one that is changed calls for fitting the others again.

use arena_games::battleship::{Evidence, Placement, Touching};

use super::survey::{Hidden, Survey};

/// The worth of each measure, where the chance of a hit is worth 1.
pub struct Weights {
    /// The chance of a hit times that of a miss: what the shot would teach.
    pub doubt: f64,
    /// The chance of finding a new ship.
    pub discovery: f64,
    /// The heat of the ships that are slow to find.
    pub stragglers: f64,
    /// The heat of the quarry, which is the shortest hidden ship.
    pub quarry: f64,
    /// The quarry's likeliest berth, which tends to be one that longer ships leave alone.
    pub best_berth: f64,
    /// The heat of the hidden ship that is next in length.
    pub runner_up: f64,
    /// Being one of the shots of the thorough plan.
    pub thorough_shot: f64,
    /// The berths that the rest of the thorough plan would not touch.
    pub thorough_catch: f64,
    /// Being one of the shots of the hasty plan.
    pub hasty_shot: f64,
    /// The berths that the rest of the hasty plan would not touch.
    pub hasty_catch: f64,
}

impl Weights {
    /// The weights for the phase that the game is in.
    pub fn of_phase(
        evidence: &Evidence<'_>,
        touching: Touching,
        survey: &Survey,
        quarry: &Hidden,
    ) -> Self {
        let is_finishing = survey.wounded > 0.5;
        let is_last = survey.hidden.iter().map(|ship| ship.probability).sum::<f64>() < 1.5;
        let is_pair = quarry.length <= 2;
        let is_like_classic = touching == Touching::Yes && has_classic_shapes(evidence);
        match (is_finishing, is_last, is_pair) {
            (false, true, true) => LAST_PAIR,
            (false, true, false) => LAST_LONG,
            // The rest do harm on fleets unlike the one that they were fitted on.
            (false, false, _) if !is_like_classic => CAUTIOUS,
            (true, _, _) if !is_like_classic => GREEDY,
            (false, false, true) => PAIR_AMONG_OTHERS,
            (false, false, false) => LONG_AMONG_OTHERS,
            (true, _, true) => FINISHING_BEFORE_PAIR,
            (true, _, false) => FINISHING_BEFORE_LONG,
        }
    }
}

/// Whether the ships are straight, and two to five cells long.
fn has_classic_shapes(evidence: &Evidence<'_>) -> bool {
    let mut samples = evidence.ships.iter().filter_map(|placements| placements.first());
    samples.all(|Placement { cells, .. }| cells.ends().is_some() && (2..=5).contains(&cells.len()))
}

const GREEDY: Weights = Weights {
    doubt: 0.0,
    discovery: 0.0,
    stragglers: 0.0,
    quarry: 0.0,
    best_berth: 0.0,
    runner_up: 0.0,
    thorough_shot: 0.0,
    thorough_catch: 0.0,
    hasty_shot: 0.0,
    hasty_catch: 0.0,
};

/// Hunting several ships of any other fleet. These two are round numbers, and were not fitted.
const CAUTIOUS: Weights = Weights { stragglers: 0.1, thorough_shot: 0.1, ..GREEDY };

/// Hunting a ship of two cells, and others.
const PAIR_AMONG_OTHERS: Weights = Weights {
    stragglers: 0.356,
    quarry: -0.269,
    best_berth: 1.327,
    runner_up: 0.105,
    thorough_shot: 0.179,
    thorough_catch: -0.053,
    hasty_shot: 0.033,
    hasty_catch: 0.096,
    ..GREEDY
};

/// Hunting the last ship, of at most two cells.
const LAST_PAIR: Weights = Weights {
    thorough_shot: 0.017,
    thorough_catch: -0.004,
    hasty_shot: -0.149,
    hasty_catch: 0.058,
    ..GREEDY
};

/// Hunting several ships, all longer than two cells.
const LONG_AMONG_OTHERS: Weights = Weights {
    stragglers: 0.576,
    quarry: -0.276,
    runner_up: 0.156,
    thorough_shot: 0.377,
    thorough_catch: -0.005,
    hasty_shot: -1.404,
    hasty_catch: 0.324,
    ..GREEDY
};

/// Hunting the last ship, longer than two cells.
const LAST_LONG: Weights = Weights {
    thorough_shot: 0.007,
    thorough_catch: 0.022,
    hasty_shot: -0.501,
    hasty_catch: 0.115,
    ..GREEDY
};

/// Finishing a wounded ship, with a ship of two cells still hidden.
const FINISHING_BEFORE_PAIR: Weights = Weights {
    doubt: 0.699,
    discovery: -0.672,
    stragglers: 0.739,
    quarry: -0.794,
    runner_up: 0.19,
    hasty_shot: -0.42,
    hasty_catch: 0.275,
    ..GREEDY
};

/// Finishing a wounded ship, with only longer ships still hidden.
const FINISHING_BEFORE_LONG: Weights = Weights {
    doubt: 0.976,
    discovery: -0.625,
    stragglers: 0.405,
    quarry: -0.206,
    runner_up: 0.138,
    hasty_shot: -0.275,
    hasty_catch: 0.165,
    ..GREEDY
};
