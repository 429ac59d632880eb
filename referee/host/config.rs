//! How bots are run, in every game of a run.

use std::path::PathBuf;
use std::sync::Arc;

use arena_games::setup::Limits;

use crate::sandbox::Sandbox;

#[derive(Clone, Debug, Default)]
pub struct RunConfig {
    pub limits: Limits,
    /// The folder for each bot's input, output and standard error.
    pub transcripts: Option<PathBuf>,
    pub stderr: StderrMode,
    pub sandbox: Option<Arc<Sandbox>>,
}

/// What becomes of a bot's standard error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StderrMode {
    /// Only its end is kept, for the report of a fault.
    #[default]
    Tail,
    /// As `Tail`, and each line is shown too.
    Show,
    /// It goes straight to our own, and none of it is seen here.
    Inherit,
}
