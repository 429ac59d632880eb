//! Why an entry has no build.

use std::fmt;

use arena_runner::Failure;
use arena_text::printable;

/// An entry's own fault, which is its result.
#[derive(Clone, Debug)]
pub struct BuildFailure {
    /// One line.
    pub reason: String,
    /// The compiler's last lines, or the `bot.toml` to write. They are printable.
    pub output: Vec<String>,
}

impl BuildFailure {
    /// The first line of `message` is the reason, and the others are the output.
    pub fn new(message: impl fmt::Display) -> Self {
        let message = format!("{message:#}");
        let mut lines = message.lines().map(|line| printable(line, 1000));
        Self { reason: lines.next().unwrap_or_default(), output: lines.collect() }
    }
}

impl fmt::Display for BuildFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)?;
        self.output.iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}

impl std::error::Error for BuildFailure {}

/// Whose fault it is that a build stopped.
pub enum BuildError {
    Entry(BuildFailure),
    Host(Failure),
}

impl From<BuildFailure> for BuildError {
    fn from(failure: BuildFailure) -> Self {
        Self::Entry(failure)
    }
}

impl From<Failure> for BuildError {
    fn from(failure: Failure) -> Self {
        Self::Host(failure)
    }
}
