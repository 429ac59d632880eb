//! Runs an event: draws each round, hands out the sets that are missing, and stores what returns.

use std::path::Path;
use std::time::{Duration, Instant};

use arena_games::session::Game;

use super::draw;
use super::event::{Event, Set};
use super::job::Job;
use super::ledger::{Ledger, SetResult};
use super::progress::Progress;
use super::store::Store;
use crate::bot::Bot;
use crate::crew::{Crew, note_failure, with_crew};
use crate::failure::Result;
use crate::host::Conduct;
use crate::interrupt;

/// Sets that end within this time of each other are stored at once, as each commit waits for the disk.
const BATCH: Duration = Duration::from_millis(200);

/// For each job, how many sets are ordered at a time, so that none waits during a commit.
const SETS_AHEAD: usize = 8;

type SetCrew = Crew<Set, Result<SetResult>>;

#[derive(Clone, Copy)]
pub struct Director<'a> {
    pub game: &'a dyn Game,
    pub event: &'a Event,
    /// For each entry, unless it was not found.
    pub bots: &'a [Option<Bot>],
    pub conduct: &'a Conduct,
    pub logs: Option<&'a Path>,
    pub jobs: usize,
    pub is_quiet: bool,
}

impl Director<'_> {
    /// Plays what the `store` lacks. However this ends, the `ledger` is the sum of the store.
    pub fn run(&self, store: &mut Store, ledger: &mut Ledger) -> Result<()> {
        let mut progress = Progress::new(self.event, ledger, self.is_quiet);
        let games_played = progress.bar();
        let new_job = || {
            let mut job = Job::new(self, games_played.clone());
            move |set| job.play(set)
        };
        with_crew(self.jobs, new_job, |crew| {
            let mut unplayed_from = 0;
            loop {
                self.play_pairings(unplayed_from, crew, store, ledger, &mut progress)?;
                unplayed_from = ledger.pairings.len();
                let round = draw::next_round(self.event, ledger);
                if round.is_empty() {
                    return Ok(());
                }
                store.add_pairings(unplayed_from, &round)?;
                ledger.pairings.extend(round);
            }
        })?
    }

    /// Completes the pairings from number `from` on.
    fn play_pairings(
        &self,
        from: usize,
        crew: &mut SetCrew,
        store: &mut Store,
        ledger: &mut Ledger,
        progress: &mut Progress<'_>,
    ) -> Result<()> {
        let pairings = ledger.pairings.iter().enumerate().skip(from);
        let open = pairings.filter(|(_, pairing)| !pairing.is_over(self.event));
        let open: Vec<_> = open
            .filter_map(|(number, pairing)| Some((number, [pairing.first, pairing.second?])))
            .collect();
        let mut sets = open.into_iter().flat_map(|(pairing, entries)| {
            self.event.own_sets(pairing).map(move |number| Set { pairing, number, entries })
        });

        let mut ending = Ok(());
        loop {
            let (deadline, mut batch) = (Instant::now() + BATCH, Vec::new());
            loop {
                if ending.is_ok() {
                    note_failure(&mut ending, self.hand_out(&mut sets, crew, store));
                }
                let Some(played) = crew.delivery_before(deadline) else { break };
                note_failure(&mut ending, played.map(|set| batch.push(set)));
            }
            let is_done = crew.undelivered() == 0;
            let stored = store.add_sets(&batch);
            note_failure(
                &mut ending,
                stored.map(|()| batch.into_iter().for_each(|set| ledger.add(set))),
            );
            progress.show(ledger);
            if is_done {
                return ending;
            }
        }
    }

    fn hand_out(
        &self,
        sets: &mut impl Iterator<Item = Set>,
        crew: &mut SetCrew,
        store: &Store,
    ) -> Result<()> {
        while crew.undelivered() < SETS_AHEAD * self.jobs
            && let Some(set) = sets.next()
        {
            interrupt::check()?;
            if !store.has_set(set)? {
                crew.order(set);
            }
        }
        Ok(())
    }
}
