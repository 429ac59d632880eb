//! Many games: sets of them on plain threads, counted in their order whichever ends first.

pub mod json;
mod progress;
mod report;
mod tally;
mod unready;
mod worker;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Seek};
use std::os::unix::fs::FileTypeExt;
use std::time::{Duration, Instant};

use arena_games::rng::{game_seed, games_since_seed};
use arena_games::session::Game;
use arena_games::setup::GameNumber;

use crate::bot::Bot;
use crate::failure::{Failure, Result};
use crate::host::{RunConfig, ScheduledGame, reserve_files};
use crate::interrupt;
use crate::pool::{Pool, with_pool};
use progress::Progress;
use worker::{PlayedSet, Worker};

pub use report::{describe_faults, milliseconds};
pub use tally::{BotTally, Played, Tally};

/// For each job, how many sets may be begun or waiting while an earlier one is unfinished. This
/// bounds the memory and the files that one slow set can tie up.
const SETS_AHEAD: u64 = 4;

/// Which games are played.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub seed: u64,
    pub games: u64,
    /// The games in a set. The last set may have fewer.
    pub set: u64,
    pub jobs: usize,
    /// Games 1 and 2 share a seed, and so on. `set` is then even.
    pub is_paired: bool,
    /// `games` is only a backstop, as the run is to end by itself.
    pub is_open_ended: bool,
}

impl Plan {
    fn sets(&self) -> u64 {
        self.games.div_ceil(self.set)
    }

    /// The games of one set, counted from 0. The bots move round by one seat every game.
    fn schedule(self, set: u64, bots: usize) -> impl Iterator<Item = ScheduledGame> {
        let before = set * self.set;
        let count = self.set.min(self.games - before);
        (1..=count).map(move |index| ScheduledGame {
            seed: game_seed(self.seed, before + index - games_since_seed(index, self.is_paired)),
            number: GameNumber { index, count },
            serial: before + index,
            first: ((before + index - 1) % bots as u64) as usize,
        })
    }
}

/// The same bots at one game, many times.
pub struct Series<'a> {
    pub game: &'a dyn Game,
    pub bots: &'a [Bot],
    pub config: &'a RunConfig,
    pub plan: Plan,
    /// Words the running score for the progress bar; with none there is no bar.
    pub score: Option<&'a (dyn Fn(&Tally) -> String + Sync)>,
    /// Says after each set whether the games so far are enough.
    pub is_enough: &'a (dyn Fn(&Tally) -> bool + Sync),
}

/// What came of a series.
pub struct Results {
    /// Every game that was played to its end.
    pub tally: Tally,
    pub elapsed: Duration,
    /// Why it stopped early, if it did.
    pub ending: Result<()>,
}

impl Series<'_> {
    /// Plays the games. `create_logs` is called once nothing else can stop them from starting.
    pub fn run(&self, create_logs: impl FnOnce() -> Result<Option<File>>) -> Result<Results> {
        reserve_files(self.bots.len(), self.plan.jobs)?;
        let logs = create_logs()?;
        interrupt::catch(&self.config.cancel)?;
        let config = &RunConfig { cancel: self.config.cancel.child(), ..self.config.clone() };
        let started = Instant::now();
        // Logs that go to a pipe may well be on their way to the same screen.
        let is_watched =
            logs.iter().flat_map(File::metadata).any(|logs| logs.file_type().is_fifo());
        let progress =
            Progress::new(self.plan, self.bots.len(), self.score.filter(|_| !is_watched));
        let is_logged = logs.is_some();
        let new_job = || {
            let mut worker = Worker::new(self, config, &progress, is_logged);
            move |set| worker.play(set)
        };
        let mut counter = Counter { series: self, tally: Tally::new(self.bots.len()), logs };
        let ending =
            with_pool(self.plan.jobs, &config.cancel, new_job, |pool| counter.count_in_order(pool));
        Ok(Results { tally: counter.tally, elapsed: started.elapsed(), ending })
    }
}

/// Hands out the sets, and takes them back in their order.
struct Counter<'a> {
    series: &'a Series<'a>,
    tally: Tally,
    logs: Option<File>,
}

impl Counter<'_> {
    fn count_in_order(&mut self, pool: &mut Pool<u64, PlayedSet>) {
        let plan = self.series.plan;
        let mut waiting = BTreeMap::new();
        let (mut counted, mut ordered) = (0, 0);
        loop {
            let limit = plan.sets().min(counted + SETS_AHEAD * plan.jobs as u64);
            while pool.ending.is_ok() && ordered < limit {
                pool.submit(ordered);
                ordered += 1;
            }
            // After a failure, the sets that were ordered still come back, cut short or empty.
            let Some(played) = pool.next_output() else { return };
            waiting.insert(played.set, played);
            while let Some(played) = waiting.remove(&counted) {
                self.count(played, pool);
                counted += 1;
                if pool.ending.is_ok() && (self.series.is_enough)(&self.tally) {
                    // Later sets are dropped, or the result would depend on the number of jobs.
                    return;
                }
            }
        }
    }

    fn count(&mut self, played: PlayedSet, pool: &mut Pool<u64, PlayedSet>) {
        self.tally.merge(played.tally);
        pool.note(played.ending);
        pool.note(self.tally.check_greetings(self.series.bots));
        if let (Some(logs), Some(mut log)) = (&mut self.logs, played.log) {
            let copied = log.rewind().and_then(|()| io::copy(&mut log, logs));
            let copied = copied.map(drop).map_err(|error| Failure::writing("the logs", &error));
            pool.note(copied);
        }
    }
}
