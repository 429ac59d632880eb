//! Finds one layout that fits the evidence, for a sampler to start from.
//!
//! Ships move in turn to their cheapest berth. A cell that stays in trouble grows dearer, until
//! some ship gives way. The idea is known as the breakout method.

use super::placement_index::{BerthId, PlacementIndex};
use crate::battleship::{CellSet, CellValues, Layout, ShipId};
use crate::rng::Rng;

/// A berth for each ship, if they are found by pricing about `steps` berths.
pub fn search(
    placement_index: &PlacementIndex<'_>,
    steps: usize,
    rng: &mut Rng,
) -> Option<Vec<BerthId>> {
    let first_try = placement_index
        .ships()
        .map(|ship| placement_index.of(ship).nth(rng.below(placement_index.of(ship).len())));
    let mut layout: Vec<BerthId> = first_try.collect::<Option<_>>()?;
    let mut clash_price = CellValues::from_fn(placement_index.size, |_| 1.0);
    let mut hit_reward = clash_price.clone();
    for _ in 0..steps.div_ceil(placement_index.listings.len() + layout.len().pow(2)) {
        for ship in placement_index.ships() {
            let (taken, bare) = left_by_others(placement_index, &layout, ship);
            let priced = placement_index.of(ship).map(|id| {
                let cells = placement_index.placement(id).cells;
                let price =
                    clash_price.sum_on(&(cells & taken)) - hit_reward.sum_on(&(cells & bare));
                (price + rng.fraction(), id)
            });
            layout[ship] = priced.min_by(|a, b| a.0.total_cmp(&b.0))?.1;
        }
        let (mut clashes, mut bare) = (CellSet::EMPTY, placement_index.hits);
        for (ship, &id) in layout.iter().enumerate() {
            clashes |= placement_index.placement(id).cells
                & left_by_others(placement_index, &layout, ship).0;
            bare -= placement_index.placement(id).cells;
        }
        if clashes.is_empty() && bare.is_empty() {
            return Some(layout);
        }
        clash_price.add(&clashes, 1.0);
        hit_reward.add(&bare, 1.0);
    }
    None
}

/// The zones of all ships but `ship`, and the hits that they leave bare.
fn left_by_others(
    placement_index: &PlacementIndex<'_>,
    layout: &[BerthId],
    ship: ShipId,
) -> (CellSet, CellSet) {
    let others = layout.iter().enumerate().filter(|&(other, _)| other != ship);
    others
        .map(|(_, &id)| placement_index.placement(id))
        .fold((CellSet::EMPTY, placement_index.hits), |(taken, bare), placement| {
            (taken | placement.zone, bare - placement.cells)
        })
}

/// The berths of `layout`, if the evidence allows each of them.
pub fn berths_of(placement_index: &PlacementIndex<'_>, layout: &Layout) -> Option<Vec<BerthId>> {
    let ships = placement_index.ships().zip(layout.hulls());
    ships
        .map(|(ship, hull)| {
            placement_index.of(ship).find(|&id| placement_index.placement(id).cells == *hull)
        })
        .collect()
}
