//! Tries one bot in a few games, for `referee check` and before a league takes it.

use arena_games::{Game, GameNumber, Seat, game_seed};
use arena_runner::{Bot, GameRunner, PlayerResult, Result, RunConfig, ScheduledGame};

/// It plays every game, and is slow to win, so the bot gets to see most of one.
pub const OPPONENT: &str = "random";

/// Games in a row, in one process if the bot wishes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trial {
    pub seats: usize,
    /// Where the bot sits.
    pub seat: Seat,
    pub games: u64,
}

/// One of a trial's games, as it went for the bot.
pub struct TrialGame {
    pub scheduled: ScheduledGame,
    pub player: PlayerResult,
    pub log: String,
}

impl Trial {
    pub const AS_P1: Self = Self { seats: 2, seat: Seat::P1, games: 1 };
    pub const AS_P2: Self = Self { seat: Seat::P2, ..Self::AS_P1 };
    pub const IN_ONE_PROCESS: Self = Self { games: 3, ..Self::AS_P1 };

    /// Plays the first of the `bots` against the others, after so many `earlier_games` of this
    /// `seed`. It ends early at a fault, and with a bot that does not keep its process.
    pub fn play(
        self,
        game: &dyn Game,
        bots: &[Bot],
        config: &RunConfig,
        seed: u64,
        earlier_games: u64,
    ) -> Result<Vec<TrialGame>> {
        let mut runner = GameRunner::new(&bots[..self.seats], config);
        let mut played = Vec::new();
        for index in 1..=self.games {
            let serial = earlier_games + index;
            let scheduled = ScheduledGame {
                seed: game_seed(seed, serial),
                number: GameNumber { index, count: self.games },
                serial,
                first: (self.seats - self.seat.index()) % self.seats,
            };
            let mut log = String::new();
            let player = runner.play(game, &scheduled, Some(&mut log))?.players.swap_remove(0);
            let is_last = player.faults.total() > 0 || player.exit.is_some();
            played.push(TrialGame { scheduled, player, log });
            if is_last {
                break;
            }
        }
        Ok(played)
    }
}
