//! What one bot may do, and how that gets from the referee to a supervisor.

use std::ffi::OsString;
use std::iter::Peekable;
use std::path::PathBuf;
use std::process::Command;

use crate::limits::Limits;
use crate::{environment, toolchains};

/// The first of a supervisor's arguments, if they start with a policy.
const MARK: &str = "--sandbox";
/// Ends a list of paths, none of which can look like it, as all are absolute.
const END: &str = "--";
const NO_LIMIT: &str = "-";

#[derive(Clone, Debug)]
pub struct Policy {
    /// Files and folders to read and run, with all that is in them.
    pub readable: Vec<PathBuf>,
    /// Folders in which only names may be read.
    pub listable: Vec<PathBuf>,
    pub limits: Limits,
    /// If so, only its supervisor holds it to the limit on each process's memory.
    pub has_sanitizer: bool,
    /// A build writes here, in place of a temporary folder, and may change the modes of its files.
    pub build_folder: Option<PathBuf>,
}

impl Policy {
    /// Gives a supervisor this policy as its first arguments, and only the variables fit for a bot.
    pub fn pass_to(&self, supervisor: &mut Command) {
        supervisor.env_clear().envs(environment::inherited());
        if self.build_folder.is_some() {
            supervisor.envs(toolchains::environment());
        }
        let Limits { memory, total_memory, temp_space } = self.limits;
        let numbers = [Some(memory), total_memory, temp_space, Some(self.has_sanitizer.into())];
        let word = |number: Option<u64>| number.map_or(NO_LIMIT.into(), |it| it.to_string());
        supervisor.arg(MARK).args(numbers.map(word));
        supervisor.args(&self.readable).arg(END).args(&self.listable).arg(END);
        supervisor.args(&self.build_folder).arg(END);
    }

    /// Takes the policy, if there is one, off the front of a supervisor's arguments.
    pub fn take_from(words: &mut Peekable<impl Iterator<Item = OsString>>) -> Option<Self> {
        words.next_if(|word| word == MARK)?;
        let mut number = || words.next()?.to_str()?.parse::<u64>().ok();
        let memory = number().unwrap_or_default();
        let limits = Limits { memory, total_memory: number(), temp_space: number() };
        let has_sanitizer = number() == Some(1);
        let mut paths = || Vec::from_iter(words.take_while(|word| word != END).map(PathBuf::from));
        let (readable, listable, build_folder) = (paths(), paths(), paths().pop());
        Some(Self { readable, listable, limits, has_sanitizer, build_folder })
    }
}
