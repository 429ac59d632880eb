//! What a bot may read besides the system's runtimes: what it needs, less what is a rival's.
//!
//! Landlock can only grant, and grants a folder whole. So a folder with something of a rival's in
//! it is granted piece by piece. Every path here has its links resolved.

use std::collections::BTreeSet;
use std::ops::Bound::{Included, Unbounded};
use std::os::fd::{AsFd, AsRawFd};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::bot_paths::BotPaths;
use crate::runtimes;
use crate::temp_folder::TempFolder;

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

    /// Its interpreter and the like. An entry writes its own `#!` line and links, so they are not
    /// followed into a rival's folder, unless it lives there too.
    fn runtimes(&self, all_files: &[BotFiles<'_>]) -> Vec<PathBuf> {
        let BotPaths { program, working_dir, .. } = self.bot;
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
        system: &[PathBuf],
        allowed: &[PathBuf],
    ) -> Self {
        let named = own.folder.iter().chain(&own.files).chain(allowed).cloned();
        let mut wanted: BTreeSet<_> = named.chain(own.runtimes(all_files)).collect();
        wanted.retain(|path| containing_path(system, path).is_none());

        let folders = all_files.iter().flat_map(|rival| &rival.folder);
        let files = all_files.iter().flat_map(|rival| &rival.files);
        let mut withheld: BTreeSet<_> = folders.chain(files).cloned().collect();
        withheld.retain(|path| Some(path) != own.folder.as_ref() && !own.files.contains(path));
        // Rivals' standard error goes there.
        withheld.extend(file_behind(io::stderr()));
        // This stands for the temporary folders that are yet to be made.
        withheld.extend(env::temp_dir().canonicalize().map(|folder| folder.join("*")));

        let mut access = Self { own, wanted, readable: Vec::new(), listable: Vec::new() };
        for path in access.wanted.clone() {
            if containing_path(&access.readable, &path).is_none() {
                access.grant(path, &withheld);
            }
        }
        access
    }

    /// Grants `path`, but for what is `withheld` beneath it.
    fn grant(&mut self, path: PathBuf, withheld: &BTreeSet<PathBuf>) {
        // What lies beneath a path comes right after it in order.
        let mut after = withheld.range::<Path, _>((Included(&*path), Unbounded));
        if !after.find(|other| **other != path).is_some_and(|next| next.starts_with(&path)) {
            return self.readable.push(path);
        }
        for piece in fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path()) {
            // To grant a link would be to grant whatever it points to.
            if !withheld.contains(&piece)
                && !piece.is_symlink()
                && !TempFolder::is_temp_folder(&piece)
            {
                self.grant(piece, withheld);
            }
        }
        self.listable.push(path);
    }
}

/// The one of `paths` that is `path`, or holds it.
pub fn containing_path<'a>(
    paths: impl IntoIterator<Item = &'a PathBuf>,
    path: &Path,
) -> Option<&'a Path> {
    paths.into_iter().map(PathBuf::as_path).find(|outer| path.starts_with(outer))
}

/// The regular file that one of our streams is redirected to.
pub fn file_behind(stream: impl AsFd) -> Option<PathBuf> {
    let link = format!("/proc/self/fd/{}", stream.as_fd().as_raw_fd());
    fs::canonicalize(link).ok().filter(|file| file.is_file())
}
