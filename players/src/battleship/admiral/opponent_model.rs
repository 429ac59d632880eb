//! Predicts an opponent's next fleet from its revealed ones.
//!
//! Each hypothesis is weighted by how much better than uniform placement it predicted those fleets.
//! Against an opponent that places at random, all of them soon count for nothing.

use std::collections::VecDeque;

use arena_games::battleship::{CellSet, Layout, LayoutGenerator, Touching};
use arena_games::{Purpose, Rng};

use super::placement_prior::PlacementPrior;

/// One prior for each, from slow to quick to learn.
const VARIANCE_SCALES: [f64; 3] = [0.3, 2.0, 12.0];
/// The odds of a hypothesis against uniform placement before any game, and their bounds. They are
/// bounded because an opponent may change its strategy.
const INITIAL_ODDS: f64 = 0.02;
const ODDS_RANGE: (f64, f64) = (1e-3, 1e4);
/// Even a true hypothesis is assumed to fail this often.
pub const ERROR_RATE: f64 = 0.03;
/// How many of the latest fleets are checked for repeats.
const MAX_FLEETS: usize = 256;

pub struct OpponentModel {
    priors: Vec<Hypothesis<PlacementPrior>>,
    spacings: Vec<Hypothesis<Spacing>>,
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

/// Keeping ships further apart than the rules ask.
struct Spacing {
    rule: Touching,
    /// How often a random fleet does so.
    by_chance: f64,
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
        let stricter: &[Touching] = match map.rules.touching {
            Touching::Yes => &[Touching::Corners, Touching::No],
            Touching::Corners => &[Touching::No],
            Touching::No => &[],
        };
        let spacing =
            |&rule| Hypothesis::new(Spacing { rule, by_chance: spaced_by_chance(generator, rule) });
        let spacings = stricter.iter().map(spacing).collect();
        Self {
            priors: priors.into(),
            spacings,
            fleets: VecDeque::new(),
            recent: 0.0,
            repeated: 0.0,
        }
    }

    pub fn add(&mut self, layout: &Layout, generator: &LayoutGenerator) {
        for prior in &mut self.priors {
            let bayes_factor = prior.model.add(layout, generator.placements());
            prior.update(bayes_factor);
        }
        for spacing in &mut self.spacings {
            let Spacing { rule, by_chance } = spacing.model;
            spacing.update(if is_spaced(layout.hulls(), rule) { 1.0 / by_chance } else { 0.0 });
        }
        clamp_odds(&mut self.priors);
        clamp_odds(&mut self.spacings);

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

    /// The stricter rule that it seems to place by, and the probability that it does.
    pub fn spacing(&self) -> Option<(Touching, f64)> {
        let best = self.spacings.iter().max_by(|a, b| a.odds.total_cmp(&b.odds))?;
        (best.odds > 0.25).then(|| (best.model.rule, best.odds / (1.0 + best.odds)))
    }

    /// By ship class and placement, the likelihood ratio against uniform placement, averaged over
    /// the priors. `None` if the opponent shows no preference.
    pub fn ratios(&self) -> Option<Vec<Vec<f64>>> {
        let odds: f64 = self.priors.iter().map(|prior| prior.odds).sum();
        let blend = |class: usize, placement: usize| {
            let ratios =
                self.priors.iter().map(|prior| prior.odds * prior.model.ratios()[class][placement]);
            (1.0 + ratios.sum::<f64>()) / (1.0 + odds)
        };
        let blend_class = |(class, ratios): (usize, &Vec<f64>)| {
            (0..ratios.len()).map(|placement| blend(class, placement)).collect()
        };
        let classes = self.priors.first()?.model.ratios().iter().enumerate();
        (odds > 0.1).then(|| classes.map(blend_class).collect())
    }
}

/// Keeps the odds within [`ODDS_RANGE`]. Scaling them all first keeps the best one in front.
fn clamp_odds<T>(hypotheses: &mut [Hypothesis<T>]) {
    let excess = hypotheses.iter().map(|h| h.odds.min(f64::MAX) / ODDS_RANGE.1).fold(1.0, f64::max);
    for hypothesis in hypotheses {
        hypothesis.odds = (hypothesis.odds / excess).clamp(ODDS_RANGE.0, ODDS_RANGE.1);
    }
}

fn is_spaced(hulls: &[CellSet], rule: Touching) -> bool {
    let mut taken = CellSet::EMPTY;
    hulls.iter().all(|hull| {
        let is_clear = !hull.intersects(&taken);
        taken |= rule.zone(hull);
        is_clear
    })
}

/// The share of legal layouts that also keep `rule`, estimated from ships dropped at random.
fn spaced_by_chance(generator: &LayoutGenerator, rule: Touching) -> f64 {
    let (map, mut rng) = (generator.map(), Rng::new(0, Purpose::Search));
    let (mut legal, mut spaced) = (2.0, 1.0);
    for _ in 0..10_000 / map.fleet.ships().len() {
        let dropped = map.fleet.ids().filter_map(|ship| rng.pick(generator.placements().of(ship)));
        let hulls: Vec<CellSet> = dropped.map(|p| p.cells).collect();
        legal += f64::from(is_spaced(&hulls, map.rules.touching));
        spaced += f64::from(is_spaced(&hulls, rule));
    }
    spaced / legal
}
