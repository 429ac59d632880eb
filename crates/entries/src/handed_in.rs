//! From what was typed to bots: each entry among the commands is read and built.

use std::path::{Path, PathBuf};

use anyhow::Context;
use arena_runner::{Bot, Failure, Result, bot};
use arena_text::printable;

use crate::builder::{Builder, Outcome};
use crate::command::is_entry;
use crate::failure::BuildFailure;
use crate::sources::{Sources, name_of};

/// What became of an entry.
#[derive(Clone, Debug)]
pub struct Prepared {
    /// Of its contents, unless they could not be read.
    pub hash: Option<String>,
    pub outcome: Outcome,
}

/// Hears how the builds go, each by its index.
pub trait BuildProgress: Sync {
    /// It is not in the cache.
    fn started(&self, index: usize);
    fn ended(&self, index: usize, outcome: &Outcome);
}

impl Builder {
    /// Reads and builds the entries at these `paths`. Only `jobs` of them are in memory at once.
    pub fn prepare_all(
        &self,
        paths: &[PathBuf],
        jobs: usize,
        progress: &dyn BuildProgress,
    ) -> Result<Vec<Prepared>> {
        self.side_by_side(paths.len(), jobs, |builder, index| {
            let prepared = match Sources::read(&paths[index]) {
                Ok(sources) => {
                    if builder.cached(&sources.hash).is_none() {
                        progress.started(index);
                    }
                    let outcome = builder.build_hiding(&sources, paths)?;
                    Prepared { hash: Some(sources.hash), outcome }
                }
                Err(error) => Prepared { hash: None, outcome: Err(BuildFailure::new(error)) },
            };
            progress.ended(index, &prepared.outcome);
            Ok(prepared)
        })
    }
}

/// A name of its own for each command, even for one that cannot be started. `names` may be empty.
pub fn name_all(commands: &[&str], names: &[String]) -> anyhow::Result<Vec<String>> {
    bot::name_all_by(commands, names, |command| match is_entry(command, Path::new("")) {
        true => name_of(Path::new(command)),
        false => bot::default_name(command),
    })
}

/// The bots for these `commands`, under these `names`. `prepare` is given the paths of the entries
/// among them, if there are any, and only once all the others are found.
pub fn find_all(
    commands: &[&str],
    names: &[String],
    prepare: impl FnOnce(&[PathBuf]) -> Result<Vec<Prepared>>,
) -> Result<Vec<Bot>> {
    let find = |(command, name): (&&str, &String)| {
        (!is_entry(command, Path::new(""))).then(|| Bot::named(name, command)).transpose()
    };
    let found: anyhow::Result<Vec<_>> = commands.iter().zip(names).map(find).collect();
    let mut bots = found.map_err(Failure::BadInput)?;
    let entries = Vec::from_iter((0..bots.len()).filter(|&index| bots[index].is_none()));
    let paths = Vec::from_iter(entries.iter().map(|&index| PathBuf::from(commands[index])));
    let prepared = if paths.is_empty() { Vec::new() } else { prepare(&paths)? };
    for (index, Prepared { outcome, .. }) in entries.into_iter().zip(prepared) {
        let (name, command) = (&names[index], commands[index]);
        let bot = outcome.map_err(anyhow::Error::from).and_then(|built| built.bot(name, command));
        let bot = bot.with_context(|| format!("cannot start `{}`", printable(command, 200)));
        bots[index] = Some(bot.map_err(Failure::BadInput)?);
    }
    Ok(bots.into_iter().flatten().collect())
}
