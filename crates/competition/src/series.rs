//! Many games between the same bots, as in a match. The sets are counted in their order, whichever
//! ends first, so that the result does not depend on the number of jobs.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Seek};
use std::time::{Duration, Instant};

use arena_games::Game;
use arena_runner::{Bot, Failure, Result, RunConfig};

use crate::scheduler::{LogTarget, Scheduler, Set, SetQueue, SetResult};
use crate::tally::Tally;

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

impl<'a> Series<'a> {
    /// Plays the games, and writes them to `logs`. `on_game` gets each as soon as it has ended.
    pub fn run(&self, logs: Option<&File>, on_game: &(dyn Fn(&Tally) + Sync)) -> SeriesResult {
        let (started, mut tally) = (Instant::now(), Tally::new(self.bots.len()));
        let Self { game, config, plan, .. } = *self;
        let scheduler = Scheduler { game, config, jobs: plan.jobs, on_game };
        let ending = scheduler.run(|queue| self.count_in_order(queue, &mut tally, logs));
        SeriesResult { tally, elapsed: started.elapsed(), ending }
    }

    fn count_in_order<'set>(
        &'set self,
        queue: &mut SetQueue<'set>,
        tally: &mut Tally,
        logs: Option<&File>,
    ) {
        let SeriesPlan { games, set, jobs, .. } = self.plan;
        let mut waiting = BTreeMap::new();
        let (mut counted, mut submitted) = (0, 0);
        loop {
            let limit = games.div_ceil(set).min(counted + SETS_AHEAD * jobs as u64);
            while queue.ending.is_ok() && submitted < limit {
                queue.submit(self.set(submitted, logs.is_some()));
                submitted += 1;
            }
            // After a failure, the sets that were submitted still come back, cut short or empty.
            let Some(result) = queue.next_output() else { return };
            waiting.insert(result.set.games_before / set, result);
            while let Some(SetResult { tally: played, log, ending, .. }) = waiting.remove(&counted)
            {
                tally.merge(played);
                queue.stop_on_error(ending);
                queue.stop_on_error(tally.check_greetings(self.bots));
                if let (Some(mut logs), Some(mut log)) = (logs, log) {
                    let copied = log.rewind().and_then(|()| io::copy(&mut log, &mut logs));
                    let failed = |error| Failure::writing("the logs", &error);
                    queue.stop_on_error(copied.map(drop).map_err(failed));
                }
                counted += 1;
                if queue.ending.is_ok() && (self.is_enough)(tally) {
                    return;
                }
            }
        }
    }

    fn set(&self, number: u64, is_logged: bool) -> Set<'a> {
        let SeriesPlan { seed, games, set, .. } = self.plan;
        Set {
            bots: self.bots.iter().collect(),
            seed,
            games_before: number * set,
            games: set.min(games - number * set),
            rotation: number * set,
            log: if is_logged { LogTarget::Result } else { LogTarget::Nowhere },
            returns_first_log: false,
            stops_on_failed_greetings: true,
        }
    }
}
