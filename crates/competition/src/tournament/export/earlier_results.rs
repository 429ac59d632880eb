//! Moves the results of another event out of the way, as they may be the only copy.
//!
//! Each function takes the database that the event was `read_from`. With none, it has only just been
//! begun, and has written nothing yet. It returns the folder that the results went to, if any did.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::anyhow;
use arena_runner::Result;
use arena_text::{cause, printable_path};

use super::{csv, page, replays};
use crate::tournament::standings::Standings;

/// A report goes together with its replays, so that its links still work.
pub fn keep_report(
    path: &Path,
    standings: &Standings<'_>,
    read_from: Option<&Path>,
) -> Result<Option<PathBuf>> {
    let is_new = read_from.is_none();
    let tag = page::event_tag(standings.tournament).into_string();
    let is_own = |page: &Vec<u8>| !is_new && String::from_utf8_lossy(page).contains(&tag);
    let page = contents(path);
    if page.as_ref().map_or(!is_new, is_own) {
        return Ok(None);
    }
    // The page goes last, so that it still speaks for the rest if this is cut short.
    let replays = replays::written_for(path).map(|(_, file)| file);
    move_away(path, &Vec::from_iter(replays.chain(page.map(|_| path.to_owned()))))
}

pub fn keep_csv(
    path: &Path,
    standings: &Standings<'_>,
    read_from: Option<&Path>,
) -> Result<Option<PathBuf>> {
    // A spreadsheet has no place to name its event. Ours was written after the database was made.
    let begun = read_from.and_then(|database| database.metadata().ok()?.created().ok());
    let written = path.metadata().and_then(|file| file.modified()).ok();
    let may_be_own = begun.is_some() && written >= begun;
    let is_own = |file: &[u8]| {
        file == csv::file_contents(standings).as_bytes()
            || (may_be_own && csv::is_earlier_state(file, standings))
    };
    if contents(path).is_none_or(|file| is_own(&file)) {
        Ok(None)
    } else {
        move_away(path, &[path.to_owned()])
    }
}

/// Nothing of a pipe or a device, which would be used up or never end, nor of an empty file.
fn contents(path: &Path) -> Option<Vec<u8>> {
    let has_contents = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    has_contents.then(|| fs::read(path).unwrap_or_default())
}

/// Moves the `parts` of `results.html` to the first of `results-earlier-1` and so on that has room.
fn move_away(path: &Path, parts: &[PathBuf]) -> Result<Option<PathBuf>> {
    let numbered = |number: u64| replays::folder_beside(path, &format!("-earlier-{number}"));
    let depth = path.components().count() - 1;
    let place =
        |folder: &Path, part: &Path| folder.join(PathBuf::from_iter(part.components().skip(depth)));
    let has_room = |folder: &PathBuf| {
        !folder.is_file() && parts.iter().all(|part| !place(folder, part).exists())
    };
    let Some(folder) = (1..).map(numbered).find(has_room).filter(|_| !parts.is_empty()) else {
        return Ok(None);
    };
    for part in parts {
        move_file(part, &place(&folder, part)).map_err(|error| {
            let (part, folder, cause) =
                (printable_path(part), printable_path(&folder), cause(&error));
            anyhow!(
                "cannot keep the earlier {part} in {folder}: {cause}; move it, or name another file"
            )
        })?;
    }
    Ok(Some(folder))
}

fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    // A link stays, and what it leads to is about to be replaced.
    if from.is_symlink() { fs::copy(from, to).map(drop) } else { fs::rename(from, to) }
}
