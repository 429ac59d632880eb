//! Writes many games as pages, one at a time.

use std::fs;
use std::path::PathBuf;

use arena_render::page::Page;
use arena_runner::{CancelToken, Failure, Result};

use super::write_file;

/// Heat takes some milliseconds a move, so it is left out if all the games have more moves.
const MAX_MOVES_WITH_HEAT: usize = 3000;

/// Writes each of `count` logs as a page at its path, and makes the folder. It returns the paths
/// that were written, which lack those whose log cannot be read, and all that follow a `cancel`.
pub(crate) fn write_replays(
    replays: impl Iterator<Item = Result<(PathBuf, String)>>,
    count: usize,
    cancel: &CancelToken,
    on_progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Vec<PathBuf>> {
    let mut written = Vec::new();
    for (done, replay) in (1..).zip(replays).take_while(|_| !cancel.is_cancelled()) {
        let (path, log) = replay?;
        if let Some(page) = Page::of_log(&log, MAX_MOVES_WITH_HEAT / count.max(1)) {
            if let Some(folder) = path.parent() {
                fs::create_dir_all(folder)
                    .map_err(|error| Failure::writing(folder.display(), &error))?;
            }
            write_file(&path, &page.html())?;
            written.push(path);
        }
        on_progress(done, count);
    }
    Ok(written)
}
