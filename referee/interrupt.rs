//! Ctrl-C and SIGTERM.

use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use anyhow::Context;
use arena_runner::{CancelToken, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

/// How long the work has to stop, in case it is stuck writing to a pipe that nobody reads.
const TIME_TO_STOP: Duration = Duration::from_secs(2);

static SIGNAL: OnceLock<i32> = OnceLock::new();

/// From here on, a signal cancels the `work` instead of ending the program at once.
pub fn catch(work: &CancelToken) -> Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM]).context("cannot catch Ctrl-C")?;
    let work = work.clone();
    let watch = move || {
        if let Some(signal) = signals.forever().next() {
            SIGNAL.get_or_init(|| signal);
            work.cancel();
            thread::sleep(TIME_TO_STOP);
            // The supervisors see us go, and end the bots.
            signal_hook::low_level::exit(128 + signal);
        }
    };
    thread::Builder::new().spawn(watch).context("cannot start a thread")?;
    Ok(())
}

/// The signal that was caught, if one was.
pub fn signal() -> Option<i32> {
    SIGNAL.get().copied()
}
