//! Finds one layout that fits the evidence, for a sampler to start from.
//!
//! Ships move in turn to their cheapest berth. A cell that stays in trouble grows dearer, until
//! some ship gives way. The idea is known as the breakout method.

use super::roster::{BerthId, Roster};
use crate::battleship::{CellSet, CellValues, Layout, ShipId};
use crate::chance::Chance;

/// A berth for each ship, if they are found by pricing about `steps` berths.
pub fn search(roster: &Roster<'_>, steps: usize, chance: &mut Chance) -> Option<Vec<BerthId>> {
    let first_try =
        roster.ships().map(|ship| roster.of(ship).nth(chance.below(roster.of(ship).len())));
    let mut layout: Vec<BerthId> = first_try.collect::<Option<_>>()?;
    let mut clash_price = CellValues::from_fn(roster.size, |_| 1.0);
    let mut hit_reward = clash_price.clone();
    for _ in 0..steps.div_ceil(roster.listings.len() + layout.len().pow(2)) {
        for ship in roster.ships() {
            let (taken, bare) = left_by_others(roster, &layout, ship);
            let priced = roster.of(ship).map(|id| {
                let cells = roster.berth(id).cells;
                let price =
                    clash_price.sum_on(&(cells & taken)) - hit_reward.sum_on(&(cells & bare));
                (price + chance.fraction(), id)
            });
            layout[ship] = priced.min_by(|a, b| a.0.total_cmp(&b.0))?.1;
        }
        let (mut clashes, mut bare) = (CellSet::EMPTY, roster.hits);
        for (ship, &id) in layout.iter().enumerate() {
            clashes |= roster.berth(id).cells & left_by_others(roster, &layout, ship).0;
            bare -= roster.berth(id).cells;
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
fn left_by_others(roster: &Roster<'_>, layout: &[BerthId], ship: ShipId) -> (CellSet, CellSet) {
    let others = layout.iter().enumerate().filter(|&(other, _)| other != ship);
    others
        .map(|(_, &id)| roster.berth(id))
        .fold((CellSet::EMPTY, roster.hits), |(taken, bare), berth| {
            (taken | berth.zone, bare - berth.cells)
        })
}

/// The berths of `layout`, if the evidence allows each of them.
pub fn berths_of(roster: &Roster<'_>, layout: &Layout) -> Option<Vec<BerthId>> {
    let ships = roster.ships().zip(layout.hulls());
    ships.map(|(ship, hull)| roster.of(ship).find(|&id| roster.berth(id).cells == *hull)).collect()
}
