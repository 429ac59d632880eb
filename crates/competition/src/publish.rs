//! What any published results are made of: pages, their replays, and spreadsheets.

mod page;
mod replays;
mod scale;
mod spreadsheet;

use std::path::Path;

use arena_runner::{Failure, Result};

pub(crate) use page::{document, explanation, link_to, signed_elo};
pub(crate) use replays::write_replays;
pub(crate) use scale::Scale;
pub(crate) use spreadsheet::{csv_text, inert};

/// Writes the file whole, or not at all.
pub(crate) fn write_file(path: &Path, contents: &str) -> Result<()> {
    arena_files::replace(path, contents).map_err(|error| Failure::writing(path.display(), &error))
}
