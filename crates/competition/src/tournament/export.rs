//! Standings for programs, spreadsheets and browsers.

pub mod csv;
pub mod json;
mod page;
mod replays;

use std::fs;
use std::path::Path;

use arena_runner::{CancelToken, Failure, Result};

use super::standings::Standings;
use super::store::Store;

/// Writes the page at `path`, and a folder of replays beside it.
pub fn write_report(
    path: &Path,
    standings: &Standings<'_>,
    store: &Store,
    cancel: &CancelToken,
) -> Result<()> {
    // The report is worth having even without its replays.
    let links = replays::write(path, standings.scoreboard, store, cancel);
    write_file(path, &page::write(standings, links.as_ref().unwrap_or(&Default::default())))?;
    links.map(drop)
}

pub fn write_csv(path: &Path, standings: &Standings<'_>) -> Result<()> {
    // Without the mark, Excel takes UTF-8 for the local code page.
    write_file(path, &format!("\u{feff}{}", csv::write(standings)))
}

fn write_file(path: &Path, contents: &str) -> Result<()> {
    fs::write(path, contents).map_err(|error| Failure::writing(path.display(), &error))
}
