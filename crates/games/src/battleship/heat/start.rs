//! Finds one layout that fits the evidence, for a sampler to start from.
//!
//! Ships move in turn to their cheapest placement. A cell that stays in conflict costs more each
//! round, until some ship gives way. The idea is known as the breakout method.

use super::placement_index::{PlacementId, PlacementIndex};
use crate::battleship::cell_set::CellSet;
use crate::battleship::fleet::ShipId;
use crate::battleship::grid::CellValues;
use crate::battleship::layout::Layout;
use crate::rng::Rng;

/// A placement for each ship, if they are found by evaluating about `steps` placements.
pub fn search(index: &PlacementIndex<'_>, steps: usize, rng: &mut Rng) -> Option<Vec<PlacementId>> {
    let first_try = index.ships().map(|ship| index.of(ship).nth(rng.below(index.of(ship).len())));
    let mut layout: Vec<PlacementId> = first_try.collect::<Option<_>>()?;
    let mut clash_cost = CellValues::from_fn(index.size, |_| 1.0);
    let mut hit_reward = clash_cost.clone();
    for _ in 0..steps.div_ceil(index.entries.len() + layout.len().pow(2)) {
        for ship in index.ships() {
            let (taken, uncovered) = left_by_others(index, &layout, ship);
            let costs = index.of(ship).map(|id| {
                let cells = index.placement(id).cells;
                let cost =
                    clash_cost.sum_on(&(cells & taken)) - hit_reward.sum_on(&(cells & uncovered));
                (cost + rng.fraction(), id)
            });
            layout[ship] = costs.min_by(|a, b| a.0.total_cmp(&b.0))?.1;
        }
        let (mut clashes, mut uncovered) = (CellSet::EMPTY, index.hits);
        for (ship, &id) in layout.iter().enumerate() {
            clashes |= index.placement(id).cells & left_by_others(index, &layout, ship).0;
            uncovered -= index.placement(id).cells;
        }
        if clashes.is_empty() && uncovered.is_empty() {
            return Some(layout);
        }
        clash_cost.add(&clashes, 1.0);
        hit_reward.add(&uncovered, 1.0);
    }
    None
}

/// The zones of all ships but `ship`, and the hits that they leave uncovered.
fn left_by_others(
    index: &PlacementIndex<'_>,
    layout: &[PlacementId],
    ship: ShipId,
) -> (CellSet, CellSet) {
    let others = layout.iter().enumerate().filter(|&(other, _)| other != ship);
    others
        .map(|(_, &id)| index.placement(id))
        .fold((CellSet::EMPTY, index.hits), |(taken, uncovered), placement| {
            (taken | placement.zone, uncovered - placement.cells)
        })
}

/// The placements of `layout`, if the evidence allows each of them.
pub fn from_layout(index: &PlacementIndex<'_>, layout: &Layout) -> Option<Vec<PlacementId>> {
    let ships = index.ships().zip(layout.hulls());
    ships
        .map(|(ship, hull)| index.of(ship).find(|&id| index.placement(id).cells == *hull))
        .collect()
}
