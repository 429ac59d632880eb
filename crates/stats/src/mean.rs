//! A mean that is gathered game by game, with an error that allows for the sets.

use crate::quantile::t_95;
use crate::sets::Spread;

/// The sum of some values over the sum of their weights, such as hits over shots.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    games: Groups,
    sets: Groups,
}

/// Which game a value is of, and which set that is in. Any numbers will do that tell them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub set: u64,
    pub game: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub mean: f64,
    /// The standard error, widened by the `spread`. One game has none.
    pub error: Option<f64>,
    pub spread: Spread,
    pub games: u64,
}

impl Estimate {
    /// Whether its 95% interval leaves out 0.
    pub fn differs_from_zero(&self) -> bool {
        self.error.is_some_and(|error| self.mean.abs() > t_95(self.games as f64 - 1.0) * error)
    }
}

impl Mean {
    /// The values of a game must come together, and so must the games of a set.
    pub fn add(&mut self, place: Place, value: f64, weight: f64) {
        if weight > 0.0 {
            self.games.add(place.game, value, weight);
            self.sets.add(place.set, value, weight);
        }
    }

    /// `None` without a value.
    pub fn estimate(&self) -> Option<Estimate> {
        let (games, sets) = (self.games.sums(), self.sets.sums());
        let spread = if sets.count >= games.count {
            Spread::NONE
        } else {
            Spread::of_sets(sets.count, sets.variance(), games.variance())
        };
        let error = (games.count > 1).then(|| (games.variance() * spread.inflation()).sqrt());
        (games.count > 0).then(|| Estimate {
            mean: games.mean(),
            error,
            spread,
            games: games.count,
        })
    }
}

/// Values that are added up in groups.
#[derive(Clone, Copy, Debug, Default)]
struct Groups {
    closed: Sums,
    /// The last group's number, its value and its weight.
    open: Option<(u64, f64, f64)>,
}

impl Groups {
    fn add(&mut self, group: u64, value: f64, weight: f64) {
        match &mut self.open {
            Some(open) if open.0 == group => *open = (group, open.1 + value, open.2 + weight),
            _ => *self = Self { closed: self.sums(), open: Some((group, value, weight)) },
        }
    }

    fn sums(&self) -> Sums {
        self.open.map_or(self.closed, |(_, value, weight)| self.closed.with(value, weight))
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    count: u64,
    value: f64,
    weight: f64,
    value_squared: f64,
    value_by_weight: f64,
    weight_squared: f64,
}

impl Sums {
    fn with(self, value: f64, weight: f64) -> Self {
        Self {
            count: self.count + 1,
            value: self.value + value,
            weight: self.weight + weight,
            value_squared: self.value_squared + value * value,
            value_by_weight: self.value_by_weight + value * weight,
            weight_squared: self.weight_squared + weight * weight,
        }
    }

    fn mean(self) -> f64 {
        self.value / self.weight
    }

    /// Of the mean, if the groups are independent. With equal weights it is the usual s²/n.
    fn variance(self) -> f64 {
        let mean = self.mean();
        let misses = self.value_squared - 2.0 * mean * self.value_by_weight
            + mean * mean * self.weight_squared;
        misses.max(0.0) / (self.weight * self.weight - self.weight_squared)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::{SampleStats, SetSums};

    #[test]
    fn it_agrees_with_the_figures_of_a_bench() {
        let sets = [[2, 3, 4], [9, 7, 8], [5, 5, 6], [1, 2, 2]];
        let (mut mean, mut counts, mut sums) =
            (Mean::default(), BTreeMap::new(), SetSums::default());
        for (set, values) in (0..).zip(sets) {
            sums += SetSums::of(3, values.iter().sum::<u32>().into());
            for (game, value) in (3 * set..).zip(values) {
                mean.add(Place { set, game }, value.into(), 1.0);
                *counts.entry(value).or_default() += 1;
            }
        }
        let (estimate, stats) = (mean.estimate().unwrap(), SampleStats::of(&counts, sums).unwrap());
        assert_eq!((estimate.mean, estimate.games), (4.5, 12));
        assert!(estimate.spread.inflation() > 2.0);
        assert!((estimate.error.unwrap() - stats.error.unwrap()).abs() < 1e-9);
    }

    #[test]
    fn the_values_of_one_game_count_as_one_trial() {
        let mut mean = Mean::default();
        for (game, hits, shots) in [(1, 1.0, 2.0), (1, 0.0, 2.0), (2, 3.0, 4.0), (3, 0.0, 0.0)] {
            mean.add(Place { set: game, game }, hits, shots);
        }
        let Estimate { mean, error, games, .. } = mean.estimate().unwrap();
        assert_eq!((mean, error, games), (0.5, Some(0.25), 2));
    }
}
