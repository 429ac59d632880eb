//! Keeps the scheduler supplied with the matchmaker's sets, while the same versions play.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use arena_games::game_seed;
use arena_runner::{Bot, Failure, Result, RunConfig};
use arena_stats::matchmaker::Matchmaker;

use super::state::RunState;
use crate::league::folder::League;
use crate::league::host::{Event, Host};
use crate::league::recorder::Recorder;
use crate::league::results::Scoreboard;
use crate::league::set_record::SetRecord;
use crate::league::version::Version;
use crate::scheduler::{LogTarget, Set, SetQueue, SetResult};
use crate::tournament::{BATCH, Withdrawal, why_unready};

/// For each job, how many sets are under way. With more, they would be chosen on older news.
const SETS_AHEAD: usize = 2;

/// After a fit, this many times its duration passes before the next.
const PLAY_PER_FIT: u32 = 50;

/// How long a new version waits for the sets under way. They are then cut short when a game ends.
const MAX_WAIT_FOR_SETS: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Done,
    NoPair,
    /// Who plays must be worked out again: an entry was added or removed, or has turned out slow.
    NewRoster,
}

pub struct Dispatcher<'a> {
    league: &'a mut League,
    host: &'a Host<'a>,
    config: &'a RunConfig,
    run: &'a mut RunState,
    versions: &'a [Version],
    /// By the id of their version.
    bots: BTreeMap<usize, &'a Bot>,
    matchmaker: Matchmaker,
    recorder: Recorder,
    next_set: u64,
    /// The versions of each set and when it was booked, by its number.
    under_way: BTreeMap<u64, ([usize; 2], Instant)>,
    next_fit: Instant,
    /// Once there is one, no further set is begun.
    ending: Option<Ending>,
    /// Counted by the jobs as they play.
    games_ended: &'a AtomicU64,
    /// The time at which a new version's wait is over, and how many games had ended by then.
    wait: Option<(Instant, u64)>,
}

impl<'a> Dispatcher<'a> {
    pub fn new(
        league: &'a mut League,
        host: &'a Host<'a>,
        config: &'a RunConfig,
        run: &'a mut RunState,
        scoreboard: &'a Scoreboard,
        bots: BTreeMap<usize, &'a Bot>,
        games_ended: &'a AtomicU64,
    ) -> Result<Self> {
        let mut matchmaker = scoreboard.matchmaker(league.definition.set);
        run.left_out.iter().for_each(|&id| matchmaker.leave_out(id));
        Ok(Self {
            recorder: Recorder::new(&league.store, scoreboard, run.is_live)?,
            versions: &scoreboard.versions,
            next_set: scoreboard.next_set,
            under_way: BTreeMap::new(),
            next_fit: Instant::now(),
            ending: None,
            wait: None,
            games_ended,
            matchmaker,
            league,
            host,
            config,
            bots,
            run,
        })
    }

    pub fn ending(&self) -> Ending {
        let has_pair = self.matchmaker.next_pair(false).is_some();
        self.ending.unwrap_or(if has_pair { Ending::Done } else { Ending::NoPair })
    }

    /// Until nothing is left to play or to store.
    pub fn play(&mut self, queue: &mut SetQueue<'a>) {
        loop {
            let batch_end = Instant::now() + BATCH;
            loop {
                let submitted = self.submit_sets(queue);
                queue.stop_on_error(submitted);
                let Some(mut result) = queue.output_before(batch_end) else { break };
                queue.stop_on_error(std::mem::replace(&mut result.ending, Ok(())));
                self.take(result);
            }
            // With nothing under way, only a fresh fit can show that more games are needed.
            let is_idle = queue.pending() == 0;
            let is_over = is_idle && self.matchmaker.is_fitted();
            if is_idle || self.next_fit <= Instant::now() {
                self.fit();
            }
            if is_over {
                self.recorder.note_ratings(&self.matchmaker, true);
            }
            let stored = self.commit().and_then(|()| self.watch());
            queue.stop_on_error(stored);
            if is_over {
                if self.recorder.is_empty() {
                    return;
                }
                thread::sleep(BATCH);
            }
        }
    }

    fn submit_sets(&mut self, queue: &mut SetQueue<'a>) -> Result<()> {
        while queue.ending.is_ok()
            && self.ending.is_none()
            && self.run.games_left > 0
            && queue.pending() < SETS_AHEAD * self.host.jobs
            && let Some(pair) = self.matchmaker.next_pair(self.run.until_settled)
        {
            if self.is_ready(pair[0])? && self.is_ready(pair[1])? {
                queue.submit(self.book(pair));
            }
        }
        Ok(())
    }

