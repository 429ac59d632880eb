//! How far a submission has come.

use arena_runner::Result;

use crate::queue::Stage;
use crate::store::{Outcome, Store, Submission};

pub enum Progress {
    /// So many came before it, and have no verdict yet.
    Queued {
        ahead: u64,
    },
    Taken(Stage),
    Done(Outcome),
}

impl Progress {
    /// `current` is what the queue said of its entrant before the `submission` was read. Asked
    /// after that, one that had just been finished would seem to wait again.
    pub fn of(
        submission: &Submission,
        current: Option<(u64, Stage)>,
        store: &Store,
    ) -> Result<Self> {
        Ok(match (&submission.outcome, current) {
            (Some(outcome), _) => Self::Done(outcome.clone()),
            (None, Some((id, stage))) if id == submission.id => Self::Taken(stage),
            (None, _) => Self::Queued { ahead: store.waiting_before(submission.id)? },
        })
    }
}
