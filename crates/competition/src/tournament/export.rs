//! Standings for programs, spreadsheets and browsers.

pub mod csv;
pub mod earlier_results;
pub mod json;
mod page;
mod replays;

use std::path::Path;

use arena_runner::{CancelToken, Result};

use super::standings::Standings;
use super::store::Store;
use crate::publish::write_file;

pub use replays::folder_of as replays_folder;

/// Writes the page at `path`, and a folder of replays beside it.
pub fn write_report(
    path: &Path,
    standings: &Standings<'_>,
    store: &Store,
    cancel: &CancelToken,
    on_progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<()> {
    // The report is worth having even without its replays.
    let links = replays::write(path, standings.scoreboard, store, cancel, on_progress);
    write_file(path, &page::write(standings, links.as_ref().unwrap_or(&Default::default())))?;
    links.map(drop)
}

pub fn write_csv(path: &Path, standings: &Standings<'_>) -> Result<()> {
    write_file(path, &csv::file_contents(standings))
}
