//! What came of one bot's games.

use std::path::Path;

use arena_competition::{CountedGame, SeriesResult};
use arena_runner::Bot;
use arena_stats::Estimate;

use crate::watch;

pub struct Bench<'a> {
    pub bot: &'a Bot,
    pub result: SeriesResult,
    /// Its shots less the first bot's, on the fleets that both sank.
    pub difference: Option<Estimate>,
    pub logs: Option<&'a Path>,
    /// The games that come before its own in the `logs`.
    pub earlier_games: u64,
}

impl Bench<'_> {
    /// The command that shows one of its games.
    pub fn watch(&self, game: &CountedGame) -> String {
        watch::in_run(game, self.logs, self.earlier_games)
    }
}
