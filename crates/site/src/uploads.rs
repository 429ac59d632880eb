//! The folder in which uploads wait for their verdict, each as `ID/FILE`.

use std::fs::{self, DirBuilder};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use arena_files::{sync, sync_all_in};
use arena_runner::{Failure, Result};
use arena_text::printable_path;
use tempfile::TempDir;

pub struct Uploads(PathBuf);

impl Uploads {
    /// Deletes all but those that are `waiting`: a kill can leave others behind.
    pub fn open(league: &Path, waiting: &[u64]) -> Result<Self> {
        let this = Self(league.join("uploads"));
        // It holds the work of others.
        let made = DirBuilder::new().recursive(true).mode(0o700).create(&this.0);
        let items = made.and_then(|()| sync(league)).and_then(|()| fs::read_dir(&this.0));
        for item in items.map_err(|error| this.failure(&error))?.flatten() {
            if !waiting.iter().any(|&id| item.path() == this.folder(id)) {
                let _ = fs::remove_dir_all(item.path());
            }
        }
        Ok(this)
    }

    /// A folder for a file that is on its way.
    pub fn begin(&self) -> Result<TempDir> {
        let folder = tempfile::Builder::new().prefix(".new-").tempdir_in(&self.0);
        folder.map_err(|error| self.failure(&error))
    }

    /// Apart from [`place`](Self::place), during which others wait for the database.
    pub fn finish(&self, new: &TempDir) -> Result<()> {
        sync_all_in(new.path()).map_err(|error| self.failure(&error))
    }

    pub fn place(&self, new: &TempDir, id: u64) -> Result<()> {
        // The id is given out again if its submission could not be stored.
        self.remove(id);
        let placed = fs::rename(new.path(), self.folder(id)).and_then(|()| sync(&self.0));
        placed.map_err(|error| self.failure(&error))
    }

    pub fn folder(&self, id: u64) -> PathBuf {
        self.0.join(id.to_string())
    }

    pub fn remove(&self, id: u64) {
        let _ = fs::remove_dir_all(self.folder(id));
    }

    /// `None` if the disk does not say.
    pub fn free_bytes(&self) -> Option<u64> {
        let disk = rustix::fs::statvfs(&self.0).ok().filter(|disk| disk.f_blocks > 0)?;
        Some(disk.f_bavail.saturating_mul(disk.f_frsize))
    }

    pub fn failure(&self, error: &io::Error) -> Failure {
        Failure::writing(printable_path(&self.0), error)
    }
}
