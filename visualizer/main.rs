//! `visualizer`: shows a game's log.

mod analysis;
mod cli;
mod failure;
mod input;
mod log_index;
mod page;
mod print;
mod screen;
mod shared_file;

use std::io::Write;
use std::process::ExitCode;

use anstyle::AnsiColor;
use clap::{CommandFactory, Parser};

use cli::Cli;
use failure::{Failure, Outcome};
use input::Input;

fn main() -> ExitCode {
    if let Some(status) = arena_manuals::write_if_asked(Cli::command) {
        return status;
    }
    arena_terminal::enable_escapes();
    let (status, message) = match run(&Cli::parse()) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Interrupted(signal)) => return ExitCode::from(signal.exit_status()),
        Err(Failure::Work(message)) => (1, message),
        Err(Failure::BadInput(message)) => (2, message),
    };
    let bad = AnsiColor::Red.on_default().bold();
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{bad}error:{bad:#} {message}");
    ExitCode::from(status)
}

fn run(cli: &Cli) -> Outcome {
    let input = Input::open(cli)?;
    let is_printed = || cli.plain || cli.json || !screen::is_possible();
    match &cli.html {
        Some(path) => page::write(input, cli, path),
        None if cli.analyse => analysis::run(input, cli),
        None if is_printed() => print::position(input, cli),
        None => screen::show(input, cli),
    }
}
