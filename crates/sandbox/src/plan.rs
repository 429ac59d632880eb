//! Works out each bot's policy, before any is started.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use arena_text::{cause, printable_path};

use crate::bot_paths::BotPaths;
use crate::hidden::{CommonAccess, Hidden};
use crate::limits::Limits;
use crate::policy::Policy;
use crate::read_access::{BotFiles, ReadAccess};
use crate::temp_folder::TempFolder;
use crate::{linux, private_paths, runtimes, sanitizers, warnings};

/// The cure for every failure of the sandbox itself.
pub const NO_SANDBOX_HINT: &str = "if you trust the bots, run them open with --no-sandbox";

/// The policies of all the bots in a run.
#[derive(Debug)]
pub struct Sandbox(HashMap<Identity, Policy>);

/// A bot's command and where it runs, which decide all that it needs.
type Identity = (String, Option<PathBuf>);

impl Sandbox {
    /// Fails if the kernel cannot confine a bot, or if one could read a `private` path. Also
    /// returns warnings of what the bots share.
    pub fn plan(
        bots: &[BotPaths],
        allowed: &[PathBuf],
        private: &[&Path],
        hidden: &Hidden,
        limits: Limits,
    ) -> anyhow::Result<(Self, Vec<String>)> {
        check_host()?;
        let allowed = find_allowed(allowed)?;
        let system = runtimes::of_system();
        let common = CommonAccess::new(&system, hidden);
        let all_files: Vec<_> = bots.iter().map(BotFiles::of).collect();
        let access = |own| ReadAccess::new(own, &all_files, &common, &allowed);
        let accesses: Vec<_> = all_files.iter().map(access).collect();
        private_paths::check(private, &accesses, &system, &allowed)?;
        let warnings = warnings::warnings(&accesses, &system);

        let policy = |ReadAccess { own, readable, listable, .. }| {
            let readable = [common.grants.readable.clone(), readable].concat();
            let listable = [common.grants.listable.clone(), listable].concat();
            let key = (own.bot.command.clone(), own.bot.working_dir.clone());
            let has_sanitizer = sanitizers::is_used_by(own);
            (key, Policy { readable, listable, limits, has_sanitizer, build_folder: None })
        };
        Ok((Self(accesses.into_iter().map(policy).collect()), warnings))
    }

    /// A bot that was not planned for may read nothing, and so cannot start.
    pub fn policy(&self, command: &str, working_dir: Option<&Path>) -> &Policy {
        static NOTHING: Policy = Policy {
            readable: Vec::new(),
            listable: Vec::new(),
            limits: Limits { memory: 0, total_memory: None, temp_space: None },
            has_sanitizer: false,
            build_folder: None,
        };
        self.0.get(&(command.to_owned(), working_dir.map(Path::to_owned))).unwrap_or(&NOTHING)
    }
}

/// Fails if nothing can be sandboxed on this machine.
pub fn check_host() -> anyhow::Result<()> {
    linux::probe().map_err(|why| anyhow!("cannot sandbox the bots: {why}; {NO_SANDBOX_HINT}"))?;
    TempFolder::new().map(drop).map_err(|error| {
        let (folder, cause) = (printable_path(&std::env::temp_dir()), cause(&error));
        anyhow!("cannot make the bots' temporary folders in {folder}: {cause}; set TMPDIR")
    })
}

/// The paths of `--allow`, with their links resolved.
pub fn find_allowed(allowed: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let find = |path: &PathBuf| {
        let missing = |error| anyhow!("{}; check the path", cause(&error));
        path.canonicalize()
            .map_err(missing)
            .with_context(|| format!("--allow {}", printable_path(path)))
    };
    allowed.iter().map(find).collect()
}
