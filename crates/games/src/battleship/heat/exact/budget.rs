//! The limit on the work of an exact count.

/// The count would take too long, or too much memory.
#[derive(Debug)]
pub struct OverBudget;

/// Steps that may be spent. It gives up early on a count that is going too slowly to end in time.
pub struct Budget {
    pub limit: u64,
    pub spent: u64,
    /// The part of the search that is done, taking all branches of a node to be equally large.
    pub progress: f64,
}

impl Budget {
    /// The part of the limit that may be spent before there is any progress to go by.
    const INITIAL_ALLOWANCE: f64 = 0.08;
    /// How many times more than the rest an early branch may cost.
    const UNEVENNESS: f64 = 4.0;

    pub fn spend(&mut self, steps: u64) -> Result<(), OverBudget> {
        self.spent += steps;
        let allowed = (Self::INITIAL_ALLOWANCE + Self::UNEVENNESS * self.progress).min(1.0);
        if self.spent as f64 <= allowed * self.limit as f64 { Ok(()) } else { Err(OverBudget) }
    }
}
