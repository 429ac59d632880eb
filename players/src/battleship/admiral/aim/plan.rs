//! A cheap set of shots that would find a ship wherever it lies.
//!
//! For a ship of two cells that is a minimum vertex cover, and firing within one is the idea of
//! Broadside (`AdminGodZ/Broadside`). Belief propagation extends it to any shape and to berths of
//! unequal chance: it weighs every set of shots, and says how often each cell is in the set.

use arena_games::battleship::{Cell, CellValues, Size};

use super::survey::Hidden;

/// Rounds of propagation. More do not improve the shooting.
const ROUNDS: usize = 12;
/// Messages that one plan may send. Only huge ships on huge boards lose rounds to this.
const MOST_MESSAGES: usize = 400_000;
/// Keeps a product over thousands of berths finite.
const HIGHEST_ODDS: f64 = 1e12;

/// How a plan trades shots against the berths that it leaves untouched.
#[derive(Clone, Copy, Debug)]
pub struct CoverTerms {
    /// Each shot multiplies the weight of a set by this.
    shot: f64,
    /// Each untouched berth of typical share divides it by one more than this.
    gap: f64,
}

impl CoverTerms {
    /// A shot is worth taking for one berth: the whole hunt.
    pub const THOROUGH: Self = Self { shot: 0.1, gap: 30.0 };
    /// A shot is worth taking only for about three berths: the start of the hunt.
    pub const HASTY: Self = Self { shot: 0.05, gap: 2.0 };
}

/// The part that each cell has in the hunt for one ship.
pub struct Plan {
    odds: CellValues,
    catch: CellValues,
}

impl Plan {
    /// Plans the hunt for `ship`.
    pub fn new(size: Size, ship: &Hidden, limits: CoverTerms) -> Self {
        let typical_share = ship.typical_share();
        let mut plan = Self::blank(size, limits);
        // For each cell of each berth, the factor by which the berth raises the cell's odds.
        let mut pleas = vec![1.0; ship.cells.len()];
        let mut spared = vec![0.0; ship.length];
        for _ in 0..(MOST_MESSAGES / pleas.len()).clamp(1, ROUNDS) {
            let mut next = Self::blank(size, limits);
            for ((cells, share), pleas) in ship.placements().zip(pleas.chunks_mut(ship.length)) {
                let weight = share / typical_share;
                let urgency = 1.0 - 1.0 / (1.0 + limits.gap * weight);
                // The chance that a cell would not be shot, were it not for this berth.
                for ((spared, &cell), plea) in spared.iter_mut().zip(cells).zip(&*pleas) {
                    *spared = plea / (plea + plan.odds[cell]);
                }
                let all_spared: f64 = spared.iter().product();
                for ((spared, &cell), plea) in spared.iter().zip(cells).zip(pleas) {
                    let others_spared = (all_spared / spared).min(1.0);
                    // Going only half way, as a geometric mean, damps oscillation.
                    *plea = (*plea / (1.0 - urgency * others_spared)).sqrt();
                    next.odds[cell] = (next.odds[cell] * *plea).min(HIGHEST_ODDS);
                    next.catch[cell] += weight * others_spared;
                }
            }
            plan = next;
        }
        plan
    }

    fn blank(size: Size, limits: CoverTerms) -> Self {
        Self { odds: CellValues::from_fn(size, |_| limits.shot), catch: CellValues::zero(size) }
    }

    /// The chance that `cell` is one of the shots.
    pub fn includes(&self, cell: Cell) -> f64 {
        self.odds[cell] / (1.0 + self.odds[cell])
    }

    /// How many typical berths a shot at `cell` touches that the other shots do not.
    pub fn catch(&self, cell: Cell) -> f64 {
        self.catch[cell]
    }
}
