//! Standings for programs, spreadsheets and browsers.

pub mod csv;
pub mod earlier_results;
pub mod json;
mod losses;
mod page;
mod replays;

use std::path::Path;

use arena_runner::{CancelToken, Result};

use super::standings::Standings;
use super::store::Store;
use crate::publish::write_file;
use page::Links;

pub use replays::folder_of as replays_folder;

/// Writes the page at `path`, and a folder of replays beside it.
pub fn write_report(
    path: &Path,
    standings: &Standings<'_>,
    store: &Store,
    cancel: &CancelToken,
    on_progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<()> {
    let (tournament, selection) = (standings.tournament, &store.selection);
    let losses = losses::to_watch(standings, selection);
    let foremost = losses.iter().flatten().copied().collect();
    let written = replays::write(path, store, &foremost, cancel, on_progress);
    // The report is worth having even without its replays.
    let (folder, none) = (replays_folder(path), Default::default());
    let folder = Path::new(folder.file_name().unwrap_or_default());
    let links = Links { tournament, selection, folder, written: written.as_ref().unwrap_or(&none) };
    write_file(path, &page::write(standings, &links, &losses))?;
    written.map(drop)
}

pub fn write_csv(path: &Path, standings: &Standings<'_>) -> Result<()> {
    write_file(path, &csv::file_contents(standings))
}
