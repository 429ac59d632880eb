//! The one folder in which a sandboxed process may write.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io};

use rustix::fs::{FlockOperation, flock};
use rustix::process::geteuid;

const PREFIX: &str = "bot-sandbox-";
const BUILD_PREFIX: &str = "bot-sandbox-build-";

/// A younger folder may be about to be locked.
const TIME_TO_LOCK: Duration = Duration::from_secs(10);

/// An empty folder, which is removed with all that is in it when this is dropped.
pub struct TempFolder {
    /// Holds the bot's folder as number 0. The bot has no say over names here.
    outer: PathBuf,
    lock: Option<File>,
}

impl TempFolder {
    pub fn new() -> io::Result<Self> {
        Self::named(PREFIX)
    }

    /// A build's folder outlasts its supervisor, so a referee that is killed leaves it behind. The
    /// next build removes it, knowing it by the lock that nobody holds.
    pub fn for_build() -> io::Result<Self> {
        let others = fs::read_dir(env::temp_dir()).into_iter().flatten().flatten();
        others.filter_map(|other| Self::abandoned(&other)).for_each(drop);
        let mut folder = Self::named(BUILD_PREFIX)?;
        folder.outer = folder.outer.canonicalize()?;
        // Where the file system has no locks, no folder is taken for abandoned either.
        folder.lock = lock(&folder.outer);
        Ok(folder)
    }

    fn named(prefix: &str) -> io::Result<Self> {
        let outer = tempfile::Builder::new().prefix(prefix).permissions(owner_only()).tempdir()?;
        let temp_folder = Self { outer: outer.keep(), lock: None };
        fs::create_dir(temp_folder.path())?;
        Ok(temp_folder)
    }

    fn abandoned(item: &fs::DirEntry) -> Option<Self> {
        item.file_name().to_str().filter(|name| name.starts_with(BUILD_PREFIX))?;
        let facts = item.metadata().ok()?;
        let is_ours = facts.is_dir() && facts.uid() == geteuid().as_raw();
        let is_old = facts.modified().ok()?.elapsed().ok()? > TIME_TO_LOCK;
        let lock = (is_ours && is_old).then(|| lock(&item.path()))??;
        Some(Self { outer: item.path(), lock: Some(lock) })
    }

    /// Whether `path` is some bot's temporary folder, of this run or another.
    pub fn is_temp_folder(path: &Path) -> bool {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(PREFIX.as_bytes()))
    }

    pub fn path(&self) -> PathBuf {
        self.numbered(0)
    }

    fn numbered(&self, number: u64) -> PathBuf {
        self.outer.join(number.to_string())
    }
}

impl Drop for TempFolder {
    /// A bot can make folders that nobody may list, or nest them deeper than a recursive removal
    /// can follow. So each is opened up and moved into `outer`, which is then easy to remove.
    fn drop(&mut self) {
        let (mut emptied, mut moved) = (0, 1);
        while emptied < moved {
            for entry in fs::read_dir(self.numbered(emptied)).into_iter().flatten().flatten() {
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    let _ = fs::set_permissions(entry.path(), owner_only());
                    moved += u64::from(fs::rename(entry.path(), self.numbered(moved)).is_ok());
                }
            }
            emptied += 1;
        }
        let _ = fs::remove_dir_all(&self.outer);
    }
}

fn lock(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|it| flock(it, FlockOperation::NonBlockingLockExclusive).is_ok())
}

fn owner_only() -> Permissions {
    Permissions::from_mode(0o700)
}
