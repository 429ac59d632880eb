//! Progress where there is no terminal, as in the log of a job.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::console;

/// The first line comes sooner, to show that the run is alive.
const FIRST_PAUSE: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_secs(30);

pub struct ProgressLines {
    next: Mutex<Instant>,
}

impl ProgressLines {
    pub fn new() -> Self {
        Self { next: Mutex::new(Instant::now() + FIRST_PAUSE) }
    }

    pub fn say_if_due(&self, line: impl FnOnce() -> String) {
        let mut next = self.next.lock();
        if *next <= Instant::now() {
            *next = Instant::now() + PAUSE;
            console::say(&(line() + "\n"));
        }
    }
}
