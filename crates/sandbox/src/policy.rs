//! What one bot may do, and how that gets from the referee to a supervisor.

use std::ffi::OsString;
use std::iter::Peekable;
use std::path::PathBuf;
use std::process::Command;

use crate::environment;

/// The first of a supervisor's arguments, if they start with a policy.
const MARK: &str = "--sandbox";
/// Ends a list of paths, none of which can look like it, as all are absolute.
const END: &str = "--";

/// The most threads that a bot may have at once, in all of its processes.
pub const MAX_THREADS: u64 = 512;

#[derive(Clone, Debug)]
pub struct Policy {
    /// Files and folders to read and run, with all that is in them.
    pub readable: Vec<PathBuf>,
    /// Folders in which only names may be read.
    pub listable: Vec<PathBuf>,
    /// In megabytes, for each process.
    pub memory: u64,
}

impl Policy {
    /// Gives a supervisor this policy as its first arguments, and only the variables fit for a bot.
    pub fn pass_to(&self, supervisor: &mut Command) {
        supervisor.env_clear().envs(environment::inherited());
        supervisor.arg(MARK).arg(self.memory.to_string());
        supervisor.args(&self.readable).arg(END).args(&self.listable).arg(END);
    }

    /// Takes the policy, if there is one, off the front of a supervisor's arguments.
    pub fn take_from(words: &mut Peekable<impl Iterator<Item = OsString>>) -> Option<Self> {
        words.next_if(|word| word == MARK)?;
        let memory = words.next().and_then(|word| word.to_str()?.parse().ok()).unwrap_or_default();
        let mut paths = || words.take_while(|word| word != END).map(PathBuf::from).collect();
        Some(Self { readable: paths(), listable: paths(), memory })
    }

    pub fn memory_in_bytes(&self) -> u64 {
        self.memory << 20
    }
}
