//! Finds the files that a bot holds open, and that are in no folder.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::processes::Process;
use crate::limits::{ExceededLimit, MAX_OPEN_FILES};

/// How `/proc` starts the name of a file from `memfd_create`.
pub const MEMORY_FILE_PREFIX: &str = "/memfd:";

/// The bytes that files take, by their inodes, so that none counts twice.
pub type Sizes = HashMap<u64, u64>;

#[derive(Default)]
pub struct NamelessFiles {
    pub in_memory: Sizes,
    /// Those on the file system of the temporary folder.
    pub deleted: Sizes,
}

impl NamelessFiles {
    pub fn held_by(processes: &[Process], temp_folder: &Path) -> Result<Self, ExceededLimit> {
        let temp_device = temp_folder.metadata().map(|folder| folder.dev()).ok();
        let tables = processes.iter().flat_map(|process| fs::read_dir(process.folder.join("fd")));
        let mut links = tables.flatten().flatten().map(|entry| entry.path());
        let mut found = Self::default();
        for link in links.by_ref().take(MAX_OPEN_FILES) {
            let is_nameless = |file: &Metadata| file.is_file() && file.nlink() == 0;
            let Some(file) = link.metadata().ok().filter(is_nameless) else { continue };
            let name = link.read_link().unwrap_or_default();
            if name.to_string_lossy().starts_with(MEMORY_FILE_PREFIX) {
                found.in_memory.insert(file.ino(), space_taken(&file));
            } else if Some(file.dev()) == temp_device {
                found.deleted.insert(file.ino(), space_taken(&file));
            }
        }
        if links.next().is_some() { Err(ExceededLimit::OpenFiles) } else { Ok(found) }
    }
}

/// In bytes. A file's holes take none.
pub fn space_taken(file: &Metadata) -> u64 {
    file.blocks() * 512
}
