//! What a league needs in order to build and play, and what it tells of that.

use arena_entries::Builder;
use arena_games::Game;
use arena_runner::{Bot, CancelToken, Result, RunConfig};

use super::version::{Admission, Version};
use crate::tournament::Withdrawal;

pub struct Host<'a> {
    pub game: &'a dyn Game,
    /// Its token cancels everything.
    pub builder: Builder,
    /// How these bots are to be run.
    pub configure: &'a (dyn Fn(&[Bot]) -> Result<RunConfig> + Sync),
    pub jobs: usize,
    /// Called on any thread.
    pub on_event: &'a (dyn Fn(Event<'_>) + Sync),
}

pub enum Event<'a> {
    Building {
        done: usize,
        of: usize,
    },
    Checking {
        done: usize,
        of: usize,
    },
    /// It is stored by now.
    Admitted(&'a Admission),
    /// It does not start here and now, so it sits this run out instead of forfeiting.
    LeftOut(&'a Version, &'a Withdrawal),
    Played {
        games: u64,
    },
    /// So many more games are on the disk, and so many versions have yet to settle.
    Stored {
        games: u64,
        unsettled: usize,
    },
}

impl Host<'_> {
    pub(super) fn cancel(&self) -> &CancelToken {
        &self.builder.cancel
    }

    pub(super) fn config_for<'b>(&self, bots: impl Iterator<Item = &'b Bot>) -> Result<RunConfig> {
        let config = (self.configure)(&Vec::from_iter(bots.cloned()))?;
        Ok(RunConfig { cancel: self.cancel().child(), ..config })
    }
}
