//! The weight of each measure of a cell, in each phase of a game.
//!
//! The numbers were fitted by policy iteration, on uniform classic fleets. The measures overlap,
//! so a weight means little by itself, and one that is changed calls for fitting the others again.

use arena_games::battleship::{Evidence, Placement, Touching};

use super::summary::{HiddenShip, Summary};

/// Relative to the chance of a hit, whose weight is 1.
pub struct Weights {
    /// The chance of a hit times that of a miss: what the shot would teach.
    pub variance: f64,
    /// The chance of finding a new ship.
    pub hidden_heat: f64,
    pub slow_ship_heat: f64,
    /// The heat of the shortest hidden ship.
    pub shortest: f64,
    /// That ship's likeliest placement, which tends to be one that longer ships leave alone.
    pub best_placement: f64,
    /// The heat of the hidden ship that is next in length.
    pub next_shortest: f64,
    /// The chance of being a shot of the full cover.
    pub full_shot: f64,
    /// The placements that the rest of the full cover would miss.
    pub full_gain: f64,
    /// The same two for the partial cover.
    pub partial_shot: f64,
    pub partial_gain: f64,
}

impl Weights {
    pub fn of_phase(
        evidence: &Evidence<'_>,
        touching: Touching,
        summary: &Summary,
        shortest: &HiddenShip,
    ) -> Self {
        let is_finishing = summary.wounded > 0.5;
        let is_last = summary.hidden.iter().map(|ship| ship.probability).sum::<f64>() < 1.5;
        let is_pair = shortest.length <= 2;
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
    variance: 0.0,
    hidden_heat: 0.0,
    slow_ship_heat: 0.0,
    shortest: 0.0,
    best_placement: 0.0,
    next_shortest: 0.0,
    full_shot: 0.0,
    full_gain: 0.0,
    partial_shot: 0.0,
    partial_gain: 0.0,
};

/// Hunting several ships of any other fleet. These two are round numbers, and were not fitted.
const CAUTIOUS: Weights = Weights { slow_ship_heat: 0.1, full_shot: 0.1, ..GREEDY };

/// Hunting a ship of two cells, and others.
const PAIR_AMONG_OTHERS: Weights = Weights {
    slow_ship_heat: 0.356,
    shortest: -0.269,
    best_placement: 1.327,
    next_shortest: 0.105,
    full_shot: 0.179,
    full_gain: -0.053,
    partial_shot: 0.033,
    partial_gain: 0.096,
    ..GREEDY
};

/// Hunting the last ship, of at most two cells.
const LAST_PAIR: Weights = Weights {
    full_shot: 0.017,
    full_gain: -0.004,
    partial_shot: -0.149,
    partial_gain: 0.058,
    ..GREEDY
};

/// Hunting several ships, all longer than two cells.
const LONG_AMONG_OTHERS: Weights = Weights {
    slow_ship_heat: 0.576,
    shortest: -0.276,
    next_shortest: 0.156,
    full_shot: 0.377,
    full_gain: -0.005,
    partial_shot: -1.404,
    partial_gain: 0.324,
    ..GREEDY
};

/// Hunting the last ship, longer than two cells.
const LAST_LONG: Weights = Weights {
    full_shot: 0.007,
    full_gain: 0.022,
    partial_shot: -0.501,
    partial_gain: 0.115,
    ..GREEDY
};

/// Finishing a wounded ship, with a ship of two cells still hidden.
const FINISHING_BEFORE_PAIR: Weights = Weights {
    variance: 0.699,
    hidden_heat: -0.672,
    slow_ship_heat: 0.739,
    shortest: -0.794,
    next_shortest: 0.19,
    partial_shot: -0.42,
    partial_gain: 0.275,
    ..GREEDY
};

/// Finishing a wounded ship, with only longer ships still hidden.
const FINISHING_BEFORE_LONG: Weights = Weights {
    variance: 0.976,
    hidden_heat: -0.625,
    slow_ship_heat: 0.405,
    shortest: -0.206,
    next_shortest: 0.138,
    partial_shot: -0.275,
    partial_gain: 0.165,
    ..GREEDY
};
