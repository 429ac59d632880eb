//! Runs an event: draws each round, hands out the sets that are missing, and stores what returns.

use std::path::Path;
use std::time::{Duration, Instant};

use arena_games::session::Game;

use super::event::{Set, Tournament};
use super::job::Job;
use super::pairing;
use super::progress::Progress;
use super::scoreboard::{Scoreboard, SetResult};
use super::store::Store;
use crate::bot::Bot;
use crate::failure::{Result, catch_panic};
use crate::host::RunConfig;

use crate::pool::{Pool, with_pool};

/// Sets that end within this time of each other are stored at once, as each commit waits for the disk.
const BATCH: Duration = Duration::from_millis(200);

/// For each job, how many sets are ordered at a time, so that none waits during a commit.
const SETS_AHEAD: usize = 8;

type SetCrew = Pool<Set, Result<SetResult>>;

#[derive(Clone, Copy)]
pub struct Director<'a> {
    pub game: &'a dyn Game,
    pub event: &'a Tournament,
    /// For each entry, unless it was not found.
    pub bots: &'a [Option<Bot>],
    pub config: &'a RunConfig,
    pub logs: Option<&'a Path>,
    pub jobs: usize,
    pub is_quiet: bool,
}

impl Director<'_> {
    /// Plays what the `store` lacks. However this ends, the `scoreboard` is the sum of the store.
    pub fn run(&self, store: &mut Store, scoreboard: &mut Scoreboard) -> Result<()> {
        let mut progress = Progress::new(self.event, scoreboard, self.is_quiet);
        let games_played = progress.bar();
        let config = &RunConfig { cancel: self.config.cancel.child(), ..self.config.clone() };
        let director = &Director { config, ..*self };
        let new_job = || {
            let mut job = Job::new(director, games_played.clone());
            move |set| catch_panic(|| job.play(set))
        };
        with_pool(self.jobs, &config.cancel, new_job, |pool| {
            let mut unplayed_from = 0;
            while pool.ending.is_ok() {
                self.play_pairings(unplayed_from, pool, store, scoreboard, &mut progress);
                unplayed_from = scoreboard.pairings.len();
                let round = pairing::next_round(self.event, scoreboard);
                if round.is_empty() || pool.ending.is_err() {
                    return;
                }
                pool.note(
                    store
                        .add_pairings(unplayed_from, &round)
                        .map(|()| scoreboard.pairings.extend(round)),
                );
            }
        })
    }

    /// Completes the pairings from number `from` on.
    fn play_pairings(
        &self,
        from: usize,
        pool: &mut SetCrew,
        store: &mut Store,
        scoreboard: &mut Scoreboard,
        progress: &mut Progress<'_>,
    ) {
        let pairings = scoreboard.pairings.iter().enumerate().skip(from);
        let open = pairings.filter(|(_, pairing)| !pairing.is_over(self.event));
        let open: Vec<_> = open
            .filter_map(|(number, pairing)| Some((number, [pairing.first, pairing.second?])))
            .collect();
        let mut sets = open.into_iter().flat_map(|(pairing, entries)| {
            self.event.own_sets(pairing).map(move |number| Set { pairing, number, entries })
        });

        loop {
            let (deadline, mut batch) = (Instant::now() + BATCH, Vec::new());
            loop {
                if pool.ending.is_ok() {
                    let handed = self.hand_out(&mut sets, pool, store);
                    pool.note(handed);
                }
                let Some(played) = pool.output_before(deadline) else { break };
                pool.note(played.map(|set| batch.push(set)));
            }
            let is_done = pool.pending() == 0;
            let stored = store.add_sets(&batch);
            pool.note(stored.map(|()| batch.into_iter().for_each(|set| scoreboard.add(set))));
            progress.show(scoreboard);
            if is_done {
                return;
            }
        }
    }

    fn hand_out(
        &self,
        sets: &mut impl Iterator<Item = Set>,
        pool: &mut SetCrew,
        store: &Store,
    ) -> Result<()> {
        while pool.pending() < SETS_AHEAD * self.jobs
            && let Some(set) = sets.next()
        {
            self.config.cancel.check()?;
            if !store.has_set(set)? {
                pool.submit(set);
            }
        }
        Ok(())
    }
}
