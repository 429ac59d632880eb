//! Reduces the bias that the packing search leaves in a layout, within a bounded number of steps.
//!
//! Each step removes two ships and places them again, uniformly among the free placements. That is
//! a Gibbs sampler, whose limit is uniform over the layouts that it can reach.

use crate::battleship::cell_set::CellSet;
use crate::battleship::placements::{Placement, Placements};
use crate::rng::Rng;

const STEPS_PER_SHIP: usize = 30;
const MAX_STEPS: usize = 1_500;
/// Tries to place the two without a clash, before they go back where they were.
const TRIES: usize = 8;

pub fn resample(
    placements: &Placements,
    mut layout: Vec<Placement>,
    rng: &mut Rng,
) -> Vec<Placement> {
    let ships = layout.len();
    for _ in 0..(STEPS_PER_SHIP * ships).min(MAX_STEPS) {
        let moved = [rng.below(ships), rng.below(ships)];
        let staying = layout.iter().enumerate().filter(|(ship, _)| !moved.contains(ship));
        let taken = staying.fold(CellSet::EMPTY, |taken, (_, placement)| taken | placement.zone);
        let [first, second] = moved.map(|ship| -> Vec<&Placement> {
            placements.of(ship).iter().filter(|p| !p.cells.intersects(&taken)).collect()
        });
        let tries = (0..TRIES).filter_map(|_| rng.pick(&first).zip(rng.pick(&second)));
        let mut fitting = tries.filter(|(one, other)| moved[0] == moved[1] || !one.clashes(other));
        if let Some((one, other)) = fitting.next() {
            layout[moved[0]] = **one;
            layout[moved[1]] = **other;
        }
    }
    layout
}
