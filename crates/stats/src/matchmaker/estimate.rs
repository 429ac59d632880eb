//! A player's strength between two fits, kept up as Glickman's Glicko does: each set moves it by
//! one step, and the opponent's own uncertainty makes the set count for less.

use std::f64::consts::PI;

use crate::elo::ELO_PER_LOGIT;
use crate::quantile::Z_95;
use crate::ratings::{Rating, chance};

/// What a game between equals tells, which is the most that one can.
const MAX_INFORMATION: f64 = 0.25;

/// In logits.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    strength: f64,
    variance: f64,
}

impl Estimate {
    /// What the fit assumes of a player without a game.
    pub const UNKNOWN: Self = Self { strength: 0.0, variance: 1.0 / MAX_INFORMATION };

    pub fn of(Rating { elo, error, .. }: Rating) -> Self {
        Self { strength: elo / ELO_PER_LOGIT, variance: (error / Z_95 / ELO_PER_LOGIT).powi(2) }
    }

    /// After games against `other` in which each got these `points`.
    pub fn after(self, other: Self, points: [f64; 2]) -> Self {
        let (games, weight) = (points[0] + points[1], flattening(other.variance));
        let win = chance(weight * (self.strength - other.strength));
        let information = games * weight * weight * win * (1.0 - win);
        let variance = self.variance / (1.0 + self.variance * information);
        Self { strength: self.strength + variance * weight * (points[0] - games * win), variance }
    }

    /// The least that its error in Elo can be after so many more `games`.
    pub fn error_after(self, games: u64) -> f64 {
        let variance = self.variance / (1.0 + self.variance * games as f64 * MAX_INFORMATION);
        Z_95 * ELO_PER_LOGIT * variance.sqrt()
    }

    /// What one more game against `other` would tell of it, after the `games` between them. However
    /// many they play, it cannot be placed more surely by `other` than `other` is itself.
    pub fn gain(self, other: Self, games: u64) -> f64 {
        let lead = flattening(self.variance + other.variance) * (self.strength - other.strength);
        let information = chance(lead) * chance(-lead);
        information / (1.0 + (games + 1) as f64 * information * other.variance).powi(2)
    }
}

/// A lead that is known only with this `variance` foretells as much as a sure one of this share.
fn flattening(variance: f64) -> f64 {
    (1.0 + 3.0 * variance / (PI * PI)).sqrt().recip()
}
