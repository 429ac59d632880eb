//! The options that turn the sandbox on, and widen it.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use arena_runner::Bot;
use arena_sandbox::Sandbox;

use crate::console;

const DEFAULT_MEMORY: u64 = 1024;
/// In less, not even a shell starts.
const MIN_MEMORY: u64 = 16;
const MAX_MEMORY: u64 = 1 << 24;

#[derive(Debug, clap::Args)]
pub struct SandboxOptions {
    /// Keep the bots from the network, other processes and all files but their own. A tournament
    /// does so unless told not to
    #[arg(long, overrides_with = "no_sandbox")]
    sandbox: bool,
    /// Let the bots do all that you can do
    #[arg(long, overrides_with = "sandbox")]
    no_sandbox: bool,
    /// Let sandboxed bots read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH")]
    allow: Vec<PathBuf>,
    /// The private memory of each process of a sandboxed bot [default: 1024]
    #[arg(long, value_name = "MB", value_parser = megabytes, allow_negative_numbers = true)]
    memory: Option<u64>,
}

impl SandboxOptions {
    pub fn turn_on_by_default(&mut self) {
        self.sandbox = !self.no_sandbox;
    }

    pub fn is_on(&self) -> bool {
        self.sandbox
    }

    pub fn memory(&self) -> u64 {
        self.memory.unwrap_or(DEFAULT_MEMORY)
    }

    /// The options in force, as they would be typed.
    pub fn words(&self, with_defaults: bool) -> Vec<String> {
        if !self.is_on() {
            return Vec::new();
        }
        let allowed = self.allow.iter().map(|path| ("--allow", path.display().to_string()));
        let memory = self.memory.filter(|&memory| with_defaults || memory != DEFAULT_MEMORY);
        let options = allowed.chain(memory.map(|memory| ("--memory", memory.to_string())));
        let words = options.flat_map(|(flag, value)| [flag.to_owned(), value]);
        std::iter::once("--sandbox".to_owned()).chain(words).collect()
    }

    /// The sandbox for `bots`, if it is on. If not, objects to the options that would act on it.
    pub fn plan(&self, bots: &[Bot], private: &[&Path]) -> anyhow::Result<Option<Sandbox>> {
        if self.is_on() {
            let paths = Vec::from_iter(bots.iter().map(Bot::paths));
            let (sandbox, warnings) = Sandbox::plan(&paths, &self.allow, private, self.memory())?;
            // Even with `-q`: whoever asks for a sandbox must hear where it falls short.
            warnings.iter().for_each(|warning| console::warn(warning));
            return Ok(Some(sandbox));
        }
        let typed = [("--allow", !self.allow.is_empty()), ("--memory", self.memory.is_some())];
        for (flag, _) in typed.into_iter().filter(|&(_, is_typed)| is_typed) {
            ensure!(self.no_sandbox, "{flag} is a setting of the sandbox; add --sandbox");
            console::warn(&format!("{flag} does nothing beside --no-sandbox"));
        }
        Ok(None)
    }
}

fn megabytes(text: &str) -> Result<u64, String> {
    let memory = text.parse().ok().filter(|memory| (MIN_MEMORY..=MAX_MEMORY).contains(memory));
    memory.ok_or_else(|| format!("expected megabytes from {MIN_MEMORY} to {MAX_MEMORY}"))
}
