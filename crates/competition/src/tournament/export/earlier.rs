//! Moves the results of another event out of the way, as they may be the only copy.
//!
//! Each function takes `is_new` for an event that has only just been begun, and so has written
//! nothing yet. It returns the folder that the results went to, if there were any.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use arena_runner::Result;
use arena_text::{cause, printable_path};

use super::{csv, page, replays};
use crate::tournament::standings::Standings;

/// A report goes together with its replays, so that its links still work.
pub fn keep_report(
    path: &Path,
    standings: &Standings<'_>,
    is_new: bool,
) -> Result<Option<PathBuf>> {
    let tag = page::event_tag(standings.tournament).into_string();
    let is_own = |page: &Vec<u8>| !is_new && String::from_utf8_lossy(page).contains(&tag);
    let (page, replays) = (contents(path), replays::folder_of(path));
    if page.as_ref().map_or(!is_new, is_own) {
        return Ok(None);
    }
    let has_replays = fs::read_dir(&replays).is_ok_and(|mut files| files.next().is_some());
    let parts = page.map(|_| path).into_iter().chain(has_replays.then_some(&*replays));
    move_away(path, &Vec::from_iter(parts))
}

pub fn keep_csv(path: &Path, standings: &Standings<'_>, is_new: bool) -> Result<Option<PathBuf>> {
    let is_own = |file: &[u8]| {
        file == csv::file_contents(standings).as_bytes()
            || (!is_new && csv::is_earlier_state(file, standings))
    };
    if contents(path).is_none_or(|file| is_own(&file)) {
        Ok(None)
    } else {
        move_away(path, &[path])
    }
}

/// Nothing of a pipe or a device, which would be used up or never end, nor of an empty file.
fn contents(path: &Path) -> Option<Vec<u8>> {
    let has_contents = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    has_contents.then(|| fs::read(path).unwrap_or_default())
}

/// Moves the `parts` of `results.html` to the first of `results-earlier-1` and so on that has room.
fn move_away(path: &Path, parts: &[&Path]) -> Result<Option<PathBuf>> {
    let numbered = |number: u64| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-earlier-{number}"));
        path.with_file_name(name)
    };
    let place = |folder: &Path, part: &Path| folder.join(part.file_name().unwrap_or_default());
    let has_room = |folder: &PathBuf| {
        !folder.is_file() && parts.iter().all(|part| !place(folder, part).exists())
    };
    let Some(folder) = (1..).map(numbered).find(has_room).filter(|_| !parts.is_empty()) else {
        return Ok(None);
    };
    for part in parts {
        // A link stays, and what it leads to is about to be replaced.
        let keep = || match part.is_symlink() && part.is_file() {
            true => fs::copy(part, place(&folder, part)).map(drop),
            false => fs::rename(part, place(&folder, part)),
        };
        fs::create_dir_all(&folder).and_then(|()| keep()).map_err(|error| {
            let (part, folder) = (printable_path(part), printable_path(&folder));
            anyhow!(
                "cannot keep the earlier {part} in {folder}: {}; move it, or name another file",
                cause(&error)
            )
        })?;
    }
    Ok(Some(folder))
}
