//! How long a run goes on, and what it remembers when the entries change.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

/// With neither limit, a run ends once all ratings have settled.
#[derive(Clone, Copy, Debug, Default)]
pub struct RunPlan {
    pub games: Option<u64>,
    pub time: Option<Duration>,
}

pub struct RunState {
    pub games_left: u64,
    pub deadline: Option<Instant>,
    pub until_settled: bool,
    /// People are watching, and nobody is at hand to mend anything.
    pub is_live: bool,
    /// The versions that have shown in this run that they start, and those that do not.
    pub ready: BTreeSet<usize>,
    pub left_out: BTreeSet<usize>,
}

impl RunState {
    pub fn new(RunPlan { games, time }: RunPlan) -> Self {
        Self {
            games_left: games.unwrap_or(u64::MAX),
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
            until_settled: games.is_none() && time.is_none(),
            is_live: false,
            ready: BTreeSet::new(),
            left_out: BTreeSet::new(),
        }
    }
}
