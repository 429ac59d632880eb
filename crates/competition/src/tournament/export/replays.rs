//! The pages that a report links to: the first game of each pairing, in a folder beside it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use arena_render::page::Page;
use arena_runner::{CancelToken, Failure, Result};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use crate::tournament::scoreboard::Scoreboard;
use crate::tournament::store::Store;

/// Heat takes some milliseconds a move, so it is left out if all the games have more moves.
const MAX_MOVES_WITH_HEAT: usize = 3000;

const IN_A_LINK: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// Each pairing's replay, as an address relative to the report.
pub type Links = HashMap<usize, String>;

pub fn folder_of(report: &Path) -> PathBuf {
    folder_beside(report, "-replays")
}

/// As `results-replays`, for `results.html` and that `suffix`.
pub fn folder_beside(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    name.push(suffix);
    file.with_file_name(name)
}

pub fn write(
    report: &Path,
    scoreboard: &Scoreboard,
    store: &Store,
    cancel: &CancelToken,
) -> Result<Links> {
    let folder = folder_of(report);
    let name = folder.file_name().unwrap_or_default();
    let max_moves_with_heat = MAX_MOVES_WITH_HEAT / scoreboard.pairings.len().max(1);
    let mut links = Links::new();
    // After Ctrl-C there is only time for the report itself.
    for pairing in (0..scoreboard.pairings.len()).take_while(|_| !cancel.is_cancelled()) {
        let Some(log) = store.replay(pairing)? else { continue };
        let Some(page) = Page::of_log(&log, max_moves_with_heat) else { continue };
        let file = file_name(pairing);
        let written = fs::create_dir_all(&folder)
            .and_then(|()| arena_files::replace(&folder.join(&file), &page.html()));
        written.map_err(|error| Failure::writing(folder.display(), &error))?;
        let folder = percent_encode(name.as_encoded_bytes(), IN_A_LINK);
        links.insert(pairing, format!("{folder}/{file}"));
    }
    // The folder is published whole, so it must not keep the games of an earlier report.
    for (_, file) in written_for(report).filter(|(pairing, _)| !links.contains_key(pairing)) {
        fs::remove_file(file).map_err(|error| Failure::writing(folder.display(), &error))?;
    }
    Ok(links)
}

/// The replays that lie beside a report, each with its pairing. Other files are not ours.
pub fn written_for(report: &Path) -> impl Iterator<Item = (usize, PathBuf)> {
    let files = fs::read_dir(folder_of(report)).into_iter().flatten().flatten();
    files.filter_map(|file| Some((pairing_of(file.file_name().to_str()?)?, file.path())))
}

fn file_name(pairing: usize) -> String {
    format!("{:04}.html", pairing + 1)
}

fn pairing_of(name: &str) -> Option<usize> {
    let pairing = name.strip_suffix(".html")?.parse::<usize>().ok()?.checked_sub(1)?;
    (file_name(pairing) == name).then_some(pairing)
}
