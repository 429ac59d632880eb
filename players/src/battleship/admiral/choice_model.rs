//! Learns the weights by which an opponent chooses among options: a Bayesian logit model.
//!
//! An option is taken in proportion to e^score. The belief about the weights is kept as a normal
//! distribution, so features that overlap share their credit, and no game has to be kept.

use arena_stats::Factored;

use super::vectors::{add_scaled, dot};

/// The most Newton steps after one game.
const MAX_STEPS: usize = 4;
/// A step that gains less log likelihood than this is the last.
const SMALL_GAIN: f64 = 0.05;
/// An option with a lower probability is left out of the sums, which saves most of the work.
const NEGLIGIBLE: f64 = 1e-5;

/// What is believed of a weight before any game.
#[derive(Clone, Copy)]
pub struct Belief {
    pub mean: f64,
    pub deviation: f64,
}

/// What the opponent chose among some options.
pub struct Choice {
    /// Of each option, under the present weights.
    pub scores: Vec<f64>,
    /// For each option in turn, how its score changes with each weight.
    pub slopes: Vec<f64>,
    /// Several are taken as independent choices.
    pub chosen: Vec<usize>,
}

pub struct ChoiceModel {
    priors: Vec<Belief>,
    weights: Vec<f64>,
    /// The lower triangle of the inverse of the weights' covariance, less that of the priors.
    information: Vec<Vec<f64>>,
    /// The weight that past games keep after each new one.
    decay: f64,
}

impl ChoiceModel {
    pub fn new(priors: Vec<Belief>, decay: f64) -> Self {
        let weights = priors.iter().map(|prior| prior.mean).collect();
        let information = (1..=priors.len()).map(|length| vec![0.0; length]).collect();
        Self { priors, weights, information, decay }
    }

    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// Moves to the likeliest weights, given the `choices` of one more game.
    pub fn learn(&mut self, choices: &[Choice]) {
        self.information.iter_mut().flatten().for_each(|entry| *entry *= self.decay);
        let mut change = vec![0.0; self.weights.len()];
        let mut fit = self.log_posterior(choices, &change);
        for _ in 0..MAX_STEPS {
            let (mut slope, mut curvature) = (self.prior_slope(&change), self.information.clone());
            choices.iter().for_each(|choice| choice.add_to(&change, &mut slope, &mut curvature));
            for (index, prior) in self.priors.iter().enumerate() {
                curvature[index][index] += prior.precision();
            }
            let step = Factored::new(curvature).solve(&slope);
            // A whole step can overshoot far when the model was sure and wrong.
            let better = [1.0, 0.4, 0.1, 0.02].into_iter().find_map(|part| {
                let tried: Vec<f64> = change.iter().zip(&step).map(|(c, s)| c + part * s).collect();
                let gain = self.log_posterior(choices, &tried) - fit;
                (gain > 0.0).then_some((tried, gain))
            });
            let Some((tried, gain)) = better else { break };
            (change, fit) = (tried, fit + gain);
            if gain < SMALL_GAIN {
                break;
            }
        }
        let mut slope = vec![0.0; change.len()];
        choices.iter().for_each(|choice| choice.add_to(&change, &mut slope, &mut self.information));
        add_scaled(&mut self.weights, &change, 1.0);
    }

    /// The slope of the log density of the belief from before this game, after a `change`.
    fn prior_slope(&self, change: &[f64]) -> Vec<f64> {
        let of_priors = self.priors.iter().zip(&self.weights).zip(change);
        // As the past games fade, the priors pull the weights back.
        let mut slope: Vec<f64> = of_priors
            .map(|((prior, weight), change)| {
                -prior.precision() * (change + (1.0 - self.decay) * (weight - prior.mean))
            })
            .collect();
        for (index, row) in self.information.iter().enumerate() {
            slope[index] -= dot(row, change);
            add_scaled(&mut slope[..index], row, -change[index]);
        }
        slope
    }

    /// Up to a constant.
    fn log_posterior(&self, choices: &[Choice], change: &[f64]) -> f64 {
        // The slope of a quadratic half way along is its mean slope.
        let half: Vec<f64> = change.iter().map(|change| change / 2.0).collect();
        let likelihoods = choices.iter().map(|choice| choice.log_likelihood(change));
        dot(&self.prior_slope(&half), change) + likelihoods.sum::<f64>()
    }
}

impl Belief {
    fn precision(&self) -> f64 {
        1.0 / (self.deviation * self.deviation)
    }
}

impl Choice {
    fn probabilities(&self, change: &[f64]) -> Vec<f64> {
        let options = self.scores.iter().zip(self.slopes.chunks(change.len()));
        softmax(options.map(|(score, slopes)| score + dot(slopes, change)).collect())
    }

    fn log_likelihood(&self, change: &[f64]) -> f64 {
        let probabilities = self.probabilities(change);
        self.chosen.iter().map(|&option| libm::log(probabilities[option])).sum()
    }

    /// Adds the slope of its log likelihood after a `change`, and the curvature, negated.
    fn add_to(&self, change: &[f64], slope: &mut [f64], curvature: &mut [Vec<f64>]) {
        let (count, probabilities) = (change.len(), self.probabilities(change));
        let options = self.slopes.chunks(count).zip(&probabilities);
        let mut mean = vec![0.0; count];
        options.clone().for_each(|(slopes, &p)| add_scaled(&mut mean, slopes, p));
        for option in &self.chosen {
            add_scaled(slope, &self.slopes[option * count..], 1.0);
            add_scaled(slope, &mean, -1.0);
        }
        let mut centred = vec![0.0; count];
        for (slopes, &p) in options.filter(|(_, p)| **p > NEGLIGIBLE) {
            centred.copy_from_slice(slopes);
            add_scaled(&mut centred, &mean, -1.0);
            for (row, value) in curvature.iter_mut().zip(&centred) {
                add_scaled(row, &centred, p * value * self.chosen.len() as f64);
            }
        }
    }
}

/// Probabilities in proportion to e^score. None is 0.
pub fn softmax(mut scores: Vec<f64>) -> Vec<f64> {
    let top = scores.iter().copied().fold(f64::MIN, f64::max);
    // The system's own `exp` could round otherwise, and so change a seeded game.
    scores.iter_mut().for_each(|score| *score = libm::exp((*score - top).max(-600.0)));
    let total: f64 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    scores
}
