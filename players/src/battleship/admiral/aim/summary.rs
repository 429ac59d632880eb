//! Sums the marginals by cell, and by ship for the ships that have not been found.

use arena_games::battleship::{Cell, CellSet, CellValues, Evidence, Placement, Size};

/// A ship is hunted while it has at least this chance of never having been hit.
const WORTH_HUNTING: f64 = 0.3;
/// Below this chance of never having been hit, a ship is left out of the hunt altogether.
const NEGLIGIBLE: f64 = 0.01;

pub struct Summary {
    /// For each open cell, the chance that a shot there hits.
    pub heat: CellValues,
    /// The expected number of ships that are hit and still afloat.
    pub wounded: f64,
    /// The ships that may never have been hit, shortest first.
    pub hidden: Vec<HiddenShip>,
}

impl Summary {
    pub fn new(evidence: &Evidence<'_>, marginals: &[Vec<f64>], open: &CellSet) -> Self {
        let mut heat = CellValues::zero(evidence.size);
        let mut wounded = 0.0;
        let mut hidden = Vec::new();
        for (placements, marginals) in evidence.ships.iter().zip(marginals) {
            let mut ship = HiddenShip::new(evidence.size);
            for (placement, &marginal) in placements.iter().zip(marginals) {
                if marginal > 0.0 && placement.cells.intersects(open) {
                    heat.add(&(placement.cells & *open), marginal);
                    if placement.cells.intersects(&evidence.hits) {
                        wounded += marginal;
                    } else {
                        ship.add(placement, marginal);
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
    pub fn two_shortest(&self) -> Option<(&HiddenShip, Option<&HiddenShip>)> {
        let mut hunted = self.hidden.iter().filter(|ship| ship.probability > WORTH_HUNTING);
        let shortest = hunted.next()?;
        Some((shortest, hunted.find(|ship| ship.length > shortest.length)))
    }

    /// The chance that a shot at `cell` finds a new ship.
    pub fn hidden_heat(&self, cell: Cell) -> f64 {
        self.hidden.iter().map(|ship| ship.heat[cell]).sum()
    }

    /// The mean relative heat of the hidden ships, in which those that are slow to find count most.
    pub fn slow_ship_heat(&self, cell: Cell) -> f64 {
        let (sum, weights) = self.hidden.iter().fold((0.0, 0.0), |(sum, weights), ship| {
            let shots_to_find = ship.probability / ship.peak;
            let weight = shots_to_find * shots_to_find;
            (sum + weight * ship.probability * ship.relative_heat(cell), weights + weight)
        });
        if weights > 0.0 { sum / weights } else { 0.0 }
    }
}

/// The placements of one ship that have no hit on them.
pub struct HiddenShip {
    /// The chance that it lies on one of them.
    pub probability: f64,
    pub length: usize,
    /// The cells of every placement, one placement after another.
    pub cells: Vec<Cell>,
    marginals: Vec<f64>,
    heat: CellValues,
    /// The highest heat.
    peak: f64,
    /// For each cell, the probability of the likeliest placement on it.
    best_marginal: CellValues,
}

impl HiddenShip {
    fn new(size: Size) -> Self {
        Self {
            probability: 0.0,
            length: 0,
            cells: Vec::new(),
            marginals: Vec::new(),
            heat: CellValues::zero(size),
            peak: 0.0,
            best_marginal: CellValues::zero(size),
        }
    }

    fn add(&mut self, placement: &Placement, marginal: f64) {
        let before = self.cells.len();
        for cell in placement.cells {
            self.cells.push(cell);
            self.heat[cell] += marginal;
            self.peak = self.peak.max(self.heat[cell]);
            self.best_marginal[cell] = self.best_marginal[cell].max(marginal);
        }
        self.length = self.cells.len() - before;
        self.marginals.push(marginal);
        self.probability += marginal;
    }

    /// The cells and the probability of each placement.
    pub fn placements(&self) -> impl Iterator<Item = (&[Cell], f64)> {
        self.cells.chunks(self.length).zip(self.marginals.iter().copied())
    }

    /// The expected marginal of the ship's true placement.
    pub fn typical_marginal(&self) -> f64 {
        self.marginals.iter().map(|marginal| marginal * marginal).sum::<f64>() / self.probability
    }

    /// Its heat on `cell`, from 0 to 1 on its likeliest cell.
    pub fn relative_heat(&self, cell: Cell) -> f64 {
        self.heat[cell] / self.peak
    }

    /// The probability of its likeliest placement on `cell`, on the scale of the relative heat.
    pub fn best_placement(&self, cell: Cell) -> f64 {
        self.best_marginal[cell] / self.peak
    }
}
