//! Finds the games that share a seed, as each two of Filler's do.

use arena_games::games_since_seed;
use arena_runner::GameRecord;
use arena_stats::Pairs;

/// Takes the games of one set, in order.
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
