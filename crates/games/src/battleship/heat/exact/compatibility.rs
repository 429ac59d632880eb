//! Which placements can be used together, laid out for vector instructions.

use std::ops::Range;

use super::budget::{Budget, OverBudget};
use crate::battleship::fleet::ShipId;
use crate::battleship::heat::placement_index::{PlacementId, PlacementIndex};

/// Placements are handled this many at a time. Their bytes fill a vector register of any processor.
pub const LANES: usize = 16;

/// A number for each of [`LANES`] placements.
pub type Block<T> = [T; LANES];

const MAX_BYTES: usize = 32 << 20;

/// A matrix of placements by unhit placements: 1 if the two do not clash, and else 0.
pub struct Compatibility {
    rows: Vec<Block<u8>>,
    row_blocks: usize,
    /// For each ship, where its unhit placements are in a row. The last block is filled up with 0.
    ship_blocks: Vec<Range<usize>>,
    /// For each unhit placement, where it is in a row.
    lane_of: Vec<usize>,
    /// A row in which everything fits.
    all: Vec<Block<u8>>,
}

impl Compatibility {
    pub fn new(index: &PlacementIndex<'_>, budget: &mut Budget) -> Result<Self, OverBudget> {
        let (mut ship_blocks, mut all) = (Vec::new(), Vec::new());
        let mut lane_of = vec![0; index.entries.len()];
        for ship in index.ships() {
            let first = all.len();
            all.resize(first + index.unhit(ship).len().div_ceil(LANES), [0; LANES]);
            for (id, lane) in index.unhit(ship).zip(first * LANES..) {
                lane_of[id] = lane;
                all.as_flattened_mut()[lane] = 1;
            }
            ship_blocks.push(first..all.len());
        }
        let bytes = index.entries.len() * all.len() * LANES;
        if bytes > MAX_BYTES {
            return Err(OverBudget);
        }
        budget.spend(bytes as u64 / 2)?;

        let mut lanes_on_cell = vec![Vec::new(); index.size.area()];
        for id in index.ships().flat_map(|ship| index.unhit(ship)) {
            for cell in index.placement(id).cells {
                lanes_on_cell[index.size.index(cell)].push(lane_of[id]);
            }
        }
        let mut rows = all.repeat(index.entries.len());
        for (entry, row) in index.entries.iter().zip(rows.chunks_mut(all.len().max(1))) {
            for cell in entry.placement.zone.iter().filter(|&cell| index.size.contains(cell)) {
                for &lane in &lanes_on_cell[index.size.index(cell)] {
                    row.as_flattened_mut()[lane] = 0;
                }
            }
        }
        Ok(Self { rows, row_blocks: all.len(), ship_blocks, lane_of, all })
    }

    /// 1 for each unhit placement of `ship`.
    pub fn all(&self, ship: ShipId) -> &[Block<u8>] {
        &self.all[self.ship_blocks[ship].clone()]
    }

    /// 1 for each unhit placement of `ship` that does not clash with `placement`.
    pub fn compatible(&self, placement: PlacementId, ship: ShipId) -> &[Block<u8>] {
        &self.rows[placement * self.row_blocks..][self.ship_blocks[ship].clone()]
    }

    /// Whether `placement` clashes with the `unhit` one.
    pub fn clash(&self, placement: PlacementId, unhit: PlacementId) -> bool {
        self.rows[placement * self.row_blocks..].as_flattened()[self.lane_of[unhit]] == 0
    }
}

/// Updates every number of `into` with the one at the same place in `from`.
#[inline]
pub fn combine<T: Copy, U: Copy>(
    into: &mut [Block<T>],
    from: &[Block<U>],
    with: impl Fn(T, U) -> T,
) {
    for (into, from) in into.iter_mut().zip(from) {
        // On copies, which the compiler can see do not overlap.
        let (mut block, from) = (*into, *from);
        for lane in 0..LANES {
            block[lane] = with(block[lane], from[lane]);
        }
        *into = block;
    }
}
