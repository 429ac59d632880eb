//! Where one opponent's ships are thought to be, during a game.
//!
//! A Bayesian mixture of three components: the opponent places uniformly, follows a learned prior,
//! or repeats an earlier fleet. Each is reweighted by how well it predicts the shots' results.

use arena_games::battleship::{CellSet, CellValues, Evidence, Observation, SeatView, Touching};

use super::heat_cache::HeatCache;
use super::opponent_model::{ERROR_RATE, OpponentModel};
use super::spacing::contact;
use crate::battleship::marginals;

/// Ships that touch less than this, against chance, are aimed at as if they never did.
const SELDOM: f64 = 0.2;

pub struct Mixture {
    uniform: Component,
    learned: Option<(LearnedPrior, Component)>,
    /// Earlier fleets that still fit, each with its weight.
    repeats: Vec<(CellSet, f64)>,
    /// Off against an opponent that is far from uniform. Its openings do not recur, so they would
    /// be slow, and the learned ratios make the heat inexact anyway.
    counts_exactly: bool,
    /// How many of the observation's shots the weights include.
    shots_seen: usize,
}

struct Component {
    weight: f64,
    /// Its latest heat map.
    forecast: Option<CellValues>,
}

struct LearnedPrior {
    /// The likelihood ratios of ships touching along an edge, and at a corner.
    contact_ratios: Option<[f64; 2]>,
    /// By ship class and placement, the likelihood ratio against uniform placement.
    ratios: Option<Vec<Vec<f64>>>,
}

/// The mixture's estimate at one move.
pub struct Posterior<'a> {
    pub evidence: Evidence<'a>,
    /// The probability of each placement of the evidence, given that the fleet is not a repeat.
    pub marginals: Vec<Vec<f64>>,
    /// The rule that the ships most likely keep.
    pub touching: Touching,
    /// The probability that the fleet is a repeat, and the part of `heat` that comes from repeats.
    pub repeat: (f64, CellValues),
    /// For each cell, the probability that a ship lies there, over all components.
    pub heat: CellValues,
}

impl Mixture {
    pub fn new(model: &OpponentModel) -> Self {
        let repeats = model.repeats();
        let fresh = 1.0 - repeats.iter().map(|(_, weight)| weight).sum::<f64>();
        let prior = LearnedPrior { contact_ratios: model.contact_ratios(), ratios: model.ratios() };
        let has_learned = prior.contact_ratios.is_some() || prior.ratios.is_some();
        let trust = f64::from(has_learned) * (1.0 - ERROR_RATE);
        Self {
            uniform: Component::new(fresh * (1.0 - trust)),
            learned: has_learned.then(|| (prior, Component::new(fresh * trust))),
            repeats,
            counts_exactly: !model.is_sure(),
            shots_seen: 0,
        }
    }

    pub fn posterior<'a>(
        &mut self,
        cache: &mut HeatCache,
        view: &'a SeatView,
        observation: &Observation,
    ) -> Posterior<'a> {
        self.update_weights(observation);
        let evidence = Evidence::new(&view.map, &view.placements, observation);
        let exact = self.counts_exactly.then(|| cache.marginals(observation, &evidence));
        let mut marginals = match exact.flatten() {
            Some(marginals) => marginals.to_vec(),
            None => marginals::approximate(&evidence),
        };
        let mut heat = marginals::heat(&evidence, &marginals);
        self.uniform.forecast = Some(heat.clone());
        let (mut weight, mut touching) = (self.uniform.weight, view.map.rules.touching);

        if let Some((prior, component)) = &mut self.learned {
            let learned = prior.marginals(view, &evidence, marginals.clone());
            if component.weight > weight
                && prior.contact_ratios.is_some_and(|[edge, _]| edge < SELDOM)
            {
                touching = Touching::No;
            }
            component.forecast = Some(marginals::heat(&evidence, &learned));
            weight += component.weight;
            for (p, q) in marginals.iter_mut().flatten().zip(learned.iter().flatten()) {
                *p += (q - *p) * component.weight / weight;
            }
            heat = marginals::heat(&evidence, &marginals);
        }

        let total = weight + self.repeats.iter().map(|(_, weight)| weight).sum::<f64>();
        let mut repeat = CellValues::zero(evidence.size);
        self.repeats.iter().for_each(|(cells, weight)| repeat.add(cells, weight / total));
        let heat =
            CellValues::from_fn(evidence.size, |cell| heat[cell] * weight / total + repeat[cell]);
        Posterior { evidence, marginals, touching, repeat: (1.0 - weight / total, repeat), heat }
    }

    fn update_weights(&mut self, observation: &Observation) {
        for (cell, result) in observation.shots().iter().skip(self.shots_seen) {
            self.repeats.retain(|(cells, _)| cells.contains(*cell) == result.is_hit());
            let learned = self.learned.as_mut().map(|(_, component)| component);
            for component in learned.into_iter().chain([&mut self.uniform]) {
                // In a salvo, or among several shooters, the forecast is some shots old.
                let hit =
                    component.forecast.as_ref().map_or(0.5, |heat| heat[*cell]).clamp(0.001, 0.999);
                let likelihood = if result.is_hit() { hit } else { 1.0 - hit };
                component.weight = (component.weight * likelihood).max(f64::MIN_POSITIVE);
            }
        }
        self.shots_seen = observation.shots().len();
    }
}

impl Component {
    fn new(weight: f64) -> Self {
        Self { weight, forecast: None }
    }
}

impl LearnedPrior {
    /// The marginals of `evidence` under this prior, from those under the uniform one.
    fn marginals(
        &self,
        view: &SeatView,
        evidence: &Evidence<'_>,
        mut marginals: Vec<Vec<f64>>,
    ) -> Vec<Vec<f64>> {
        let near_hits = evidence.hits.with_all_neighbours();
        for (index, class) in view.placements.classes().iter().enumerate() {
            for &ship in &class.ships {
                for (marginal, placement) in marginals[ship].iter_mut().zip(&evidence.ships[ship]) {
                    if let Some(ratios) = &self.ratios {
                        *marginal *= ratios[index][placement.number];
                    }
                    // A hit that is not on the ship is on another.
                    if let Some(ratios) = self.contact_ratios
                        && placement.cells.intersects(&near_hits)
                        && let Some(kind) =
                            contact(&placement.cells, &(evidence.hits - placement.cells))
                    {
                        *marginal *= ratios[kind];
                    }
                }
            }
        }
        marginals::fit(evidence, marginals)
    }
}
