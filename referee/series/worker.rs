//! One job: plays whole sets, one after another.

use std::io::Write;

use tempfile::SpooledTempFile;

use super::progress::Progress;
use super::{Series, Tally};
use crate::failure::{Failure, Result, catch_panic};
use crate::host::{GameRunner, Observer, RunConfig};

use crate::stats::PairFinder;

/// A set's log moves from memory to a temporary file at this size.
const LOG_IN_MEMORY: usize = 128 * 1024;

pub struct PlayedSet {
    pub set: u64,
    pub tally: Tally,
    /// Whole games only.
    pub log: Option<SpooledTempFile>,
    pub ending: Result<()>,
}

pub struct Worker<'a> {
    series: &'a Series<'a>,
    progress: &'a Progress<'a>,
    is_logged: bool,
    config: &'a RunConfig,
    runner: GameRunner<'a>,
}

impl<'a> Worker<'a> {
    pub fn new(
        series: &'a Series<'a>,
        config: &'a RunConfig,
        progress: &'a Progress<'a>,
        is_logged: bool,
    ) -> Self {
        let runner = GameRunner::new(series.bots, config);
        Self { series, progress, is_logged, config, runner }
    }

    pub fn play(&mut self, set: u64) -> PlayedSet {
        let mut tally = Tally::new(self.series.bots.len());
        let mut log = self.is_logged.then(|| SpooledTempFile::new(LOG_IN_MEMORY));
        let ending = catch_panic(|| self.play_set(set, &mut tally, log.as_mut()));
        if ending.is_err() {
            self.config.cancel.cancel();
        }
        PlayedSet { set, tally, log, ending }
    }

    fn play_set(
        &mut self,
        set: u64,
        tally: &mut Tally,
        mut log: Option<&mut SpooledTempFile>,
    ) -> Result<()> {
        let (mut game_log, mut pairs) =
            (String::new(), PairFinder::new(self.series.plan.is_paired));
        for scheduled in self.series.plan.schedule(set, self.series.bots.len()) {
            self.config.cancel.check()?;
            game_log.clear();
            let writer = self.is_logged.then_some(&mut game_log as &mut dyn Observer);
            let record = self.runner.play(self.series.game, &scheduled, writer)?;
            if let Some(log) = &mut log {
                let written = log.write_all(game_log.as_bytes());
                written.map_err(|error| Failure::writing("a temporary file in $TMPDIR", &error))?;
            }
            let mut played = Tally::of_game(scheduled, &record);
            played.pairs = pairs.after(scheduled.number.index, &record);
            self.progress.add(&played);
            tally.merge(played);
            tally.check_greetings(self.series.bots)?;
        }
        Ok(())
    }
}
