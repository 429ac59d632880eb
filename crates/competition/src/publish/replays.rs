//! Writes many games as pages, one at a time.

use std::fs;
use std::path::PathBuf;

use arena_render::page::Page;
use arena_runner::{CancelToken, Failure, Result};

use super::file::write_file;

/// The steps that heat may take, for one game and for all. A classic game takes about 270 million.
const HEAT_STEPS_FOR_ONE: u64 = 2_000_000_000;
const HEAT_STEPS_FOR_ALL: u64 = 4_000_000_000;

/// Writes each of `count` logs as a page at its path, and makes the folder. It returns the paths
/// that were written, which lack those whose log cannot be read, and all that follow a `cancel`.
///
/// The games that matter most should come first, as they get heat while the steps last.
pub(crate) fn write_replays(
    replays: impl Iterator<Item = Result<(PathBuf, String)>>,
    count: usize,
    cancel: &CancelToken,
    on_progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Vec<PathBuf>> {
    let (mut written, mut steps_left) = (Vec::new(), HEAT_STEPS_FOR_ALL);
    on_progress(0, count);
    for (done, replay) in (1..).zip(replays).take_while(|_| !cancel.is_cancelled()) {
        let (path, log) = replay?;
        if let Some((page, spent)) = Page::of_log(&log, steps_left.min(HEAT_STEPS_FOR_ONE)) {
            steps_left -= spent;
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
