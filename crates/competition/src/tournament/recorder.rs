//! Stands between the sets that end and the store. What is stored is final, so a set gets there
//! only once nothing speaks against it.

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use arena_runner::{CancelToken, Result};

use super::definition::Tournament;
use super::edit_watch::EditWatch;
use super::set_record::SetRecord;
use super::store::Store;

/// Sets that end within this time are stored together, as each commit waits for the disk.
pub const BATCH: Duration = Duration::from_millis(200);

/// How long a set waits if a bot in it has exited or spoken out of turn. A bot that catches the
/// signal of a shutdown does just that, and the referee's own signal may come a moment later.
pub const HOLD: Duration = Duration::from_secs(1);

pub struct Recorder<'a> {
    pub store: &'a mut Store,
    tournament: &'a Tournament,
    watch: EditWatch,
    cancel: &'a CancelToken,
    waiting: VecDeque<Waiting>,
    /// A set was dropped, and a match must have none stored after it.
    is_closed: bool,
}

struct Waiting {
    set: SetRecord,
    entries: [usize; 2],
    held_until: Option<Instant>,
}

impl<'a> Recorder<'a> {
    pub fn new(
        store: &'a mut Store,
        tournament: &'a Tournament,
        watch: EditWatch,
        cancel: &'a CancelToken,
    ) -> Self {
        Self { store, tournament, watch, cancel, waiting: VecDeque::new(), is_closed: false }
    }

    /// Takes a set that these `entries` have played.
    pub fn add(&mut self, set: SetRecord, entries: [usize; 2]) {
        if !self.is_closed {
            let held_until = set.may_be_interrupted().then(|| Instant::now() + HOLD);
            self.waiting.push_back(Waiting { set, entries, held_until });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Drops the first set that was to be held and all after it, so that they are played again.
    pub fn drop_held_sets(&mut self) {
        if let Some(first) = self.waiting.iter().position(|set| set.held_until.is_some()) {
            self.waiting.truncate(first);
            self.is_closed = true;
        }
    }

    /// Stores the sets up to the first that is still held, and returns them.
    pub fn commit(&mut self) -> Result<Vec<SetRecord>> {
        let now = Instant::now();
        if self.cancel.is_cancelled() {
            self.drop_held_sets();
        }
        let free = self.waiting.iter().take_while(|set| set.held_until <= Some(now)).count();
        let (sets, entries): (Vec<_>, Vec<_>) =
            self.waiting.drain(..free).map(|it| (it.set, it.entries)).unzip();
        let checked =
            BTreeSet::from_iter(entries.into_flattened()).into_iter().try_for_each(|number| {
                match &self.tournament.entries[number] {
                    entry if entry.is_withdrawn() => Ok(()),
                    entry => self.watch.check(number, &entry.name, &entry.fingerprint),
                }
            });
        let stored = checked.and_then(|()| self.store.add_sets(&sets));
        if stored.is_err() {
            self.is_closed = true;
            self.waiting.clear();
        }
        stored.map(|()| sets)
    }
}
