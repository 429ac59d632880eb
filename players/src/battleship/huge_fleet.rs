//! Fires at a fleet that has too many placements to weigh ship by ship in time.
//!
//! Ships of one shape are taken together, and no placement is compared with another.

use arena_games::battleship::{
    CellSet, CellValues, Observation, Placement, Placements, SeatView, ShipId, ShotResult,
};

use super::workload::Workload;

/// The most placements times hits, which is the work of finding the evidence.
const MAX_COMPARISONS: usize = 20_000_000;
/// This is the work of fitting the marginals.
const MAX_SHIP_CELLS: usize = 500_000;
/// This is the work of learning from a fleet.
const MAX_SHAPE_CELLS: usize = 120_000;

/// Each hit on a placement multiplies its weight by this, up to so many hits.
const HIT_WEIGHT: f64 = 4.0;
const MAX_HITS: usize = 32;

pub fn is_huge(placements: &Placements) -> bool {
    let work = Workload::of(placements);
    work.placements * work.hits > MAX_COMPARISONS
        || work.ship_cells > MAX_SHIP_CELLS
        || work.shape_cells > MAX_SHAPE_CELLS
}

/// For each cell, roughly how many of the ships afloat are expected there.
pub fn scores(view: &SeatView, observation: &Observation) -> CellValues {
    let (sunk, sunk_cells) = sunk_ships(&view.placements, observation);
    let (open, hits) = (*observation.open(), observation.hits());
    let free = open | (hits - sunk_cells);
    let fits = |Placement { cells, zone, .. }: &&Placement| {
        cells.is_subset(&free) && cells.intersects(&open) && !(*zone - *cells).intersects(&hits)
    };
    let weight = |cells: CellSet| HIT_WEIGHT.powi((cells & hits).len().min(MAX_HITS) as i32);
    let mut scores = CellValues::zero(view.map.size);
    for class in view.placements.classes() {
        let afloat = class.ships.iter().filter(|ship| !sunk.contains(ship)).count() as f64;
        let fitting = class.placements.iter().filter(fits);
        let weighted: Vec<_> = fitting.map(|p| (&p.cells, weight(p.cells))).collect();
        let total: f64 = weighted.iter().map(|(_, weight)| weight).sum();
        weighted.iter().for_each(|(cells, weight)| scores.add(cells, afloat * weight / total));
    }
    scores
}

/// The ships that are known to be sunk, and the cells that are sure to be theirs.
fn sunk_ships(placements: &Placements, observation: &Observation) -> (Vec<ShipId>, CellSet) {
    let (mut sunk, mut sunk_cells, mut hits) = (Vec::new(), CellSet::EMPTY, CellSet::EMPTY);
    for (cell, result) in observation.shots().iter().filter(|(_, result)| result.is_hit()) {
        hits.insert(*cell);
        if let ShotResult::Sunk(ship, told) = result
            && *ship < placements.ships()
        {
            let free = told.as_deref().copied().unwrap_or(hits - sunk_cells);
            let hulls = placements.of(*ship).iter().map(|p| p.cells);
            let fitting = hulls.filter(|hull| hull.contains(*cell) && hull.is_subset(&free));
            sunk_cells |= fitting.reduce(|shared, hull| shared & hull).unwrap_or_default();
            sunk.push(*ship);
        }
    }
    (sunk, sunk_cells)
}
