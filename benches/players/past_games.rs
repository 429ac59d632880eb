//! What an opponent remembers of the games of a set.

use arena_games::battleship::{Board, CellSet, CellValues, Layout, Observation, Size};

/// The number of the shot at a cell that was never fired at.
const NEVER: f64 = 70.0;

pub struct Game {
    /// Its own fleet, and the rival's shots at it.
    pub own: Board,
    pub rival: Layout,
    /// Its own shots.
    pub fired: Observation,
    /// The arm that placed its fleet, if it hides by a bandit.
    pub arm: usize,
}

#[derive(Clone, Copy)]
pub enum Memory {
    /// The weight that past games keep after each new one.
    Decay(f64),
    /// So many games count alike, and the earlier ones not at all.
    Latest(usize),
}

impl Memory {
    /// The games that count, each with its weight.
    pub fn weigh(self, games: &[Game]) -> impl Iterator<Item = (&Game, f64)> {
        let (decay, count) = match self {
            Self::Decay(decay) => (decay, games.len()),
            Self::Latest(count) => (1.0, count),
        };
        games.iter().rev().take(count).zip(0..).map(move |(game, age)| (game, decay.powi(age)))
    }

    /// For each cell, the weight of the games in whose `cells` it is.
    pub fn count(self, games: &[Game], size: Size, cells: impl Fn(&Game) -> CellSet) -> CellValues {
        let mut counts = CellValues::zero(size);
        self.weigh(games).for_each(|(game, weight)| counts.add(&cells(game), weight));
        counts
    }

    /// For each cell, the weighted sum of its `values`.
    pub fn sum(
        self,
        games: &[Game],
        size: Size,
        values: impl Fn(&Game) -> CellValues,
    ) -> CellValues {
        let mut sums = CellValues::zero(size);
        for (game, weight) in self.weigh(games) {
            let values = values(game);
            size.cells().for_each(|cell| sums[cell] += weight * values[cell]);
        }
        sums
    }

    /// For each cell, how late the `shots` reached it, in standard deviations.
    pub fn lateness(
        self,
        games: &[Game],
        size: Size,
        shots: impl Fn(&Game) -> &Observation,
    ) -> CellValues {
        standardised(size, self.sum(games, size, |game| shot_numbers(shots(game), size, NEVER)))
    }
}

impl Game {
    /// The shots that the rival needed, with a guess for the ships that it did not sink.
    pub fn shots_needed(&self) -> f64 {
        let taken = self.own.owner_view();
        (taken.shots().len() + 7 * taken.afloat().len()) as f64
    }
}

/// For each cell, the number of the shot at it, or else `never`.
pub fn shot_numbers(shots: &Observation, size: Size, never: f64) -> CellValues {
    let mut numbers = CellValues::from_fn(size, |_| never);
    shots
        .shots()
        .iter()
        .zip(1..)
        .for_each(|((cell, _), number)| numbers[*cell] = f64::from(number));
    numbers
}

/// With a mean of 0 and a standard deviation of 1, or all 0 if they are all the same.
pub fn standardised(size: Size, values: CellValues) -> CellValues {
    let mean = |values: &CellValues| values.sum_on(&CellSet::board(size)) / size.area() as f64;
    let centre = mean(&values);
    let spread = mean(&values.clone().map(|value| (value - centre).powi(2))).sqrt();
    values.map(|value| (value - centre) / spread.max(1e-9))
}
