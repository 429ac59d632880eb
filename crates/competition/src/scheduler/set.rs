//! A set: games in a row between the same bots, which start with fresh processes.

use arena_games::{GameNumber, game_seed, games_since_seed};
use arena_runner::{Bot, Result, ScheduledGame};

use super::kept_games::KeptGame;
use super::set_log::LogTarget;
use crate::tally::Tally;

pub struct Set<'a> {
    pub bots: Vec<&'a Bot>,
    /// That of the whole run.
    pub seed: u64,
    /// How many games of the run come before it.
    pub games_before: u64,
    pub games: u64,
    /// The bots move round by one seat every game, and have done so this often before its first.
    pub rotation: u64,
    pub log: LogTarget,
    pub stops_on_failed_greetings: bool,
}

pub struct SetResult<'a> {
    pub set: Set<'a>,
    /// Every game that was played to its end.
    pub tally: Tally,
    /// In order: its first game, each bot's first loss, and each bot's first game with each kind of
    /// fault. A log that is too long loses its notes and heat, or failing that is passed over.
    pub kept: Vec<KeptGame>,
    /// Why it was cut short, if it was.
    pub ending: Result<()>,
}

impl Set<'_> {
    /// Its game `index`, from 1.
    pub(crate) fn game(&self, index: u64, is_paired: bool) -> ScheduledGame {
        let serial = self.games_before + index;
        ScheduledGame {
            seed: game_seed(self.seed, serial - games_since_seed(index, is_paired)),
            number: GameNumber { index, count: self.games },
            serial,
            first: ((self.rotation + index - 1) % self.bots.len() as u64) as usize,
        }
    }
}

impl<'a> SetResult<'a> {
    pub(super) fn new(set: Set<'a>) -> Self {
        Self { tally: Tally::new(set.bots.len()), set, kept: Vec::new(), ending: Ok(()) }
    }
}

/// The size of a set, rounded up so that no pair of games is split between two.
pub fn whole_pairs(set: u64, is_paired: bool) -> u64 {
    set.next_multiple_of(1 + u64::from(is_paired))
}
