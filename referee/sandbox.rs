//! Keeps bots from each other, from the results and from the rest of the machine.
//!
//! The referee works out a [`Policy`] for each bot, once. A keeper starts each process of its bot
//! in a [`Cell`], where the kernel holds it to that policy.

mod cell;
mod census;
mod environment;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "sandbox/no_kernel.rs"
)]
mod kernel;
mod policy;
mod reach;
mod runtimes;
mod scratch;
mod secrets;
mod sharing;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use arena_games::lines::cause;
use arena_games::text::printable;

use crate::bot::Bot;
use crate::console::{self, WARNING};
use reach::{Claim, Reach};
use scratch::Scratch;

pub use cell::{Cell, Excess, MOST_THREADS, StartError};
pub use policy::Policy;

/// The cure for every failure of the sandbox itself.
pub const WAY_OUT: &str = "if you trust the bots, run them open with --no-sandbox";

/// The policies of all the bots in a run.
#[derive(Debug)]
pub struct Sandbox(HashMap<Identity, Policy>);

/// A bot's command and where it runs, which decide all that it needs.
type Identity = (String, Option<PathBuf>);

impl Sandbox {
    /// Fails if the kernel cannot confine a bot, or if one could read a `private` path. Warns of
    /// what the bots share.
    pub fn plan(
        bots: &[Bot],
        allowed: &[PathBuf],
        private: &[&Path],
        memory: u64,
    ) -> anyhow::Result<Self> {
        kernel::try_out().map_err(|why| anyhow!("cannot sandbox the bots: {why}; {WAY_OUT}"))?;
        Scratch::new().map_err(|error| {
            let (folder, cause) = (show(&std::env::temp_dir()), cause(&error));
            anyhow!("cannot make the bots' temporary folders in {folder}: {cause}; set TMPDIR")
        })?;
        let find = |path: &PathBuf| {
            let missing = |error| anyhow!("{}; check the path", cause(&error));
            path.canonicalize().map_err(missing).with_context(|| format!("--allow {}", show(path)))
        };
        let allowed = allowed.iter().map(find).collect::<anyhow::Result<Vec<_>>>()?;
        let system = runtimes::of_system();
        let claims: Vec<_> = bots.iter().map(Claim::of).collect();
        let reach = |claim| Reach::new(claim, &claims, &system, &allowed);
        let reaches: Vec<_> = claims.iter().map(reach).collect();
        secrets::check(private, &reaches, &system, &allowed)?;
        sharing::warnings(&reaches, &system).iter().for_each(|warning| warn(warning));

        let policy = |Reach { claim, readable, listable, .. }| {
            let readable = system.iter().cloned().chain(readable).collect();
            (identity(claim.bot), Policy { readable, listable, memory })
        };
        Ok(Self(reaches.into_iter().map(policy).collect()))
    }

    /// A bot that was not planned for may read nothing, and so cannot start.
    pub fn policy(&self, bot: &Bot) -> &Policy {
        static NOTHING: Policy = Policy { readable: Vec::new(), listable: Vec::new(), memory: 0 };
        self.0.get(&identity(bot)).unwrap_or(&NOTHING)
    }
}

/// Even `-q` lets this through: whoever asks for a sandbox must hear where it falls short.
pub fn warn(warning: &str) {
    console::say(&format!("{WARNING}warning:{WARNING:#} {warning}\n"));
}

fn identity(bot: &Bot) -> Identity {
    (bot.command.clone(), bot.working_dir.clone())
}

fn show(path: &Path) -> String {
    printable(&path.to_string_lossy(), 200)
}
