//! Computes the heat, and caches it for openings, which cost the most and recur.

use std::collections::HashMap;
use std::rc::Rc;

use arena_games::battleship::{Cell, Effort, Evidence, Heat, Observation, ShotResult};

use crate::battleship::marginals;

/// Positions after more shots than this seldom come again.
const OPENING_SHOTS: usize = 16;
/// The most marginals that are cached: 32 MB.
const CAPACITY: usize = 4_000_000;
/// With this many placements, a sample and the approximation get equal weight.
const EQUAL_WEIGHT_AT: f64 = 200.0;

type Marginals = Rc<Vec<Vec<f64>>>;

#[derive(Default)]
pub struct HeatCache {
    known: HashMap<Vec<(Cell, ShotResult)>, Marginals>,
    size: usize,
}

impl HeatCache {
    /// The marginals of `evidence`, which must be that of `observation`. `None` if no layout fits.
    pub fn marginals(
        &mut self,
        observation: &Observation,
        evidence: &Evidence<'_>,
    ) -> Option<Marginals> {
        let is_opening = observation.shots().len() <= OPENING_SHOTS;
        let key = is_opening.then(|| observation.shots().to_vec());
        if let Some(known) = key.as_ref().and_then(|key| self.known.get(key)) {
            return Some(known.clone());
        }
        let marginals = Rc::new(compute(evidence)?);
        if let Some(key) = key
            && self.size < CAPACITY
        {
            self.size += marginals.iter().map(Vec::len).sum::<usize>();
            self.known.insert(key, marginals.clone());
        }
        Some(marginals)
    }
}

fn compute(evidence: &Evidence<'_>) -> Option<Vec<Vec<f64>>> {
    let Heat { mut marginals, layouts, .. } = Heat::new(evidence, Effort::Quick, None)?;
    if layouts.is_none() {
        // A quick sample is noisy and misses placements. The approximation is smooth and has all.
        let placements: usize = marginals.iter().map(Vec::len).sum();
        let trust = EQUAL_WEIGHT_AT / (EQUAL_WEIGHT_AT + placements as f64);
        let rough = marginals::approximate(evidence);
        for (p, rough) in marginals.iter_mut().flatten().zip(rough.iter().flatten()) {
            *p = trust * *p + (1.0 - trust) * rough;
        }
    }
    Some(marginals)
}
