//! Measures a bot's temporary folder, while the bot may be changing it.

use std::collections::HashSet;
use std::fs::{self, Permissions};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustix::io::Errno;

use super::nameless_files::{Sizes, space_taken};
use crate::descriptor::path_of;
use crate::linux;

/// The least that a file or folder counts for. Empty ones fill a disk too, and take time to count.
const MIN_BYTES: u64 = 4096;

/// Whether what is in `folder` and the `deleted` files take more than `limit` bytes.
pub fn exceeds(limit: u64, folder: &Path, deleted: &Sizes) -> bool {
    let mut count = Count {
        limit,
        bytes: deleted.values().map(|&bytes| bytes.max(MIN_BYTES)).sum(),
        seen: deleted.keys().copied().collect(),
        unlisted: vec![(None, folder.to_owned())],
    };
    while count.bytes <= limit {
        let Some((_parent, folder)) = count.unlisted.pop() else { return false };
        // Most errors mean that the folder has just gone. This one means that it cannot be counted.
        if count.add(&folder).is_err_and(|error| Errno::from_io_error(&error) == Some(Errno::MFILE))
        {
            break;
        }
    }
    true
}

struct Count {
    limit: u64,
    bytes: u64,
    /// The inodes that are counted. A file can have several names.
    seen: HashSet<u64>,
    /// Each path starts from its open parent, and so is short however deep the folder lies.
    unlisted: Vec<(Option<Rc<OwnedFd>>, PathBuf)>,
}

impl Count {
    /// Counts the entries of one folder, until the limit is passed.
    fn add(&mut self, folder: &Path) -> io::Result<()> {
        // The bot may have put a link in its place, which must not be followed.
        let handle = Rc::new(linux::hold(folder)?);
        let folder = path_of(&handle);
        let status = folder.metadata()?;
        if !status.is_dir() {
            return Ok(());
        }
        // The bot can make a folder that its owner may not list.
        if status.mode() & 0o500 != 0o500 {
            fs::set_permissions(&folder, Permissions::from_mode(0o700))?;
        }
        for entry in fs::read_dir(&folder)?.flatten() {
            let Ok(file) = entry.metadata() else { continue };
            let is_new = self.seen.insert(file.ino());
            self.bytes += if is_new { space_taken(&file).max(MIN_BYTES) } else { MIN_BYTES };
            if self.bytes > self.limit {
                break;
            }
            if is_new && file.is_dir() {
                self.unlisted.push((Some(handle.clone()), entry.path()));
            }
        }
        Ok(())
    }
}
