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

/// An entrant's last turn.
enum Turn {
    Taken {
        id: u64,
        stage: Stage,
        started: Instant,
        cancel: CancelToken,
    },
    /// The next may begin at this time.
    Over(Instant),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Building,
    Checking,
}

impl Queue {
    /// The next submission of the entrant whose turn is longest ago, so that none can keep the
    /// checkers to themselves. If there is none, it waits a moment. `cancel` must stop the work.
    pub fn take(&self, store: &Mutex<Store>, cancel: &CancelToken) -> Result<Option<Submission>> {
        let (mut turns, now) = (self.turns.lock(), Instant::now());
        let since = |submission: Submission| match turns.get(&submission.name) {
            None => Some((None, submission)),
            Some(&Turn::Over(since)) if since <= now => Some((Some(since), submission)),
            Some(_) => None,
        };
        let ready = store.lock().waiting()?.into_iter().filter_map(since);
        let Some((_, next)) = ready.min_by_key(|(since, submission)| (*since, submission.id))
        else {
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

    /// Its entrant's next turn comes no sooner than after the `pause`.
    pub fn end_turn(&self, submission: &Submission, pause: Duration) {
        self.turns.lock().insert(submission.name.clone(), Turn::Over(Instant::now() + pause));
    }

    /// The id of the submission of this entrant that is being worked on, and how far that is.
    pub fn current(&self, name: &str) -> Option<(u64, Stage)> {
        match self.turns.lock().get(name)? {
            Turn::Taken { id, stage, .. } => Some((*id, *stage)),
            Turn::Over(_) => None,
        }
    }

    /// Stops the work that is over the time `limit`, or whose submission the host has rejected.
    pub fn stop_overdue_or_rejected(&self, store: &Mutex<Store>, limit: Duration) -> Result<()> {
        for turn in self.turns.lock().values() {
            if let Turn::Taken { id, started, cancel, .. } = turn
                && (started.elapsed() > limit || !store.lock().is_waiting(*id)?)
            {
                cancel.cancel();
            }
        }
        Ok(())
    }
}
