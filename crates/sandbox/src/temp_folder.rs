//! The one folder in which a sandboxed process may write.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

const PREFIX: &str = "bot-sandbox-";

/// An empty folder, which is removed with all that is in it when this is dropped.
pub struct TempFolder {
    /// Holds the bot's folder as number 0. The bot has no say over names here.
    outer: TempDir,
}

impl TempFolder {
    pub fn new() -> io::Result<Self> {
        let outer = tempfile::Builder::new().prefix(PREFIX).permissions(owner_only()).tempdir()?;
        let temp_folder = Self { outer };
        fs::create_dir(temp_folder.path())?;
        Ok(temp_folder)
    }

    /// Whether `path` is some bot's temporary folder, of this run or another.
    pub fn is_temp_folder(path: &Path) -> bool {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(PREFIX.as_bytes()))
    }

    pub fn path(&self) -> PathBuf {
        self.numbered(0)
    }

    fn numbered(&self, number: u64) -> PathBuf {
        self.outer.path().join(number.to_string())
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
    }
}

fn owner_only() -> Permissions {
    Permissions::from_mode(0o700)
}
