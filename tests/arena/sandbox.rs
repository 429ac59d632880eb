//! The sandbox. Whatever a bot is denied here, a test has set up, and the same bot gets it without
//! the sandbox.

mod denials;
mod folders;
mod large_runtimes;
mod limits;
mod old_kernels;
mod runtimes;
mod scheduling;
mod whole_bot_limits;

use std::fs;

use crate::support::{Run, Scratch, assert_contains};

/// No limits, so that a busy machine causes no timeout.
const REFEREE: &str = "referee -t 0 --startup 0 --seed 1";
const PROBE_BOT: &str = "-p1 'python3 ann/tries.py'";
/// The end of a shell script that plays well.
const PLAY: &str = "exec referee bot hunter";

/// A scratch folder with these folders in it.
fn with_folders(folders: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    folders.iter().for_each(|folder| fs::create_dir_all(scratch.path(folder)).unwrap());
    scratch
}

/// Writes a bot that runs `commands` in a shell, and then plays.
fn shell_bot(scratch: &Scratch, name: &str, commands: &str) {
    scratch.script(name, format!("#!/bin/sh\n{commands}\n{PLAY}\n"));
}

/// Runs `line`, in which [`PROBE_BOT`] is a bot that makes these attempts, each a line of Python.
#[track_caller]
fn attempt(scratch: &Scratch, line: &str, attempts: &[&str]) -> Run {
    fs::create_dir_all(scratch.path("ann")).unwrap();
    scratch.write("ann/tries.py", include_str!("../bots/tries.py"));
    scratch.write("ann/attempts", attempts.join("\n"));
    scratch.shell(line).assert_status(0)
}

#[track_caller]
fn assert_all(run: &Run, outcome: &str, attempts: &[&str]) {
    for attempt in attempts {
        assert_contains(&run.stderr, &format!("| {outcome}: {attempt}"));
    }
}

/// Makes sure that the attempts fail in the sandbox, and only there. `referee` starts the command.
#[track_caller]
fn assert_denied(scratch: &Scratch, referee: &str, attempts: &[&str]) {
    for (option, outcome) in [("--sandbox", "refused"), ("--no-sandbox", "did")] {
        let line = format!("{referee} {option} {PROBE_BOT} -p2 random");
        assert_all(&attempt(scratch, &line, attempts), outcome, attempts);
    }
}
