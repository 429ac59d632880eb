//! Ctrl-C and SIGTERM.

use std::sync::atomic::{AtomicI32, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::failure::{Failure, Result};

/// How long the work has to wind up, in case it is stuck writing to a pipe that nobody reads.
const PATIENCE: Duration = Duration::from_secs(2);

const CALLED_OFF: i32 = -1;

/// The signal that came, or [`CALLED_OFF`], or 0.
static SIGNAL: AtomicI32 = AtomicI32::new(0);

/// From here on, a signal makes [`check`] fail instead of ending the program at once.
pub fn catch() -> Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM]).context("cannot catch Ctrl-C")?;
    let watch = move || {
        if let Some(signal) = signals.forever().next() {
            SIGNAL.store(signal, Ordering::Relaxed);
            thread::sleep(PATIENCE);
            // The keepers see us go, and end the bots.
            signal_hook::low_level::exit(128 + signal);
        }
    };
    thread::Builder::new().spawn(watch).context("cannot start a thread")?;
    Ok(())
}

/// Stops the games on all threads, as a signal would.
pub fn call_off() {
    let _ = SIGNAL.compare_exchange(0, CALLED_OFF, Ordering::Relaxed, Ordering::Relaxed);
}

/// Fails once we have been asked to stop.
pub fn check() -> Result<()> {
    match SIGNAL.load(Ordering::Relaxed) {
        0 => Ok(()),
        CALLED_OFF => Err(Failure::CalledOff),
        signal => Err(Failure::Interrupted(signal)),
    }
}
