//! Games that share their luck two by two, as Filler's do.

use std::ops::AddAssign;

use arena_games::rng::games_since_seed;

use crate::host::GameRecord;

/// How many pairs of games gave the first player each number of half points, from 0 to 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u64; 5]);

impl Pairs {
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }
}

impl AddAssign for Pairs {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
    }
}

/// The size of a set, rounded up so that no pair is split between two.
pub fn whole_pairs(set: u64, is_paired: bool) -> u64 {
    set.next_multiple_of(1 + u64::from(is_paired))
}

/// Finds the pairs among the games of one set, which come in order.
pub struct PairFinder {
    is_paired: bool,
    /// The first player's half points in the game before.
    last: Option<usize>,
}

impl PairFinder {
    pub fn new(is_paired: bool) -> Self {
        Self { is_paired, last: None }
    }

    /// The pair that game `number` completes, if any. One that both players forfeited spoils it.
    pub fn after(&mut self, number: u64, record: &GameRecord) -> Pairs {
        let winners = record.players.iter().filter(|player| player.rank == 1).count();
        let this = (2 * usize::from(record.players[0].rank == 1)).checked_div(winners);
        let both = std::mem::replace(&mut self.last, this).zip(this);
        let mut pairs = Pairs::default();
        if let Some((one, other)) = both.filter(|_| games_since_seed(number, self.is_paired) > 0) {
            pairs.0[one + other] = 1;
        }
        pairs
    }
}
