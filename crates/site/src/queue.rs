//! Which of the waiting submissions are being worked on. That is not stored, so after a crash they
//! all simply wait again.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use arena_runner::{CancelToken, Result};
use parking_lot::{Condvar, Mutex};

use crate::store::{Store, Submission};

/// How often a checker with nothing to do looks whether it should stop.
const IDLE: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Queue {
    /// By the entrant's name. Each one's submissions go one at a time, so the last one wins.
    turns: Mutex<BTreeMap<String, Turn>>,
    has_arrived: Condvar,
}

enum Turn {
    Taken { id: u64, stage: Stage, started: Instant, cancel: CancelToken },
    PostponedUntil(Instant),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Building,
    Checking,
}

impl Queue {
    /// The oldest submission that can be worked on. If there is none, it waits a moment first.
    /// `cancel` is cancelled if the work takes too long.
    pub fn take(&self, store: &Mutex<Store>, cancel: &CancelToken) -> Result<Option<Submission>> {
        let (mut turns, now) = (self.turns.lock(), Instant::now());
        turns.retain(|_, turn| !matches!(turn, Turn::PostponedUntil(end) if *end <= now));
        let waiting = store.lock().waiting()?;
        let Some(next) = waiting.into_iter().find(|it| !turns.contains_key(&it.name)) else {
            self.has_arrived.wait_for(&mut turns, IDLE);
            return Ok(None);
        };
        let (id, stage, cancel) = (next.id, Stage::Building, cancel.clone());
        turns.insert(next.name.clone(), Turn::Taken { id, stage, started: now, cancel });
        Ok(Some(next))
    }

    pub fn announce_arrival(&self) {
        self.has_arrived.notify_one();
    }

    pub fn begin_check(&self, submission: &Submission) {
        if let Some(Turn::Taken { stage, .. }) = self.turns.lock().get_mut(&submission.name) {
            *stage = Stage::Checking;
        }
    }

    pub fn finish(&self, submission: &Submission) {
        self.turns.lock().remove(&submission.name);
    }

    /// Other entrants go first for this long.
    pub fn postpone(&self, submission: &Submission, time: Duration) {
        let turn = Turn::PostponedUntil(Instant::now() + time);
        self.turns.lock().insert(submission.name.clone(), turn);
    }

    /// The id of the submission of this entrant that is being worked on, and how far that is.
    pub fn current(&self, name: &str) -> Option<(u64, Stage)> {
        match self.turns.lock().get(name)? {
            Turn::Taken { id, stage, .. } => Some((*id, *stage)),
            Turn::PostponedUntil(_) => None,
        }
    }

    pub fn cancel_older_than(&self, limit: Duration) {
        for turn in self.turns.lock().values() {
            if let Turn::Taken { started, cancel, .. } = turn
                && started.elapsed() > limit
            {
                cancel.cancel();
            }
        }
    }
}
