//! Computes the heat of a whole game within a number of steps, or none of it.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::recording::Recording;
use crate::replay_view::on_every_core;

/// What it costs to hold one placement of a ship against the shots, before any counting.
const PLACEMENT_STEPS: u64 = 100;

/// Returns the steps that were spent, which do not depend on how the threads took turns.
pub fn compute_within(recording: &Recording, limit: u64) -> u64 {
    let (map, effort) = (&recording.header.map, recording.bulk_effort());
    let states = Vec::from_iter(recording.all_states());
    // A ship lies two ways from each cell. So a large game is known to be too much without a try.
    let placements = 2 * map.size.area() * map.fleet.ships().len();
    let least = (states.len() * placements) as u64 * PLACEMENT_STEPS;
    if least > limit {
        return 0;
    }
    let (next, spent) = (AtomicUsize::new(0), AtomicU64::new(least));
    on_every_core(|| {
        while spent.load(Relaxed) <= limit
            && let Some(&state) = states.get(next.fetch_add(1, Relaxed))
        {
            recording.compute_heat(state, effort);
            let heat = recording.heat_cache.get(state, effort);
            spent.fetch_add(heat.map_or(0, |heat| heat.steps), Relaxed);
        }
    });
    let spent = spent.into_inner();
    if spent > limit {
        recording.heat_cache.clear();
    }
    spent.min(limit)
}