    fn book(&mut self, pair: [usize; 2]) -> Set<'a> {
        let (definition, number) = (&self.league.definition, self.next_set);
        let games = definition.set.min(self.run.games_left);
        self.next_set += 1;
        self.run.games_left -= games;
        self.under_way.insert(number, (pair, Instant::now()));
        self.matchmaker.book(pair, games);
        Set {
            bots: pair.map(|id| self.bots[&id]).into(),
            // Replays give away the seeds of their own set, which must tell nothing of any other's.
            seed: game_seed(definition.seed, number),
            games_before: number * definition.set,
            games,
            rotation: number,
            log: LogTarget::Nowhere,
            stops_on_failed_greetings: false,
        }
    }

    /// Starts a version once before its first set. On a machine that lacks its interpreter it would
    /// forfeit every game, and those would count for ever.
    fn is_ready(&mut self, id: usize) -> Result<bool> {
        if !self.run.ready.contains(&id) {
            match why_unready(self.bots[&id], self.host.game, self.config)? {
                Some(reason) => self.leave_out(id, &reason),
                None => _ = self.run.ready.insert(id),
            }
        }
        Ok(self.run.ready.contains(&id))
    }

    pub fn leave_out(&mut self, id: usize, reason: &Withdrawal) {
        self.matchmaker.leave_out(id);
        if self.run.left_out.insert(id) {
            (self.host.on_event)(Event::LeftOut(&self.versions[id], reason));
        }
    }

    fn take(&mut self, result: SetResult<'_>) {
        let number = result.set.games_before / self.league.definition.set;
        let Some((pair, _)) = self.under_way.remove(&number) else { return };
        let (planned, played) = (result.set.games, result.tally.games);
        self.matchmaker.release(pair, planned);
        self.run.games_left += planned - played;
        if played > 0 {
            let set = SetRecord::of(number, pair, result);
            self.matchmaker.add(set.results.as_set(pair, set.pairs), played);
            self.matchmaker.add_thinking(pair, set.results.thinking());
            self.recorder.add(set);
        }
    }

    fn fit(&mut self) {
        if !self.matchmaker.is_fitted() {
            let started = Instant::now();
            self.matchmaker.fit();
            self.next_fit = Instant::now() + PLAY_PER_FIT * started.elapsed();
            self.recorder.note_ratings(&self.matchmaker, false);
        }
    }

    fn commit(&mut self) -> Result<()> {
        if self.host.cancel().is_cancelled() {
            self.recorder.drop_held_sets();
        }
        let games = self.recorder.commit(&mut self.league.store)?;
        (self.host.on_event)(Event::Stored { games, unsettled: self.matchmaker.unsettled() });
        Ok(())
    }

    /// Looks at the clock and at the league. It fails as cancelled if the sets under way must stop.
    fn watch(&mut self) -> Result<()> {
        if self.run.deadline.is_some_and(|deadline| deadline <= Instant::now()) {
            self.ending = Some(Ending::Done);
            return Err(Failure::Cancelled);
        }
        let playing = self.league.store.playing()?;
        let ours = self.versions.iter().filter(|it| it.is_playing()).map(|version| version.id);
        if !ours.eq(playing.iter().copied()) || (self.run.is_live && self.has_slow_newcomer()) {
            self.ending = Some(Ending::NewRoster);
        }
        let has_left = |id| playing.binary_search(id).is_err();
        if self.under_way.values().flat_map(|(pair, _)| pair).any(has_left)
            || self.has_waited_enough()
        {
            return Err(Failure::Cancelled);
        }
        self.host.cancel().check()
    }

    /// The matchmaker learns that a version is slow only when its first set has ended.
    fn has_slow_newcomer(&self) -> bool {
        let is_new = |&id: &usize| !self.matchmaker.has_played(id);
        let mut sets = self.under_way.values();
        sets.any(|(pair, booked)| pair.iter().any(is_new) && booked.elapsed() > MAX_WAIT_FOR_SETS)
    }

    /// It waits for a game to end, or slow games would never do so while entries keep coming.
    fn has_waited_enough(&mut self) -> bool {
        if self.ending != Some(Ending::NewRoster) {
            return false;
        }
        let (now, games) = (Instant::now(), self.games_ended.load(Ordering::Relaxed));
        let (end, games_by_then) = self.wait.get_or_insert((now + MAX_WAIT_FOR_SETS, games));
        if now < *end {
            *games_by_then = games;
        }
        games > *games_by_then
    }
}
