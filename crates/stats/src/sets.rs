//! How much the games of a set depend on each other.
//!
//! A process that plays many games can carry anything from one to the next, even if that is only a
//! fleet. Sets start afresh, so they are independent where games are not. Every figure therefore
//! takes the larger of two variances: that of independent games, and that seen between the sets.

use std::ops::AddAssign;

use crate::quantile::{Z_95, t_95};

/// Fewer sets say too little of how much sets can differ.
pub const MIN_SETS: u64 = 10;

/// Sums over sets, each with a count of games and a total of their values. They are whole numbers,
/// so that the order of the sets does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SetSums {
    sets: u64,
    games: u64,
    total: u64,
    games_squared: u128,
    games_by_total: u128,
    total_squared: u128,
}

/// What the sets say of an estimate.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    /// The degrees of freedom with which the variance between sets is known. It is infinite where
    /// each set is a single trial, as there is then nothing to learn from them.
    pub freedom: f64,
    /// That variance, against the variance of independent games.
    pub ratio: f64,
}

impl SetSums {
    /// One set. Without a game it is none.
    pub fn of(games: u64, total: u64) -> Self {
        let [n, t] = [games, total].map(u128::from);
        let sets = u64::from(games > 0);
        Self {
            sets,
            games,
            total,
            games_squared: n * n,
            games_by_total: n * t,
            total_squared: t * t,
        }
    }

    /// One set, in which a win is worth 2 half points.
    pub fn of_points(wins: u64, losses: u64, draws: u64) -> Self {
        Self::of(wins + losses + draws, 2 * wins + draws)
    }

    pub fn count(self) -> u64 {
        self.sets
    }

    /// The share of all games that lies in the set of a game drawn at random.
    pub(crate) fn concentration(self) -> f64 {
        self.games_squared as f64 / (self.games as f64).powi(2).max(1.0)
    }

    /// The sum of the squares by which the sets' totals miss what `mean` would give them.
    pub(crate) fn squared_misses(self, mean: f64) -> f64 {
        let [nn, nt, tt] =
            [self.games_squared, self.games_by_total, self.total_squared].map(|sum| sum as f64);
        (tt - 2.0 * mean * nt + mean * mean * nn).max(0.0)
    }

    /// For the mean of all games, which has this `variance` if its `trials` are independent.
    pub(crate) fn spread(self, variance: f64, trials: u64) -> Spread {
        if self.sets >= trials {
            return Spread::NONE;
        }
        let (games, concentration) = (self.games as f64, self.concentration());
        let between =
            self.squared_misses(self.total as f64 / games) / games.powi(2) / (1.0 - concentration);
        Spread::of_sets(self.sets, between, variance)
    }
}

impl AddAssign for SetSums {
    fn add_assign(&mut self, other: Self) {
        self.sets += other.sets;
        self.games += other.games;
        self.total += other.total;
        self.games_squared += other.games_squared;
        self.games_by_total += other.games_by_total;
        self.total_squared += other.total_squared;
    }
}

impl Spread {
    pub(crate) const NONE: Self = Self { freedom: f64::INFINITY, ratio: 0.0 };

    /// For a mean that has one variance `between` so many `sets`, and another if its games are
    /// `independent`.
    pub(crate) fn of_sets(sets: u64, between: f64, independent: f64) -> Self {
        let ratio = Some(between / independent).filter(|ratio| ratio.is_finite()).unwrap_or(0.0);
        Self { freedom: sets.saturating_sub(1) as f64, ratio }
    }

    /// What the variance of independent games is multiplied by. A variance from few sets is itself
    /// unsure, and Student's t allows for that.
    pub fn inflation(self) -> f64 {
        if self.is_unknown() {
            1.0
        } else {
            (self.ratio * (t_95(self.freedom) / Z_95).powi(2)).max(1.0)
        }
    }

    /// No two sets can be compared, so the error is only the least that it can be.
    pub fn is_unknown(self) -> bool {
        self.freedom < 1.0
    }

    pub fn has_too_few_sets(self) -> bool {
        self.freedom < (MIN_SETS - 1) as f64
    }

    /// Whether the sets differ by so much more than chance that smaller ones would tell more.
    pub fn is_dependent(self) -> bool {
        let by_chance = 1.0 + 4.0 * (2.0 / self.freedom).sqrt();
        !self.is_unknown() && self.ratio > by_chance.max(1.5)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variance_between_equal_sets_is_that_of_their_means() {
        let mut sums = SetSums::of(0, 0);
        [20, 40, 60, 80].into_iter().for_each(|total| sums += SetSums::of(10, total));
        // The means 2, 4, 6 and 8 have a variance of 20/3, and their own mean a quarter of that.
        let spread = sums.spread(0.5, 40);
        assert_eq!(format!("{} {:.4}", spread.freedom, spread.ratio), "3 3.3333");
        assert_eq!(format!("{:.1}", spread.inflation()), "8.8");
    }
}
