//! Which games a series has.

use arena_runner::{Bot, ScheduledGame};

use crate::scheduler::{LogTarget, Set};

#[derive(Clone, Copy, Debug)]
pub struct SeriesPlan {
    pub seed: u64,
    pub games: u64,
    /// The games in a set. The last set may have fewer.
    pub set: u64,
    pub jobs: usize,
    /// `games` is only an upper limit, as the series is to end by itself.
    pub is_open_ended: bool,
}

impl SeriesPlan {
    /// The set with this number, from 0.
    pub(super) fn nth_set(self, number: u64, bots: &[Bot]) -> Set<'_> {
        let Self { seed, games, set, .. } = self;
        Set {
            bots: bots.iter().collect(),
            seed,
            games_before: number * set,
            games: set.min(games - number * set),
            rotation: number * set,
            log: LogTarget::Nowhere,
            stops_on_failed_greetings: true,
        }
    }

    /// The game with this serial number, from 1.
    pub(super) fn game(self, serial: u64, bots: &[Bot], is_paired: bool) -> ScheduledGame {
        let (set, index) = ((serial - 1) / self.set, (serial - 1) % self.set + 1);
        self.nth_set(set, bots).game(index, is_paired)
    }
}
