//! Finds the players, and builds those that are entries.

use std::io::{self, Write};
use std::path::PathBuf;

use arena_entries::{BuildProgress, Builder, Outcome, default_cache, name_all, name_of};
use arena_runner::{Bot, CancelToken, Result};

pub fn find_all(commands: &[&str], is_quiet: bool) -> Result<Vec<Bot>> {
    arena_entries::find_all(commands, &name_all(commands, &[])?, |paths| {
        let (cache, cancel) = (default_cache()?, CancelToken::default());
        let builder = Builder { cache, sandbox: None, cancel };
        builder.prepare_all(paths, paths.len(), &Announcer { paths, is_quiet })
    })
}

struct Announcer<'a> {
    paths: &'a [PathBuf],
    is_quiet: bool,
}

impl BuildProgress for Announcer<'_> {
    fn started(&self, index: usize) {
        if !self.is_quiet {
            let _ = writeln!(io::stderr(), "filler_vm: building {}", name_of(&self.paths[index]));
        }
    }

    fn ended(&self, _: usize, _: &Outcome) {}
}
