//! Puts into words what the sandbox cannot keep apart.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use arena_files::is_installed;
use arena_text::printable_path;

use crate::grants::containing_path;
use crate::read_access::{BotFiles, ReadAccess};
use crate::runtimes;

/// The most names that a list spells out.
const MAX_NAMED: usize = 4;

const CURE: &str = "give each bot a folder of its own";

pub fn warnings(accesses: &[ReadAccess<'_>], system: &[PathBuf]) -> Vec<String> {
    let folders = accesses.iter().filter_map(|access| access.own.folder.as_deref());
    let folders: BTreeSet<_> =
        folders.filter(|folder| containing_path(system, folder).is_none()).collect();
    let of_folders = folders.into_iter().flat_map(|folder| {
        let is_occupant = |access: &&ReadAccess<'_>| access.own.folder.as_deref() == Some(folder);
        let occupants: Vec<_> = accesses.iter().filter(is_occupant).collect();
        [
            shared(folder, &occupants),
            nested(folder, &occupants, accesses),
            at_home(folder, &occupants),
        ]
    });
    let of_files = accesses
        .iter()
        .flat_map(|ReadAccess { own, .. }| [exposed(own, accesses, system), linked(own, system)]);
    of_folders.chain(of_files).flatten().collect()
}

/// Different bots live in `folder`.
fn shared(folder: &Path, occupants: &[&ReadAccess<'_>]) -> Option<String> {
    let first = occupants.first()?;
    let other = occupants.iter().find(|other| other.own.files != first.own.files)?;
    let common = first.readable.iter().filter(|path| other.readable.contains(path));
    let common: BTreeSet<_> = common.filter_map(|path| path.strip_prefix(folder).ok()).collect();
    let still = match list(common.into_iter().map(printable_path)) {
        Some(files) => format!("each can read {files}"),
        None => "each can see the names in it".to_owned(),
    };
    let (names, folder) = (names(occupants.iter().copied())?, printable_path(folder));
    Some(format!(
        "{names} share the folder {folder}: none can read a rival's program, but {still}; {CURE}"
    ))
}

/// Other bots' folders lie in `folder`.
fn nested(
    folder: &Path,
    occupants: &[&ReadAccess<'_>],
    accesses: &[ReadAccess<'_>],
) -> Option<String> {
    let is_inside = |inner: &PathBuf| inner != folder && inner.starts_with(folder);
    let inner = accesses.iter().filter(|access| access.own.folder.as_ref().is_some_and(is_inside));
    let (inner, outer, folder) =
        (names(inner)?, names(occupants.iter().copied())?, printable_path(folder));
    Some(format!(
        "{outer} can see the names of the files of {inner} under {folder}, but cannot read them; \
         {CURE}"
    ))
}

fn at_home(folder: &Path, occupants: &[&ReadAccess<'_>]) -> Option<String> {
    let names = names(occupants.iter().copied()).filter(|_| runtimes::holds_home(folder))?;
    let folder = printable_path(folder);
    Some(format!("{names} can read your home folder, having {folder} to live in; {CURE}"))
}

/// Rivals can read a bot's file all the same: it is allowed, linked to, or among the runtimes.
fn exposed(
    owner: &BotFiles<'_>,
    accesses: &[ReadAccess<'_>],
    system: &[PathBuf],
) -> Option<String> {
    // The folder of an entry is hidden wherever it lies.
    let folder = owner.folder.as_ref().filter(|_| !owner.bot.is_entry);
    let file = folder.and(owner.bot.file.canonicalize().ok())?;
    let is_public = containing_path(system, &file).is_some();
    if is_public && is_installed(&owner.bot.file) {
        return None;
    }
    let can_read = |ReadAccess { own, readable, .. }: &&ReadAccess<'_>| {
        let is_its_own = own.folder == owner.folder && own.files.contains(&file);
        let is_rival = own.folder.is_some() && !is_its_own;
        is_rival && (is_public || containing_path(readable, &file).is_some())
    };
    let (readers, name) = (names(accesses.iter().filter(can_read))?, &owner.bot.name);
    let file = printable_path(&file);
    Some(format!("{readers} can read {file}, the file of {name}: they are not kept apart"))
}

/// An entry can bring links along, and a file that its command names is read wherever it leads.
fn linked(own: &BotFiles<'_>, system: &[PathBuf]) -> Option<String> {
    let bot = own.bot;
    let named = bot.files.iter().filter(|&file| *file != bot.program || *file == bot.file);
    let links = named.filter(|file| file.is_symlink());
    let mut targets = links.filter_map(|link| Some((link.canonicalize().ok()?, link)));
    let (target, link) = targets.find(|(target, _)| {
        !own.has_in_folder(target) && containing_path(system, target).is_none()
    })?;
    let (target, link) = (printable_path(&target), printable_path(link));
    Some(format!("{} can read {target}, as {link} links to it", bot.name))
}

fn names<'a>(accesses: impl Iterator<Item = &'a ReadAccess<'a>>) -> Option<String> {
    list(accesses.map(|access| access.own.bot.name.clone()))
}

/// `a, b and c`, or `None` of no items.
fn list(items: impl Iterator<Item = String>) -> Option<String> {
    let mut items: Vec<_> = items.collect();
    if items.len() > MAX_NAMED + 1 {
        let rest = items.split_off(MAX_NAMED).len();
        items.push(format!("{rest} more"));
    }
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) })
}
