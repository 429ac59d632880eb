//! Plays one of the designs, at two seats on the classic map.

use arena_games::Rng;
use arena_games::battleship::{CellValues, Evidence, Layout, LayoutGenerator, SeatView, Volley};
use arena_players::battleship::{Move, Player, best_of};

use crate::designs::Design;
use crate::past_games::Game;
use crate::prior::Weights;

pub struct Opponent {
    design: &'static Design,
    games: Vec<Game>,
    /// The generator and a seed, from the first game of the set.
    set: Option<(LayoutGenerator, u64)>,
    /// For each prior, its share of the mixture.
    shares: Vec<f64>,
    plan: Option<Plan>,
}

/// What it decided before a game.
struct Plan {
    /// Those of each prior.
    weights: Vec<Weights>,
    bias: CellValues,
    arm: usize,
}

impl Opponent {
    pub fn new(design: &'static Design) -> Self {
        let shares = vec![1.0 / design.priors.len() as f64; design.priors.len()];
        Self { design, games: Vec::new(), set: None, shares, plan: None }
    }
}

impl Player for Opponent {
    fn place(&mut self, view: &SeatView, rng: &mut Rng) -> Option<Layout> {
        if view.number.index == 1 {
            *self = Self::new(self.design);
        }
        let new_set = || (LayoutGenerator::new(view.map.clone()).unwrap(), rng.bits53());
        let (generator, seed) = self.set.get_or_insert_with(new_set);
        let (layout, arm) = self.design.hiding.place(&self.games, generator, *seed, rng);
        let weights = self.design.priors.iter().map(|prior| prior.weights(&self.games, view));
        let bias = self.design.search.bias(view.map.size, rng);
        self.plan = Some(Plan { weights: weights.collect(), bias, arm });
        Some(layout)
    }

    fn fire(&mut self, view: &SeatView, count: usize, rng: &mut Rng) -> Move {
        let (plan, observation) =
            (self.plan.as_ref().unwrap(), &view.observations[view.opponents[0]]);
        let evidence = Evidence::new(&view.map, &view.placements, observation);
        let priors = self.design.priors.iter().zip(&self.shares);
        let touching: f64 = priors.map(|(prior, share)| share * prior.touching()).sum();
        let weights = evidence.ships.iter().enumerate().map(|(ship, placements)| {
            let weights = placements.iter().map(|p| {
                let priors = plan.weights.iter().zip(&self.shares);
                let weight: f64 =
                    priors.map(|(weights, share)| share * weights[ship][p.number]).sum();
                let touches =
                    || p.cells.with_edge_neighbours().intersects(&(evidence.hits - p.cells));
                if touching < 0.99 && touches() { weight * touching } else { weight }
            });
            weights.collect()
        });
        let scores = self.design.search.scores(&evidence, weights.collect(), rng);
        let scores = CellValues::from_fn(evidence.size, |cell| scores[cell] * plan.bias[cell]);
        let cells = best_of(observation.open(), &scores, count, rng);
        Move { volley: Volley { target: None, cells }, heat: None }
    }

    fn learn(&mut self, view: &SeatView) {
        let (plan, (seat, rival)) = (self.plan.take().unwrap(), view.revealed[0].clone());
        let priors = self.design.priors.iter().zip(&plan.weights);
        for (share, (prior, weights)) in self.shares.iter_mut().zip(priors) {
            // The power lets a prior that fell behind come back.
            *share = share.powf(0.9) * prior.likelihood(weights, &rival, view);
        }
        let total: f64 = self.shares.iter().sum();
        self.shares.iter_mut().for_each(|share| *share /= total);
        let (own, fired) = (view.own.clone().unwrap(), view.observations[seat].clone());
        self.games.push(Game { own, rival, fired, arm: plan.arm });
    }
}
