//! The heat engine, with a memory for openings: they are the dearest, and they recur.

use std::collections::HashMap;
use std::rc::Rc;

use arena_games::battleship::{Cell, Effort, Evidence, Heat, Observation, ShotResult, Touching};

use crate::battleship::shares;

/// Positions after more shots than this seldom come again.
const OPENING: usize = 16;
/// The most shares that are remembered, which is 32 MB.
const CAPACITY: usize = 4_000_000;
/// A sample spread over this many berths counts for as much as the rough estimate.
const EVEN_TRUST: f64 = 200.0;

type Shares = Rc<Vec<Vec<f64>>>;

#[derive(Default)]
pub struct Oracle {
    known: HashMap<(Touching, Vec<(Cell, ShotResult)>), Shares>,
    size: usize,
}

impl Oracle {
    /// The probability of each berth of `evidence`, which is that of `observation` under `touching`.
    /// `None` if no layout fits.
    pub fn shares(
        &mut self,
        touching: Touching,
        observation: &Observation,
        evidence: &Evidence<'_>,
    ) -> Option<Shares> {
        let is_opening = observation.shots().len() <= OPENING;
        let key = is_opening.then(|| (touching, observation.shots().to_vec()));
        if let Some(known) = key.as_ref().and_then(|key| self.known.get(key)) {
            return Some(known.clone());
        }
        let shares = Rc::new(work_out(evidence)?);
        if let Some(key) = key.filter(|_| self.size < CAPACITY) {
            self.size += shares.iter().map(Vec::len).sum::<usize>();
            self.known.insert(key, shares.clone());
        }
        Some(shares)
    }
}

fn work_out(evidence: &Evidence<'_>) -> Option<Vec<Vec<f64>>> {
    let Heat { mut shares, layouts, .. } = Heat::new(evidence, Effort::Quick, None)?;
    if layouts.is_none() {
        // A quick sample is noisy, and misses berths. The rough estimate is smooth, and has all.
        let placements: usize = shares.iter().map(Vec::len).sum();
        let trust = EVEN_TRUST / (EVEN_TRUST + placements as f64);
        let rough = shares::fitted(evidence, shares::even(evidence));
        for (share, rough) in shares.iter_mut().flatten().zip(rough.iter().flatten()) {
            *share = trust * *share + (1.0 - trust) * rough;
        }
    }
    Some(shares)
}
