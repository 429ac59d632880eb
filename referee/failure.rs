//! The ways in which a command can fail, and their exit statuses.

use std::io;
use std::process::ExitCode;

use arena_games::lines::cause;
use arena_players::ServeError;

use crate::console::{self, BAD};

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// A wrong call, a bad file, or a bot that cannot be started.
    BadInput(anyhow::Error),
    /// A check found a problem, or the work failed.
    Work(anyhow::Error),
    /// This signal asked us to stop.
    Interrupted(i32),
    /// Another thread has failed, and tells why.
    CalledOff,
    /// Whoever read our output has had enough.
    ClosedPipe,
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Work(error)
    }
}

impl From<ServeError> for Failure {
    fn from(error: ServeError) -> Self {
        match error {
            ServeError::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            error => Self::BadInput(error.into()),
        }
    }
}

impl Failure {
    /// Writing to `destination` failed.
    pub fn writing(destination: &str, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Work(anyhow::anyhow!("cannot write {destination}: {}", cause(error))),
        }
    }
}

/// Writes a result to standard output.
pub fn print(text: &str) -> Result<()> {
    io::Write::write_all(&mut anstream::stdout(), text.as_bytes())
        .map_err(|error| Failure::writing("to standard output", &error))
}

/// Says what went wrong, if anything did, and returns the exit status.
pub fn report(result: Result<()>) -> ExitCode {
    let (status, error) = match result {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Interrupted(signal)) => return ExitCode::from(128 + signal as u8),
        Err(Failure::CalledOff) => return ExitCode::FAILURE,
        Err(Failure::Work(error)) => (1, error),
        Err(Failure::BadInput(error)) => (2, error),
    };
    console::say(&format!("{BAD}error:{BAD:#} {error:#}\n"));
    ExitCode::from(status)
}
