//! `referee`: the command line. It reads the arguments, calls the libraries, and prints.

mod cli;
mod commands;
mod console;
mod fault_text;
mod interrupt;
mod keyboard;
mod names_text;
mod options;
mod progress;
mod registry;
mod resuming;
mod series_text;
mod standings_text;
mod table;
mod watch;

use std::process::ExitCode;

use arena_runner::{Failure, Result, supervisor};
use arena_terminal::Signal;
use clap::CommandFactory;

use cli::{Cli, Command};
use console::BAD;

fn main() -> ExitCode {
    if let Some(status) = supervisor::run_if_asked() {
        return status;
    }
    if let Some(status) = arena_manuals::write_if_asked(Cli::command) {
        return status;
    }
    arena_terminal::enable_escapes();
    let cli = match cli::parse() {
        Ok(cli) => cli,
        Err(status) => return status,
    };
    let result = match cli.command {
        None => commands::play::run(&cli.play),
        Some(Command::Match(args)) => commands::r#match::run(&args),
        Some(Command::Tournament(args)) => commands::tournament::run(*args),
        Some(Command::League(args)) => commands::league::run(*args),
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
            return interrupt::signal().map_or(1, Signal::exit_status).into();
        }
        Err(Failure::Work(error)) => (1, error),
        Err(Failure::BadInput(error)) => (2, error),
    };
    console::say(&format!("{BAD}error:{BAD:#} {error:#}\n"));
    ExitCode::from(status)
}
