//! Why an entry does not play.

use std::fmt;

use arena_entries::BuildFailure;
use arena_runner::diagnosis::Explanation;
use arena_text::printable;

#[derive(Clone, Debug)]
pub struct Withdrawal {
    /// One line.
    pub reason: String,
    /// Of its last fault, or the last lines of its build.
    pub details: Explanation,
}

impl Withdrawal {
    pub fn new(reason: String) -> Self {
        Self { reason, details: Explanation::default() }
    }

    pub fn of_start(error: &anyhow::Error) -> Self {
        Self::new(printable(&format!("it cannot be started: {error:#}"), 1000))
    }

    pub fn of_build(BuildFailure { reason, output }: &BuildFailure) -> Self {
        let mut details = Explanation::default();
        for (index, line) in output.iter().enumerate() {
            details.add(if index == 0 { "build" } else { "" }, line);
        }
        Self { reason: reason.clone(), details }
    }

    /// Reads back what [`Display`](fmt::Display) wrote.
    pub fn parse(text: &str) -> Self {
        let (reason, details) = text.split_once('\n').unwrap_or((text, ""));
        Self { reason: reason.to_owned(), details: Explanation::parse(details) }
    }
}

impl fmt::Display for Withdrawal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{}\n{}", self.reason, self.details).trim_end())
    }
}
