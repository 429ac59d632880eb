//! The two files in `/proc` that a bot's first process may read, both about itself.
//!
//! Landlock grants files that exist, so the processes that it starts later cannot have theirs.

use std::os::fd::OwnedFd;
use std::path::PathBuf;

use rustix::process::Pid;

use super::inspect::hold;

/// .NET, Mono and the sanitizers find their stack in `maps`. The sanitizers read their options in
/// `environ`.
const NAMES: [&str; 2] = ["maps", "environ"];

pub fn of(process: Pid) -> [PathBuf; 2] {
    NAMES.map(|name| format!("/proc/{}/{name}", process.as_raw_pid()).into())
}

/// The kernel may forget a file in `/proc` that nobody holds. It then makes a new one when that is
/// next asked for, which Landlock's rule does not cover.
pub fn hold_process_files(process: Pid) -> Vec<OwnedFd> {
    of(process).iter().flat_map(|file| hold(file)).collect()
}
