//! `visualizer`: shows a game's log.

mod cli;
mod input;
mod log_index;
mod print;
mod screen;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anstyle::AnsiColor;
use arena_games::lines::FileError;
use clap::Parser;

use cli::Cli;
use input::Input;

/// Why the visualizer ends with a status other than 0.
#[derive(Debug)]
enum Failure {
    /// A wrong call or a bad file.
    BadInput(String),
    /// The work failed.
    Work(String),
    /// This signal, or the key for it, asked us to stop.
    Interrupted(i32),
}

impl Failure {
    /// The log called `name` has this `damage`.
    fn damaged(name: &str, damage: &FileError) -> Self {
        Self::BadInput(format!("{name}: {damage}"))
    }
}

fn main() -> ExitCode {
    let (status, message) = match run(&Cli::parse()) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Interrupted(signal)) => return ExitCode::from(128 + signal as u8),
        Err(Failure::Work(message)) => (1, message),
        Err(Failure::BadInput(message)) => (2, message),
    };
    let bad = AnsiColor::Red.on_default().bold();
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{bad}error:{bad:#} {message}");
    ExitCode::from(status)
}

fn run(cli: &Cli) -> Result<(), Failure> {
    let input = Input::open(cli)?;
    let is_printed = cli.plain || cli.json || !io::stdout().is_terminal() || !screen::is_possible();
    match &cli.html {
        Some(path) => print::page(input, cli, path),
        None if cli.analyse => print::analysis(input, cli),
        None if is_printed => print::position(input, cli),
        None => screen::show(input, cli),
    }
}
