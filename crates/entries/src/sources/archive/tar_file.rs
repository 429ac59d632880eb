//! Goes through a tar file.

use std::cell::Cell;
use std::io::{self, Read};

use anyhow::ensure;
use tar::EntryType;

use super::item::{Item, Visit, damaged};
use super::limited::Limited;
use crate::sources::collector::{LEAVE_OUT, clean_path};

/// This counts what is left out too, as all of it must be unpacked to get past it.
const MAX_UNPACKED_MEGABYTES: u64 = 1024;

/// For the headers of one item, which are read into memory.
const MAX_HEADER_BYTES: u64 = 64 << 10;

pub fn go_through(file: impl Read, visit: &mut Visit<'_>) -> anyhow::Result<()> {
    let limit = Cell::new(MAX_HEADER_BYTES);
    let mut archive = tar::Archive::new(Limited::new(file, &limit));
    for item in archive.entries().map_err(damaged)? {
        let mut item = item.map_err(damaged)?;
        let (kind, size) = (item.header().entry_type(), item.size());
        let path = clean_path(&String::from_utf8_lossy(&item.path_bytes()))?;
        let end = item.raw_file_position().saturating_add(size);
        ensure!(
            end <= MAX_UNPACKED_MEGABYTES << 20,
            "it unpacks to over {MAX_UNPACKED_MEGABYTES} MB; {LEAVE_OUT}"
        );
        limit.set(end + MAX_HEADER_BYTES);
        let target =
            String::from_utf8_lossy(&item.link_name_bytes().unwrap_or_default()).into_owned();
        let item = match kind {
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                Item::File { size, contents: &mut item }
            }
            // The target of a hard link leads from the top.
            EntryType::Link if !target.starts_with('/') => {
                Item::Link("../".repeat(path.matches('/').count()) + &target)
            }
            EntryType::Link | EntryType::Symlink => Item::Link(target),
            EntryType::Directory => Item::Folder,
            _ => Item::Other,
        };
        visit(path, item)?;
    }
    // The checksum of a compressed one comes after the last item and some padding.
    let mut rest = archive.into_inner().file.take(1 << 20);
    io::copy(&mut rest, &mut io::sink()).map(drop).map_err(damaged)
}
