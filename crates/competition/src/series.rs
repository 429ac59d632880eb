//! Many games between the same bots, as in a match. The sets are counted in their order, whichever
//! ends first, so that the result does not depend on the number of jobs.

mod store;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arena_games::{Game, Seat};
use arena_runner::{Bot, Result, RunConfig, ScheduledGame};

use crate::scheduler::{LogTarget, Scheduler, SeriesLog, Set, SetQueue, SetResult};
use crate::tally::Tally;
use crate::tournament::BATCH;

pub use store::SeriesStore;

/// For each job, how many sets may be begun or waiting while an earlier one is unfinished. This
/// bounds the memory and the files that one slow set can tie up.
const SETS_AHEAD: u64 = 4;

/// Which games are played.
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

pub struct Series<'a> {
    pub game: &'a dyn Game,
    pub bots: &'a [Bot],
    pub config: &'a RunConfig,
    pub plan: SeriesPlan,
    /// Says after each set whether the games so far are enough.
    pub is_enough: &'a dyn Fn(&Tally) -> bool,
}

pub struct SeriesResult {
    /// Every game that was played to its end.
    pub tally: Tally,
    pub elapsed: Duration,
    /// Why it stopped early, if it did.
    pub ending: Result<()>,
}

/// Where the games of a series go.
#[derive(Default)]
pub struct SeriesOutput<'a> {
    pub log: Option<Arc<SeriesLog>>,
    pub store: Option<SeriesStore<'a>>,
}

impl<'a> Series<'a> {
    /// Plays the games that come after those in `tally`. `on_game` gets each as soon as it has ended.
    pub fn run(
        &self,
        mut tally: Tally,
        mut output: SeriesOutput<'_>,
        on_game: &(dyn Fn(&Tally) + Sync),
    ) -> SeriesResult {
        let (started, &Self { game, config, plan, .. }) = (Instant::now(), self);
        let scheduler = Scheduler { game, config, jobs: plan.jobs, on_game };
        let mut ending = Ok(());
        if !self.is_over(&tally) {
            ending = scheduler.run(|queue| self.count_in_order(queue, &mut tally, &mut output));
        }
        if let Some(store) = &mut output.store {
            let stored = store.finish(output.log.as_deref(), &ending);
            ending = ending.and(stored);
        }
        SeriesResult { tally, elapsed: started.elapsed(), ending }
    }

    /// Opens the file for its logs, which has the first `games` already.
    pub fn open_log(&self, path: &Path, games: u64) -> io::Result<Arc<SeriesLog>> {
        let ScheduledGame { seed, first, .. } = self.game_at(games.max(1));
        let seats = Seat::all(self.bots.len()).zip(self.bots.iter().cycle().skip(first));
        let players =
            seats.map(|(seat, bot)| format!("player {seat} {}", bot.name.replace(' ', "_")));
        SeriesLog::open(path, games, &Vec::from_iter(players.chain([format!("seed {seed}")])))
            .map(Arc::new)
    }

    pub fn is_over(&self, tally: &Tally) -> bool {
        tally.games >= self.plan.games || (self.is_enough)(tally)
    }

    fn count_in_order<'set>(
        &'set self,
        queue: &mut SetQueue<'set>,
        tally: &mut Tally,
        SeriesOutput { log, store }: &mut SeriesOutput<'_>,
    ) {
        let SeriesPlan { games, set, jobs, .. } = self.plan;
        let target = log.clone().map_or(LogTarget::Nowhere, LogTarget::Series);
        let mut waiting = BTreeMap::new();
        let (mut counted, mut submitted) = (tally.games / set, tally.games / set);
        loop {
            let limit = games.div_ceil(set).min(counted + SETS_AHEAD * jobs as u64);
            while queue.ending.is_ok() && submitted < limit {
                queue.submit(Set { log: target.clone(), ..self.set(submitted) });
                submitted += 1;
            }
            // After a failure, the sets that were submitted still come back, cut short or empty.
            if queue.pending() == 0 {
                return;
            }
            let result = queue.output_before(Instant::now() + BATCH);
            waiting.extend(result.map(|result| (result.set.games_before / set, result)));
            while let Some(result) = waiting.remove(&counted) {
                if let Some(store) = store.as_mut().filter(|_| queue.ending.is_ok()) {
                    store.add(counted, &result);
                }
                let SetResult { tally: played, ending, .. } = result;
                tally.merge(played);
                queue.stop_on_error(ending);
                queue.stop_on_error(tally.check_greetings(self.bots));
                counted += 1;
                if queue.ending.is_ok() && (self.is_enough)(tally) {
                    return;
                }
                queue.stop_on_error(log.iter().try_for_each(|log| log.go_on_to(counted * set)));
            }
            queue.stop_on_error(
                store.iter_mut().try_for_each(|it| it.commit_if_due(log.as_deref())),
            );
        }
    }

    /// Its game with this serial number, from 1.
    fn game_at(&self, serial: u64) -> ScheduledGame {
        let (set, index) = ((serial - 1) / self.plan.set, (serial - 1) % self.plan.set + 1);
        self.set(set).game(index, self.game.is_paired())
    }

    /// The set with this number, from 0.
    fn set(&self, number: u64) -> Set<'a> {
        let SeriesPlan { seed, games, set, .. } = self.plan;
        Set {
            bots: self.bots.iter().collect(),
            seed,
            games_before: number * set,
            games: set.min(games - number * set),
            rotation: number * set,
            log: LogTarget::Nowhere,
            returns_first_log: false,
            stops_on_failed_greetings: true,
        }
    }
}
