//! How bots are run, in every game of a run.

use std::path::PathBuf;
use std::sync::Arc;

use arena_games::Limits;
use arena_sandbox::Sandbox;

use crate::affinity;
use crate::cancel::CancelToken;

#[derive(Clone, Default)]
pub struct RunConfig {
    pub limits: Limits,
    /// The built-in players are off the clock. Their searches are counted in steps, so they always
    /// answer in the end.
    pub spares_built_ins: bool,
    /// The folder for each bot's input, output and standard error.
    pub transcripts: Option<PathBuf>,
    pub stderr: StderrMode,
    pub sandbox: Option<Arc<Sandbox>>,
    pub cancel: CancelToken,
}

impl RunConfig {
    /// Keeps the sandboxed bots that this thread starts, as job `index` of `jobs`, away from the
    /// cores of the other jobs.
    pub fn share_cores(&self, index: usize, jobs: usize) {
        if self.sandbox.is_some() {
            affinity::take_share_of_cores(index, jobs);
        }
    }
}

/// Takes a label such as `p1 heron`, and printable lines. The time that it takes is given back to
/// the bots' clocks.
pub type StderrSink = Arc<dyn Fn(&str, &[String]) + Send + Sync>;

/// What becomes of a bot's standard error.
#[derive(Clone, Default)]
pub enum StderrMode {
    /// Only its end is kept, for the report of a fault.
    #[default]
    Tail,
    /// As `Tail`, and each line goes to the sink too.
    Show(StderrSink),
    /// It goes straight to our own, and none of it is seen here.
    Inherit,
}
