//! What the commands `referee` and `filler_vm` are made of.
//!
//! This crate is internal: any release may change any of it. The stable interfaces are the
//! commands, the bot protocols and the file formats.

mod bot;
mod cli;
mod commands;
mod console;
mod diagnosis;
mod failure;
mod fault_text;
mod filler_vm;
mod host;
mod interrupt;
mod json;
mod keyboard;
mod options;
mod pool;
mod progress;
mod registry;
mod room;
mod sandbox;
mod scheduler;
mod series;
mod series_text;
mod serve;
mod standings_text;
mod stats;
mod tally;
mod tournament;

use std::process::ExitCode;

use cli::Command;
use console::BAD;
use failure::{Failure, Result};

/// Runs `filler_vm`.
pub fn filler_vm() -> ExitCode {
    // It starts itself as a supervisor and as a built-in player, just as the referee does.
    let is_own_child = host::supervisor::is_this_process()
        || std::env::args_os().nth(1).is_some_and(|word| word == "bot");
    if is_own_child { referee() } else { filler_vm::run().into() }
}

/// Runs `referee`.
pub fn referee() -> ExitCode {
    if host::supervisor::is_this_process() {
        return host::supervisor::run();
    }
    let cli = match cli::parse() {
        Ok(cli) => cli,
        Err(status) => return status,
    };
    let result = match cli.command {
        None => commands::play::run(&cli.play),
        Some(Command::Match(args)) => commands::r#match::run(&args),
        Some(Command::Tournament(args)) => commands::tournament::run(*args),
        Some(Command::Standings(args)) => commands::standings::run(&args),
        Some(Command::Merge(args)) => commands::standings::merge(&args),
        Some(Command::Bench(args)) => commands::bench::run(&args),
        Some(Command::Check(args)) => commands::check::run(&args),
        Some(Command::Bot(args)) => commands::bot::run(&args),
        Some(Command::New(args)) => commands::new::run(&args),
        Some(Command::Serve(args)) => commands::serve::run(&args),
        Some(Command::Verify(args)) => commands::verify::run(&args),
    };
    let status = report(result);
    console::finish();
    status
}

/// Says what went wrong, if anything did, and returns the exit status.
fn report(result: Result<()>) -> ExitCode {
    let (status, error) = match result {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Cancelled) => {
            return interrupt::signal().map_or(1, |signal| 128 + signal as u8).into();
        }
        Err(Failure::Work(error)) => (1, error),
        Err(Failure::BadInput(error)) => (2, error),
    };
    console::say(&format!("{BAD}error:{BAD:#} {error:#}\n"));
    ExitCode::from(status)
}
