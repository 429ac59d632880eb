//! A file of results, which a reader may open at any moment.

use std::path::Path;

use arena_runner::{Failure, Result};
use arena_text::printable_path;

/// Writes the file whole, or not at all.
pub fn write_file(path: &Path, contents: &str) -> Result<()> {
    arena_files::replace(path, contents)
        .map_err(|error| Failure::writing(printable_path(path), &error))
}
