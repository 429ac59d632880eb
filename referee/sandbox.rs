//! Keeps bots from each other, from the results and from the rest of the machine.
//!
//! The referee works out a [`Policy`] for each bot, once. A keeper starts each process of its bot
//! in a [`ConfinedProcess`], where the kernel holds it to that policy.

mod confined;
mod environment;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "sandbox/unsupported.rs"
)]
mod linux;
mod policy;
mod private_paths;
mod read_access;
mod runtimes;
mod temp_folder;
mod usage;
mod warnings;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use arena_games::lines::cause;
use arena_games::text::printable;

use crate::bot::Bot;
use read_access::{BotFiles, ReadAccess};
use temp_folder::TempFolder;

pub use confined::{ConfinedProcess, ExceededLimit, MOST_THREADS, StartError};
pub use policy::Policy;

/// The cure for every failure of the sandbox itself.
pub const WAY_OUT: &str = "if you trust the bots, run them open with --no-sandbox";

/// The policies of all the bots in a run.
#[derive(Debug)]
pub struct Sandbox(HashMap<Identity, Policy>);

/// A bot's command and where it runs, which decide all that it needs.
type Identity = (String, Option<PathBuf>);

impl Sandbox {
    /// Fails if the kernel cannot confine a bot, or if one could read a `private` path. Also
    /// returns warnings of what the bots share.
    pub fn plan(
        bots: &[Bot],
        allowed: &[PathBuf],
        private: &[&Path],
        memory: u64,
    ) -> anyhow::Result<(Self, Vec<String>)> {
        linux::try_out().map_err(|why| anyhow!("cannot sandbox the bots: {why}; {WAY_OUT}"))?;
        TempFolder::new().map_err(|error| {
            let (folder, cause) = (show(&std::env::temp_dir()), cause(&error));
            anyhow!("cannot make the bots' temporary folders in {folder}: {cause}; set TMPDIR")
        })?;
        let find = |path: &PathBuf| {
            let missing = |error| anyhow!("{}; check the path", cause(&error));
            path.canonicalize().map_err(missing).with_context(|| format!("--allow {}", show(path)))
        };
        let allowed = allowed.iter().map(find).collect::<anyhow::Result<Vec<_>>>()?;
        let system = runtimes::of_system();
        let all_files: Vec<_> = bots.iter().map(BotFiles::of).collect();
        let access = |own| ReadAccess::new(own, &all_files, &system, &allowed);
        let accesses: Vec<_> = all_files.iter().map(access).collect();
        private_paths::check(private, &accesses, &system, &allowed)?;
        let warnings = warnings::warnings(&accesses, &system);

        let policy = |ReadAccess { own, readable, listable, .. }| {
            let readable = system.iter().cloned().chain(readable).collect();
            (identity(own.bot), Policy { readable, listable, memory })
        };
        Ok((Self(accesses.into_iter().map(policy).collect()), warnings))
    }

    /// A bot that was not planned for may read nothing, and so cannot start.
    pub fn policy(&self, bot: &Bot) -> &Policy {
        static NOTHING: Policy = Policy { readable: Vec::new(), listable: Vec::new(), memory: 0 };
        self.0.get(&identity(bot)).unwrap_or(&NOTHING)
    }
}

fn identity(bot: &Bot) -> Identity {
    (bot.command.clone(), bot.working_dir.clone())
}

fn show(path: &Path) -> String {
    printable(&path.to_string_lossy(), 200)
}
