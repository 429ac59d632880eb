//! A file of results, which a reader may open at any moment.

use std::path::Path;

use arena_runner::{Failure, Result};

/// Writes the file whole, or not at all.
pub(crate) fn write_file(path: &Path, contents: &str) -> Result<()> {
    arena_files::replace(path, contents).map_err(|error| Failure::writing(path.display(), &error))
}
