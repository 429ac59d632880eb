//! Plays sets side by side, for matches and tournaments alike: a [`Set`] goes in, and its
//! [`SetResult`] comes out.

mod kept_games;
mod series_log;
mod set;
mod set_log;

use arena_games::Game;
use arena_runner::{GameRunner, Result, RunConfig, catch_panic};

use crate::pool::{Pool, with_pool};
use crate::tally::{PairFinder, Tally};
use set_log::SetLog;

pub use kept_games::KeptGame;
pub use series_log::SeriesLog;
pub use set::{Set, SetResult, whole_pairs};
pub use set_log::LogTarget;

pub type SetQueue<'a> = Pool<Set<'a>, SetResult<'a>>;

#[derive(Clone, Copy)]
pub struct Scheduler<'a> {
    pub game: &'a dyn Game,
    pub config: &'a RunConfig,
    /// How many sets are played at once.
    pub jobs: usize,
    /// Called with what each game adds as it ends, and each set, on the thread that played it.
    pub on_game: &'a (dyn Fn(&Tally) + Sync),
}

impl<'a> Scheduler<'a> {
    /// Plays the sets that `lead` submits. When one fails, or `lead` returns, the others are cut
    /// short. Other users of the config's token are not affected.
    pub fn run(&self, lead: impl FnOnce(&mut SetQueue<'a>)) -> Result<()> {
        let config = &RunConfig { cancel: self.config.cancel.child(), ..self.config.clone() };
        let new_job = |index| {
            config.share_cores(index, self.jobs);
            let mut runner = GameRunner::new([], config);
            move |set: Set<'a>| {
                let mut result = SetResult::new(set);
                result.ending = catch_panic(|| self.play(&mut runner, config, &mut result));
                if result.ending.is_err() {
                    config.cancel.cancel();
                }
                let end = result.tally.end_of_set();
                (self.on_game)(&end);
                result.tally.merge(end);
                result
            }
        };
        with_pool(self.jobs, &config.cancel, new_job, lead)
    }

    fn play<'job>(
        &self,
        runner: &mut GameRunner<'job>,
        config: &RunConfig,
        SetResult { set, tally, kept, .. }: &mut SetResult<'a>,
    ) -> Result<()>
    where
        'a: 'job,
    {
        config.cancel.check()?;
        runner.set_bots(set.bots.iter().copied());
        let mut set_log = SetLog::create(&set.log, set.games_before)?;
        let is_paired = self.game.is_paired();
        let (mut game_log, mut pairs) = (String::new(), PairFinder::new(is_paired));
        for scheduled in (1..=set.games).map(|index| set.game(index, is_paired)) {
            config.cancel.check()?;
            game_log.clear();
            let record = runner.play(self.game, &scheduled, Some(&mut game_log))?;
            let log = kept_games::within_limit(&game_log);
            if let Some(log) = &log {
                kept_games::keep_if_new(kept, scheduled.number.index, &record, log);
            }
            let mut played = Tally::of_game(scheduled.serial, log, &record, &set.bots);
            played.pairs = pairs.after(scheduled.number.index, &record);
            (self.on_game)(&played);
            tally.merge(played);
            set_log.iter_mut().try_for_each(|log| log.write(&game_log))?;
            if set.stops_on_failed_greetings {
                tally.check_greetings(set.bots.iter().copied())?;
            }
        }
        set_log.map_or(Ok(()), SetLog::finish)
    }
}
