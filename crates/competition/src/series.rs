//! Many games between the same bots, as in a match. The sets are counted in their order, whichever
//! ends first, so that the result does not depend on the number of jobs.

mod plan;
mod result;
mod store;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use arena_games::{Game, Seat};
use arena_runner::{Bot, RunConfig, ScheduledGame};

use crate::scheduler::{LogTarget, Scheduler, SeriesLog, Set, SetQueue, SetResult};
use crate::tally::Tally;
use crate::tournament::BATCH;

pub use plan::SeriesPlan;
pub use result::{RunData, SeriesResult};
pub use store::SeriesStore;

/// For each job, how many sets may be begun or waiting while an earlier one is unfinished. This
/// bounds the memory and the files that one slow set can tie up.
const SETS_AHEAD: u64 = 4;

pub struct Series<'a> {
    pub game: &'a dyn Game,
    pub bots: &'a [Bot],
    pub config: &'a RunConfig,
    pub plan: SeriesPlan,
    /// Says after each set whether the games so far are enough.
    pub is_enough: &'a dyn Fn(&Tally) -> bool,
}

/// Where the games of a series go.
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
        let ScheduledGame { seed, first, .. } =
            self.plan.game(games.max(1), self.bots, self.game.is_paired());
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
        queue.stop_on_error(log.iter().try_for_each(|log| log.go_on_to(tally.games)));
        loop {
            let limit = games.div_ceil(set).min(counted + SETS_AHEAD * jobs as u64);
            while queue.ending.is_ok() && submitted < limit {
                queue
                    .submit(Set { log: target.clone(), ..self.plan.nth_set(submitted, self.bots) });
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
}
