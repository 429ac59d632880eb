//! Runs a tournament: pairs each round, schedules the sets that are missing, and stores them.

use std::path::Path;
use std::thread;
use std::time::Instant;

use arena_runner::{Bot, Result};

use super::definition::{SetId, Tournament};
use super::edit_watch::EditWatch;
use super::pairing;
use super::recorder::{BATCH, Recorder};
use super::scoreboard::{Pairing, Scoreboard};
use super::set_record::SetRecord;
use super::store::Store;
use crate::scheduler::{LogTarget, Scheduler, Set, SetQueue};
use crate::tally::Tally;

/// For each job, how many sets are submitted at a time, so that none waits during a commit.
const SETS_AHEAD: usize = 8;

pub struct TournamentRunner<'a> {
    pub scheduler: Scheduler<'a>,
    pub tournament: &'a Tournament,
    /// For each entry, unless it was not found.
    pub bots: &'a [Option<Bot>],
    /// The folder for the sets' logs.
    pub logs: Option<&'a Path>,
    /// Called a few times a second with what has been stored.
    pub on_stored: &'a dyn Fn(&Scoreboard),
}

impl<'a> TournamentRunner<'a> {
    /// Plays what the `store` lacks. However this ends, the `scoreboard` is the sum of the store.
    pub fn run(
        &self,
        store: &mut Store,
        scoreboard: &mut Scoreboard,
        watch: EditWatch,
    ) -> Result<()> {
        let cancel = &self.scheduler.config.cancel;
        let mut recorder = Recorder::new(store, self.tournament, watch, cancel);
        self.scheduler.run(|queue| {
            let mut unplayed_from = 0;
            while queue.ending.is_ok() {
                self.play_pairings(unplayed_from, queue, &mut recorder, scoreboard);
                // A signal may have cost the round a set that had ended.
                queue.stop_on_error(cancel.check());
                if queue.ending.is_err() {
                    return;
                }
                unplayed_from = scoreboard.pairings.len();
                let round = pairing::next_round(self.tournament, scoreboard);
                if round.is_empty() {
                    return;
                }
                let stored = recorder.store.add_pairings(unplayed_from, &round);
                queue.stop_on_error(stored.map(|()| scoreboard.pairings.extend(round)));
            }
        })
    }

    /// Completes the pairings from number `from` on.
    fn play_pairings(
        &self,
        from: usize,
        queue: &mut SetQueue<'a>,
        recorder: &mut Recorder<'_>,
        scoreboard: &mut Scoreboard,
    ) {
        let pairings = scoreboard.pairings.iter().enumerate().skip(from);
        let open = pairings.filter(|(_, pairing)| !pairing.is_over(self.tournament));
        let open: Vec<_> = open
            .filter_map(|(number, pairing)| Some((number, [pairing.first, pairing.second?])))
            .collect();
        let sets = open.into_iter().flat_map(|(pairing, entries)| {
            let numbers = self.tournament.own_sets(pairing);
            numbers.map(move |number| (SetId { pairing, number }, entries))
        });
        let mut sets = sets.peekable();
        while queue.pending() > 0
            || !recorder.is_empty()
            || (queue.ending.is_ok() && sets.peek().is_some())
        {
            let deadline = Instant::now() + BATCH;
            loop {
                while queue.ending.is_ok()
                    && queue.pending() < SETS_AHEAD * self.scheduler.jobs
                    && Instant::now() < deadline
                    && let Some((id, entries)) = sets.next()
                {
                    let started = self.start(id, entries, queue, recorder);
                    queue.stop_on_error(started);
                }
                let Some(result) = queue.output_before(deadline) else { break };
                let id = self.tournament.set_after(result.set.games_before);
                let Pairing { first, second, .. } = scoreboard.pairings[id.pairing];
                let entries = [first, second.unwrap_or(first)];
                let set = SetRecord::of(id, entries, id.number * self.tournament.set, &result);
                queue.stop_on_error(result.ending.map(|()| recorder.add(set, entries)));
            }
            let add = |sets: Vec<_>| sets.into_iter().for_each(|set| scoreboard.add(set));
            queue.stop_on_error(recorder.commit().map(add));
            (self.on_stored)(scoreboard);
            // Only sets that are held are left to wait for.
            if queue.pending() == 0 && !recorder.is_empty() {
                thread::sleep(deadline - Instant::now());
            }
        }
    }

    /// Submits a set unless it is stored already. A walkover needs no play.
    fn start(
        &self,
        id: SetId,
        entries: [usize; 2],
        queue: &mut SetQueue<'a>,
        recorder: &mut Recorder<'_>,
    ) -> Result<()> {
        let Self { scheduler, tournament, bots, logs, .. } = *self;
        scheduler.config.cancel.check()?;
        if recorder.store.has_set(id)? {
            return Ok(());
        }
        let (from, to) = tournament.games_of_set(id.number).into_inner();
        let games = to - from + 1;
        let bots = entries.map(|entry| match tournament.entries[entry].is_withdrawn() {
            true => None,
            false => bots[entry].as_ref(),
        });
        let [Some(first), Some(second)] = bots else {
            (scheduler.on_game)(&Tally { games, ..Tally::new(2) });
            recorder.add(SetRecord::walkover(id, games, bots.map(|bot| bot.is_some())), entries);
            return Ok(());
        };
        let log_file =
            |folder: &Path| LogTarget::File(folder.join(tournament.log_name(id, entries)));
        queue.submit(Set {
            bots: vec![first, second],
            seed: tournament.seed,
            games_before: id.pairing as u64 * tournament.games + from - 1,
            games,
            rotation: pairing::opener(entries) as u64 + from - 1,
            log: logs.map_or(LogTarget::Nowhere, log_file),
            stops_on_failed_greetings: false,
        });
        Ok(())
    }
}
