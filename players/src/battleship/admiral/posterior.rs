//! Where one opponent's ships are thought to be, during a game.
//!
//! A Bayesian mixture of three components: the opponent places uniformly, follows a learned prior,
//! or repeats an earlier fleet. Each is reweighted by how well it predicts the shots' results.

use arena_games::battleship::{
    CellSet, CellValues, Evidence, LayoutGenerator, Map, Observation, Placements, Rules, SeatView,
    Touching,
};

use super::heat_cache::HeatCache;
use super::opponent_model::{ERROR_RATE, OpponentModel};
use crate::battleship::marginals;

pub struct Mixture {
    uniform: Component,
    learned: Option<(LearnedPrior, Component)>,
    /// Earlier fleets that still fit, each with its weight.
    repeats: Vec<(CellSet, f64)>,
    /// How many of the observation's shots the weights include.
    shots_seen: usize,
}

struct Component {
    weight: f64,
    /// Its latest heat map.
    forecast: Option<CellValues>,
}

struct LearnedPrior {
    /// The map with the touching rule that the opponent keeps, and the placements on that.
    map: Map,
    placements: Placements,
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
    pub fn new(model: &OpponentModel, generator: &LayoutGenerator) -> Self {
        let repeats = model.repeats();
        let fresh = 1.0 - repeats.iter().map(|(_, weight)| weight).sum::<f64>();
        let (spacing, ratios) = (model.spacing(), model.ratios());
        let has_learned = spacing.is_some() || ratios.is_some();
        let (touching, trust) =
            spacing.unwrap_or((generator.map().rules.touching, f64::from(has_learned)));
        let trust = trust * (1.0 - ERROR_RATE);
        let learned = has_learned.then(|| {
            let rules = Rules { touching, ..generator.map().rules };
            let map = Map { rules, ..Map::clone(generator.map()) };
            let prior = LearnedPrior { placements: Placements::new(&map), map, ratios };
            (prior, Component::new(fresh * trust))
        });
        Self { uniform: Component::new(fresh * (1.0 - trust)), learned, repeats, shots_seen: 0 }
    }

    pub fn posterior<'a>(
        &mut self,
        cache: &mut HeatCache,
        view: &'a SeatView,
        observation: &Observation,
    ) -> Posterior<'a> {
        self.update_weights(observation);
        let evidence = Evidence::new(&view.map, &view.placements, observation);
        let mut marginals = match cache.marginals(view.map.rules.touching, observation, &evidence) {
            Some(marginals) => marginals.to_vec(),
            None => marginals::approximate(&evidence),
        };
        let mut heat = marginals::heat(&evidence, &marginals);
        self.uniform.forecast = Some(heat.clone());
        let (mut weight, mut touching) = (self.uniform.weight, view.map.rules.touching);

        let learned = self.learned.as_ref().and_then(|(prior, _)| {
            prior.marginals(cache, view, observation, &evidence, &marginals)
        });
        match (learned, &mut self.learned) {
            (Some(learned), Some((prior, component))) => {
                if component.weight > weight {
                    touching = prior.map.rules.touching;
                }
                component.forecast = Some(marginals::heat(&evidence, &learned));
                weight += component.weight;
                for (p, q) in marginals.iter_mut().flatten().zip(learned.iter().flatten()) {
                    *p += (q - *p) * component.weight / weight;
                }
                heat = marginals::heat(&evidence, &marginals);
            }
            _ => self.learned = None,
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
    /// The marginals of `evidence` under this prior, or `None` if the shots have ruled it out.
    fn marginals(
        &self,
        cache: &mut HeatCache,
        view: &SeatView,
        observation: &Observation,
        evidence: &Evidence<'_>,
        uniform: &[Vec<f64>],
    ) -> Option<Vec<Vec<f64>>> {
        let mut marginals = uniform.to_vec();
        if self.map != view.map {
            let spaced = Evidence::new(&self.map, &self.placements, observation);
            let if_spaced = cache.marginals(self.map.rules.touching, observation, &spaced)?;
            for (ship, marginals) in marginals.iter_mut().enumerate() {
                let mut by_number = vec![0.0; view.placements.of(ship).len()];
                for (placement, &marginal) in spaced.ships[ship].iter().zip(&if_spaced[ship]) {
                    by_number[placement.number] = marginal;
                }
                *marginals = evidence.ships[ship].iter().map(|p| by_number[p.number]).collect();
            }
        }
        let Some(ratios) = &self.ratios else { return Some(marginals) };
        for (class, ratios) in view.placements.classes().iter().zip(ratios) {
            for &ship in &class.ships {
                for (marginal, placement) in marginals[ship].iter_mut().zip(&evidence.ships[ship]) {
                    *marginal *= ratios[placement.number];
                }
            }
        }
        Some(marginals::fit(evidence, marginals))
    }
}
