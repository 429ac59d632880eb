//! Predicts an opponent's next fleet from its revealed ones, and from the shots at them.
//!
//! Each hypothesis is weighted by how much better than uniform placement it predicted those fleets.
//! Against an opponent that places at random, all of them soon count for nothing.

use std::collections::VecDeque;

use arena_games::battleship::{CellSet, Layout, LayoutGenerator, Observation};

use super::board_history::BoardHistory;
use super::hiding_model::HidingModel;
use super::placement_prior::PlacementPrior;
use super::spacing::Spacing;

/// One prior for each, from slow to quick to learn.
const VARIANCE_SCALES: [f64; 3] = [0.3, 2.0, 12.0];
/// The same for the models of how it hides.
const HIDING_DEVIATIONS: [f64; 2] = [0.07, 0.22];
/// The prior that those models build on.
const HABITS: usize = 0;
/// The odds of a hypothesis against uniform placement before any game, and their bounds. They are
/// bounded because an opponent may change its strategy.
const INITIAL_ODDS: f64 = 0.02;
const ODDS_RANGE: (f64, f64) = (1e-3, 1e4);
/// Above these odds, uniform placement is as good as ruled out.
const SURE_ODDS: f64 = 20.0;
/// Even a true hypothesis is assumed to fail this often.
pub const ERROR_RATE: f64 = 0.03;
/// How many of the latest fleets are checked for repeats.
const MAX_FLEETS: usize = 256;

pub struct OpponentModel {
    priors: Vec<Hypothesis<PlacementPrior>>,
    hiding: Vec<Hypothesis<HidingModel>>,
    spacing: Hypothesis<Spacing>,
    /// Of its board.
    history: BoardHistory,
    /// The cells of its fleets, the latest first.
    fleets: VecDeque<CellSet>,
    /// Decayed counts of its fleets, and of those that were repeats.
    recent: f64,
    repeated: f64,
}

struct Hypothesis<T> {
    model: T,
    /// Against uniform placement.
    odds: f64,
}

impl<T> Hypothesis<T> {
    fn new(model: T) -> Self {
        Self { model, odds: INITIAL_ODDS }
    }

    /// `bayes_factor` is a fleet's likelihood under the hypothesis, over that under uniform.
    fn update(&mut self, bayes_factor: f64) {
        self.odds *= ERROR_RATE + (1.0 - ERROR_RATE) * bayes_factor;
    }
}

impl OpponentModel {
    pub fn new(generator: &LayoutGenerator) -> Self {
        let map = generator.map();
        let priors = VARIANCE_SCALES.map(|scale| {
            Hypothesis::new(PlacementPrior::new(map.size, generator.placements(), scale))
        });
        let history = BoardHistory::new(map.size, generator.placements());
        let hiding = HIDING_DEVIATIONS.map(|deviation| {
            HidingModel::new(
                &history,
                priors[HABITS].model.ratios(),
                generator.placements(),
                deviation,
            )
        });
        Self {
            priors: priors.into(),
            hiding: hiding.into_iter().flatten().map(Hypothesis::new).collect(),
            spacing: Hypothesis::new(Spacing::new(generator)),
            history,
            fleets: VecDeque::new(),
            recent: 0.0,
            repeated: 0.0,
        }
    }

    /// Learns from a game: the opponent's fleet, and the `shots` at it.
    pub fn add(&mut self, layout: &Layout, shots: &Observation, generator: &LayoutGenerator) {
        let placements = generator.placements();
        for prior in &mut self.priors {
            let bayes_factor = prior.model.add(layout, placements);
            prior.update(bayes_factor);
        }
        self.history.add(layout, shots, placements);
        for hiding in &mut self.hiding {
            let bayes_factor = hiding.model.add(layout, placements);
            hiding.update(bayes_factor);
            hiding.model.predict(&self.history, self.priors[HABITS].model.ratios(), placements);
        }
        let priors = self.priors.iter_mut().map(|prior| &mut prior.odds);
        clamp_odds(priors.chain(self.hiding.iter_mut().map(|hiding| &mut hiding.odds)).collect());

        let bayes_factor = self.spacing.model.add(layout);
        self.spacing.update(bayes_factor);
        clamp_odds(vec![&mut self.spacing.odds]);

        const DECAY: f64 = 0.9;
        let is_repeat = self.fleets.contains(&layout.cells());
        self.recent = self.recent * DECAY + 1.0;
        self.repeated = self.repeated * DECAY + f64::from(is_repeat);
        self.fleets.push_front(layout.cells());
        self.fleets.truncate(MAX_FLEETS);
    }

    /// The fleets that it may use again, each with the probability that it will.
    pub fn repeats(&self) -> Vec<(CellSet, f64)> {
        let rate = ((self.repeated + 0.05 / self.recent.max(1.0)) / self.recent.max(1.0))
            .min(1.0 - ERROR_RATE);
        let recency = |age: usize| 1.0 / (2 + age) as f64;
        let total: f64 = (0..self.fleets.len()).map(recency).sum();
        let by_age = self.fleets.iter().enumerate();
        by_age.map(|(age, &cells)| (cells, rate * recency(age) / total)).collect()
    }

    /// The likelihood ratios of its ships touching along an edge, and at a corner. `None` if it
    /// does not seem to avoid that.
    pub fn contact_ratios(&self) -> Option<[f64; 2]> {
        let Hypothesis { model, odds } = &self.spacing;
        (*odds > 0.25).then(|| model.ratios().map(|ratio| (1.0 + odds * ratio) / (1.0 + odds)))
    }

    /// By ship class and placement, the likelihood ratio against uniform placement, averaged over
    /// the hypotheses. `None` if the opponent shows no preference.
    pub fn ratios(&self) -> Option<Vec<Vec<f64>>> {
        let total: f64 = self.predictions().map(|(odds, _)| odds).sum();
        let blend = |class: usize, placement: usize| {
            let ratios = self.predictions().map(|(odds, ratios)| odds * ratios[class][placement]);
            (1.0 + ratios.sum::<f64>()) / (1.0 + total)
        };
        let blend_class = |(class, ratios): (usize, &Vec<f64>)| {
            (0..ratios.len()).map(|placement| blend(class, placement)).collect()
        };
        let classes = self.priors[HABITS].model.ratios().iter().enumerate();
        (total > 0.1).then(|| classes.map(blend_class).collect())
    }

    /// Whether its fleets are plainly not uniform.
    pub fn is_sure(&self) -> bool {
        self.predictions().map(|(odds, _)| odds).sum::<f64>() > SURE_ODDS
    }

    /// The odds and the ratios of each hypothesis about single ships.
    fn predictions(&self) -> impl Iterator<Item = (f64, &[Vec<f64>])> {
        let priors = self.priors.iter().map(|prior| (prior.odds, prior.model.ratios()));
        priors.chain(self.hiding.iter().map(|hiding| (hiding.odds, hiding.model.ratios())))
    }
}

/// Keeps the odds within [`ODDS_RANGE`]. Scaling them all first keeps the best one in front.
fn clamp_odds(all: Vec<&mut f64>) {
    let excess = all.iter().map(|odds| odds.min(f64::MAX) / ODDS_RANGE.1).fold(1.0, f64::max);
    for odds in all {
        *odds = (*odds / excess).clamp(ODDS_RANGE.0, ODDS_RANGE.1);
    }
}
