//! Fills a folder that is new or empty, or else leaves it as it was.

use std::fs;
use std::path::Path;

use arena_competition::league::League;
use arena_runner::{Result, bad_input};
use arena_text::{cause, printable_path};

pub fn fill<T>(folder: &Path, write: impl FnOnce() -> Result<T>) -> Result<T> {
    let (name, is_new) = (printable_path(folder), !folder.exists());
    let files = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    let problem = match files.map(|mut files| files.next()) {
        Ok(None) => return write().inspect_err(|_| undo(folder, is_new)),
        Ok(Some(_)) if League::exists(folder) => format!("{name} is a league already"),
        Ok(Some(_)) => format!("{name} has files in it"),
        Err(_) if folder.is_file() => format!("{name} is a file"),
        Err(error) => format!("cannot make {name}: {}", cause(&error)),
    };
    Err(bad_input!("{problem}; name a new or empty folder"))
}

/// The error that led here says more than one of these would.
fn undo(folder: &Path, is_new: bool) {
    for file in fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path()) {
        let _ = fs::remove_file(&file).or_else(|_| fs::remove_dir_all(&file));
    }
    if is_new {
        let _ = fs::remove_dir(folder);
    }
}
