//! Reads an entry that is an archive. Nothing in it is written to the disk from here.
//!
//! It is gone through twice, as what is left out depends on the names of other files.

mod item;
mod limited;
mod tar_file;
mod zip_file;

use std::collections::HashSet;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{anyhow, ensure};
use arena_text::cause;
use flate2::bufread::MultiGzDecoder;

use super::collector::{Collector, LEAVE_OUT, MAX_MEGABYTES};
use super::left_out::is_left_out;
use item::{Item, Visit};

/// This counts folders, and what is left out.
const MAX_ITEMS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Archive {
    Zip,
    Tar,
    TarGz,
}

impl Archive {
    /// By the end of its name.
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        let endings = [
            (".zip", Self::Zip),
            (".tar", Self::Tar),
            (".tar.gz", Self::TarGz),
            (".tgz", Self::TarGz),
        ];
        endings.into_iter().find(|(ending, _)| name.ends_with(ending)).map(|(_, kind)| kind)
    }

    pub(super) fn read(self, path: &Path, collector: &mut Collector) -> anyhow::Result<()> {
        let (mut paths, mut count) = (HashSet::new(), 0);
        self.go_through(path, &mut |path, _| {
            count += 1;
            ensure!(count <= MAX_ITEMS, "it has over {MAX_ITEMS} files and folders; {LEAVE_OUT}");
            paths.insert(path);
            Ok(())
        })?;
        self.go_through(path, &mut |path, item| {
            let is_kept = (path.match_indices('/').map(|(end, _)| &path[..end]).chain([&*path]))
                .all(|outer| !is_left_out(outer, |other| paths.contains(other)));
            match item {
                Item::Other => Ok(()),
                _ if !is_kept => Ok(()),
                Item::File { size, contents } => collector.add_file(path, size, contents),
                Item::Folder => collector.add_folder(path),
                Item::Link(target) => collector.add_link(path, &target),
            }
        })
    }

    fn go_through(self, path: &Path, visit: &mut Visit<'_>) -> anyhow::Result<()> {
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
        let (size, file) = opened.map_err(|error| anyhow!("cannot read it: {}", cause(&error)))?;
        ensure!(size <= MAX_MEGABYTES << 20, "it has over {MAX_MEGABYTES} MB; {LEAVE_OUT}");
        let file = BufReader::new(file);
        match self {
            Self::Zip => zip_file::go_through(file, visit),
            Self::Tar => tar_file::go_through(file, visit),
            Self::TarGz => tar_file::go_through(MultiGzDecoder::new(file), visit),
        }
    }
}
