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
const HOLD: Duration = Duration::from_secs(1);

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

    /// Stores the sets up to the first that is still held, and returns them. After a signal, that
    /// one and the rest are dropped, to be played again.
    pub fn commit(&mut self) -> Result<Vec<SetRecord>> {
        let (now, is_cancelled) = (Instant::now(), self.cancel.is_cancelled());
        let is_free = |set: &&Waiting| set.held_until.is_none_or(|end| end <= now && !is_cancelled);
        let free = self.waiting.iter().take_while(is_free).count();
        let (sets, entries): (Vec<_>, Vec<_>) =
            self.waiting.drain(..free).map(|it| (it.set, it.entries)).unzip();
        let mut entries = BTreeSet::from_iter(entries.into_flattened()).into_iter();
        let checked =
            entries.try_for_each(|entry| self.watch.check(entry, &self.tournament.entries[entry]));
        let stored = checked.and_then(|()| self.store.add_sets(&sets));
        if stored.is_err() || (is_cancelled && !self.is_empty()) {
            self.is_closed = true;
            self.waiting.clear();
        }
        stored.map(|()| sets)
    }
}
