//! What a bot may read besides the system's runtimes: what it needs, less what is a rival's.
//!
//! Every path here has its links resolved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::bot_paths::BotPaths;
use crate::grants::Grants;
use crate::hidden::CommonAccess;
use crate::runtimes;

/// What belongs to a bot.
pub struct BotFiles<'a> {
    pub bot: &'a BotPaths,
    pub folder: Option<PathBuf>,
    /// Those that its command names.
    pub files: BTreeSet<PathBuf>,
}

impl<'a> BotFiles<'a> {
    pub fn of(bot: &'a BotPaths) -> Self {
        let folder = bot.folder.as_ref().and_then(|folder| folder.canonicalize().ok());
        let files = bot.files.iter().filter_map(|file| file.canonicalize().ok()).collect();
        Self { bot, folder, files }
    }

    pub fn has_in_folder(&self, path: &Path) -> bool {
        self.folder.as_ref().is_some_and(|folder| path.starts_with(folder))
    }

    /// Its interpreter and the like. A bot brings its own `#!` line and links, so they are not
    /// followed into a rival's folder, unless it lives there too. An entry's are not followed at all.
    fn runtimes(&self, all_files: &[BotFiles<'_>]) -> Vec<PathBuf> {
        let BotPaths { program, working_dir, is_entry, .. } = self.bot;
        if *is_entry {
            return Vec::new();
        }
        let places = [self.folder.clone(), runtimes::folder_of(program)];
        let is_rival =
            |own: &&BotFiles<'_>| !places.iter().flatten().any(|place| own.has_in_folder(place));
        let rivals: Vec<_> = all_files.iter().filter(is_rival).collect();
        let mut needs =
            runtimes::of_program(program, working_dir.as_deref().unwrap_or("".as_ref()));
        needs.retain(|path| {
            self.has_in_folder(path) || !rivals.iter().any(|rival| rival.has_in_folder(path))
        });
        needs
    }
}

pub struct ReadAccess<'a> {
    pub own: &'a BotFiles<'a>,
    /// What it would get if it had no rivals.
    pub wanted: BTreeSet<PathBuf>,
    pub readable: Vec<PathBuf>,
    /// The folders that are granted piece by piece. Python lists a folder to import from it.
    pub listable: Vec<PathBuf>,
}

impl<'a> ReadAccess<'a> {
    pub fn new(
        own: &'a BotFiles<'a>,
        all_files: &[BotFiles<'_>],
        common: &CommonAccess<'_>,
        allowed: &[PathBuf],
    ) -> Self {
        let named = own.folder.iter().chain(&own.files).chain(allowed).cloned();
        let mut wanted: BTreeSet<_> = named.chain(own.runtimes(all_files)).collect();
        let is_built_in = own.bot.folder.is_none();
        wanted.retain(|path| !common.has(path) && (is_built_in || !common.is_referee(path)));

        let folders = all_files.iter().flat_map(|rival| &rival.folder);
        let files = all_files.iter().flat_map(|rival| &rival.files);
        let mut withheld: BTreeSet<_> =
            folders.chain(files).chain(&common.hidden).cloned().collect();
        withheld.retain(|path| Some(path) != own.folder.as_ref() && !own.files.contains(path));
        withheld.extend(common.always_withheld());

        let Grants { readable, listable } = Grants::of(&wanted, &withheld);
        Self { own, wanted, readable, listable }
    }
}
