//! What the ratings are fitted to, and what they foresee.

use crate::pairs::Pairs;
use crate::sets::SetSums;

/// Games between two players. A draw is half a point for each.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub players: [usize; 2],
    pub points: [f64; 2],
    /// Those of the games that shared their luck.
    pub pairs: Pairs,
    /// Of the first player's half points. Without any, nothing is known of how sets vary.
    pub sets: SetSums,
}

impl Meeting {
    /// Adds further games between the same two, in the same order.
    pub fn add(&mut self, other: Self) {
        self.points = [0, 1].map(|side| self.points[side] + other.points[side]);
        self.pairs += other.pairs;
        self.sets += other.sets;
    }
}

/// Of winning, for a player whose strength is `lead` above the other's.
pub fn chance(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}
