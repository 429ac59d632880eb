//! Plays the search that is expected of the opponents against a fleet, before the game.

use arena_games::Rng;
use arena_games::battleship::LayoutGenerator;

use super::search::Search;
use super::search_model::{Forecast, colour_lead};
use crate::battleship::workload::Workload;

/// How many times likelier a placement is for each wound on it, up to so many.
const PER_WOUND: f64 = 30.0;
const MAX_WOUNDS: usize = 8;
/// A lower density is only what rounding has left.
const MIN_DENSITY: f64 = 1e-7;

/// The scores of a forecast are divided by its sharpness and turned into factors of the density,
/// so that no shot needs a logarithm.
pub struct SearchSimulation<'a> {
    forecast: Forecast<'a>,
    neighbours: [[f64; 2]; 2],
    /// For each run, a factor for each cell. Every fleet meets the same ones, to be compared fairly.
    runs: Vec<Vec<f64>>,
}

/// How a search went.
pub struct Outcome {
    /// For each cell, the number of the shot at it.
    pub shot_at: Vec<f64>,
    /// The number of the shot that sank the last ship.
    pub sunk_at: f64,
}

impl<'a> SearchSimulation<'a> {
    pub fn new(forecast: Forecast<'a>, runs: usize, rng: &mut Rng) -> Self {
        let factor = |score: f64| libm::exp((score / forecast.sharpness).clamp(-20.0, 20.0));
        let mut run = || forecast.bias.iter().map(|bias| factor(bias + gumbel(rng))).collect();
        let runs = (0..runs).map(|_| run()).collect();
        Self { neighbours: forecast.neighbours.map(|scores| scores.map(factor)), runs, forecast }
    }

    /// The work of one run, in steps of one or two nanoseconds.
    pub fn steps_of_run(generator: &LayoutGenerator) -> usize {
        let (work, area) = (Workload::of(generator.placements()), generator.map().size.area());
        let classes = generator.placements().classes();
        let longest = classes.iter().map(|class| class.length).max().unwrap_or(1);
        let searching = area * area * (classes.len() + 2) / 2 + work.shape_cells;
        searching + 4 * work.hits * longest * work.shape_cells.div_ceil(area)
    }

    /// Searches for the `ships`, which are placements, and then on until no other ship can be left.
    pub fn play(&self, ships: &[usize], run: usize) -> Outcome {
        let (mut search, mut factors) = (self.forecast.start.clone(), self.runs[run].clone());
        let (map, area) = (search.map, factors.len());
        let ship_on = map.ship_on(ships);
        let mut outcome = Outcome { shot_at: vec![0.0; area], sunk_at: 0.0 };
        let (mut scores, mut number) = (vec![0.0; area], 0.0);
        while let Some(cell) = self.next_shot(&search, &factors, &mut scores) {
            number += 1.0;
            outcome.shot_at[cell] = number;
            if search.fire(cell, ship_on[cell]) {
                outcome.sunk_at = number;
            }
            let near = self.neighbours[usize::from(ship_on[cell].is_some())];
            for (neighbours, factor) in map.neighbours[cell].iter().zip(near) {
                neighbours.iter().for_each(|&neighbour| factors[neighbour] *= factor);
            }
        }
        outcome.shot_at.iter_mut().filter(|at| **at == 0.0).for_each(|at| *at = number + 1.0);
        outcome
    }

    fn next_shot(&self, search: &Search<'_>, factors: &[f64], scores: &mut [f64]) -> Option<usize> {
        if let Some(&wound) = search.wounds.first() {
            scores.fill(0.0);
            for &placement in &search.map.on_cell[wound] {
                let (class, cells) = &search.map.placements[placement];
                let wounds = cells.iter().filter(|&&cell| !search.open[cell]).take(MAX_WOUNDS);
                let ships = search.weights[placement] * search.scale(*class);
                let score = wounds.fold(ships, |score, _| score * PER_WOUND);
                cells.iter().for_each(|&cell| scores[cell] += score);
            }
            return best(search, scores, 0.0, |_| 1.0);
        }
        search.density(scores);
        let lead = self.forecast.colour * colour_lead(search, 0) / self.forecast.sharpness;
        let colours = [libm::exp(2.0 * lead), 1.0];
        best(search, scores, MIN_DENSITY, |cell| factors[cell] * colours[search.map.colours[cell]])
    }
}

/// Of the open cells that score above `least`, the one whose score times its `factor` is highest.
fn best(
    search: &Search<'_>,
    scores: &[f64],
    least: f64,
    factor: impl Fn(usize) -> f64,
) -> Option<usize> {
    let (mut best, mut top) = (None, 0.0);
    for (cell, &score) in scores.iter().enumerate() {
        let value = score * factor(cell);
        if value > top && search.open[cell] && score > least {
            (best, top) = (Some(cell), value);
        }
    }
    best
}

/// The largest of some scores, each with this noise, is a draw in proportion to e^score.
fn gumbel(rng: &mut Rng) -> f64 {
    -libm::log(-libm::log(rng.fraction().max(f64::MIN_POSITIVE)))
}
