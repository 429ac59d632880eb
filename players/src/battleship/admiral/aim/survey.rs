//! What the posterior says of each cell, and of the ships that have not been found.

use arena_games::battleship::{Cell, CellSet, CellValues, Evidence, Placement, Size};

/// A ship is hunted while it has at least this chance of never having been hit.
const WORTH_HUNTING: f64 = 0.3;
/// Below this chance of never having been hit, a ship is left out of the hunt altogether.
const NEGLIGIBLE: f64 = 0.01;

/// The posterior, split into ships that have been hit and ships that have not.
pub struct Survey {
    /// For each open cell, the chance that a shot there hits.
    pub heat: CellValues,
    /// How many ships to expect that are hit and still afloat.
    pub wounded: f64,
    /// The ships that may never have been hit, shortest first.
    pub hidden: Vec<Hidden>,
}

impl Survey {
    /// Sums `shares` over the berths of `evidence`.
    pub fn new(evidence: &Evidence<'_>, shares: &[Vec<f64>], open: &CellSet) -> Self {
        let mut heat = CellValues::zero(evidence.size);
        let mut wounded = 0.0;
        let mut hidden = Vec::new();
        for (placements, shares) in evidence.ships.iter().zip(shares) {
            let mut ship = Hidden::nowhere(evidence.size);
            for (placement, &share) in placements.iter().zip(shares) {
                if share > 0.0 && placement.cells.intersects(open) {
                    heat.add(&(placement.cells & *open), share);
                    if placement.cells.intersects(&evidence.hits) {
                        wounded += share;
                    } else {
                        ship.add(placement, share);
                    }
                }
            }
            if ship.probability > NEGLIGIBLE {
                hidden.push(ship);
            }
        }
        hidden.sort_by_key(|ship| ship.length);
        Self { heat, wounded, hidden }
    }

    /// The shortest ship that is worth hunting, and the next in length.
    pub fn quarries(&self) -> Option<(&Hidden, Option<&Hidden>)> {
        let mut hunted = self.hidden.iter().filter(|ship| ship.probability > WORTH_HUNTING);
        let quarry = hunted.next()?;
        Some((quarry, hunted.find(|ship| ship.length > quarry.length)))
    }

    /// The chance that a shot at `cell` finds a new ship.
    pub fn discovery(&self, cell: Cell) -> f64 {
        self.hidden.iter().map(|ship| ship.heat[cell]).sum()
    }

    /// The mean relative heat of the hidden ships, in which those that are slow to find count most.
    pub fn straggler_heat(&self, cell: Cell) -> f64 {
        let (sum, weights) = self.hidden.iter().fold((0.0, 0.0), |(sum, weights), ship| {
            let shots_to_find = ship.probability / ship.peak;
            let weight = shots_to_find * shots_to_find;
            (sum + weight * ship.probability * ship.relative_heat(cell), weights + weight)
        });
        if weights > 0.0 { sum / weights } else { 0.0 }
    }
}

/// The berths of one ship that have no hit on them.
pub struct Hidden {
    /// The chance that it lies on one of them.
    pub probability: f64,
    /// How many cells it has.
    pub length: usize,
    /// The cells of every berth, one berth after another.
    pub cells: Vec<Cell>,
    shares: Vec<f64>,
    heat: CellValues,
    /// The highest heat.
    peak: f64,
    /// For each cell, the largest share of a berth on it.
    best_share: CellValues,
}

impl Hidden {
    fn nowhere(size: Size) -> Self {
        Self {
            probability: 0.0,
            length: 0,
            cells: Vec::new(),
            shares: Vec::new(),
            heat: CellValues::zero(size),
            peak: 0.0,
            best_share: CellValues::zero(size),
        }
    }

    fn add(&mut self, placement: &Placement, share: f64) {
        let before = self.cells.len();
        for cell in placement.cells {
            self.cells.push(cell);
            self.heat[cell] += share;
            self.peak = self.peak.max(self.heat[cell]);
            self.best_share[cell] = self.best_share[cell].max(share);
        }
        self.length = self.cells.len() - before;
        self.shares.push(share);
        self.probability += share;
    }

    /// The cells and the share of each berth.
    pub fn placements(&self) -> impl Iterator<Item = (&[Cell], f64)> {
        self.cells.chunks(self.length).zip(self.shares.iter().copied())
    }

    /// The share to expect of the berth on which the ship lies.
    pub fn typical_share(&self) -> f64 {
        self.shares.iter().map(|share| share * share).sum::<f64>() / self.probability
    }

    /// Its heat on `cell`, from 0 to 1 on its likeliest cell.
    pub fn relative_heat(&self, cell: Cell) -> f64 {
        self.heat[cell] / self.peak
    }

    /// The share of its likeliest berth on `cell`, on the scale of the relative heat.
    pub fn best_berth(&self, cell: Cell) -> f64 {
        self.best_share[cell] / self.peak
    }
}
