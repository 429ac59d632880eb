//! The pages that a report links to: the first game of each pairing, in a folder beside it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use arena_runner::{CancelToken, Failure, Result};

use crate::publish::{link_to, write_replays};
use crate::tournament::scoreboard::Scoreboard;
use crate::tournament::store::Store;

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
    on_progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Links> {
    let folder = folder_of(report);
    let name = Path::new(folder.file_name().unwrap_or_default());
    let pairings = 0..scoreboard.pairings.len();
    let logs = pairings.clone().filter_map(|pairing| {
        let log = store.replay(pairing).transpose()?;
        Some(log.map(|log| (folder.join(file_name(pairing)), log)))
    });
    // After Ctrl-C there is only time for the report itself.
    let written = write_replays(logs, pairings.len(), cancel, on_progress)?;
    let files = written.iter().filter_map(|path| path.file_name()?.to_str());
    let links: Links =
        files.filter_map(|file| Some((pairing_of(file)?, link_to(name, file)))).collect();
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
