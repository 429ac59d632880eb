//! A cheap set of shots that would find a ship wherever it lies.
//!
//! For a ship of two cells that is a minimum vertex cover, and firing within one is the idea of
//! Broadside (`AdminGodZ/Broadside`). Belief propagation extends it to any shape and to placements
//! of unequal chance: it weighs every set of shots, and says how often each cell is in the set.

use arena_games::battleship::{Cell, CellValues, Size};

use super::summary::HiddenShip;

/// Rounds of propagation. More do not improve the shooting.
const ROUNDS: usize = 12;
/// The message budget of one cover. Only huge ships on huge boards lose rounds to it.
const MAX_MESSAGES: usize = 400_000;
/// Keeps a product over thousands of placements finite.
const MAX_ODDS: f64 = 1e12;

/// How a cover trades shots against the placements that it leaves uncovered.
#[derive(Clone, Copy, Debug)]
pub struct CoverCosts {
    /// Each shot multiplies the weight of a set by this.
    shot: f64,
    /// Each uncovered placement of typical probability divides the weight by 1 plus this.
    gap: f64,
}

impl CoverCosts {
    /// A shot is worth taking for one placement: the whole hunt.
    pub const FULL: Self = Self { shot: 0.1, gap: 30.0 };
    /// A shot is worth taking only for about three placements: the start of the hunt.
    pub const PARTIAL: Self = Self { shot: 0.05, gap: 2.0 };
}

/// A distribution over the sets of shots that search for one ship.
pub struct Cover {
    odds: CellValues,
    gain: CellValues,
}

impl Cover {
    pub fn new(size: Size, ship: &HiddenShip, costs: CoverCosts) -> Self {
        let typical_marginal = ship.typical_marginal();
        let mut cover = Self::blank(size, costs);
        // For each cell of each placement, the factor by which the placement raises the cell's
        // odds.
        let mut messages = vec![1.0; ship.cells.len()];
        let mut unshot = vec![0.0; ship.length];
        for _ in 0..(MAX_MESSAGES / messages.len()).clamp(1, ROUNDS) {
            let mut next = Self::blank(size, costs);
            for ((cells, p), messages) in ship.placements().zip(messages.chunks_mut(ship.length)) {
                let weight = p / typical_marginal;
                let penalty = 1.0 - 1.0 / (1.0 + costs.gap * weight);
                // The chance that a cell would not be shot without this placement's message.
                for ((unshot, &cell), message) in unshot.iter_mut().zip(cells).zip(&*messages) {
                    *unshot = message / (message + cover.odds[cell]);
                }
                let all_unshot: f64 = unshot.iter().product();
                for ((unshot, &cell), message) in unshot.iter().zip(cells).zip(messages) {
                    let others_unshot = (all_unshot / unshot).min(1.0);
                    // Going only half way, as a geometric mean, damps oscillation.
                    *message = (*message / (1.0 - penalty * others_unshot)).sqrt();
                    next.odds[cell] = (next.odds[cell] * *message).min(MAX_ODDS);
                    next.gain[cell] += weight * others_unshot;
                }
            }
            cover = next;
        }
        cover
    }

    fn blank(size: Size, costs: CoverCosts) -> Self {
        Self { odds: CellValues::from_fn(size, |_| costs.shot), gain: CellValues::zero(size) }
    }

    /// The chance that `cell` is one of the shots.
    pub fn includes(&self, cell: Cell) -> f64 {
        self.odds[cell] / (1.0 + self.odds[cell])
    }

    /// How many typical placements a shot at `cell` covers that the other shots do not.
    pub fn gain(&self, cell: Cell) -> f64 {
        self.gain[cell]
    }
}
