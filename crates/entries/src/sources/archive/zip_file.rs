//! Goes through a zip file.

use std::cell::Cell;
use std::io::{Read, Seek};

use anyhow::{anyhow, ensure};
use zip::ZipArchive;
use zip::result::ZipError;

use super::item::{Item, Visit, damaged};
use super::limited::Limited;
use crate::sources::collector::clean_path;
use crate::sources::files::shown;

/// For the list of its files, which is read into memory before they can be counted.
const MAX_INDEX_BYTES: u64 = 32 << 20;

/// More than any link that is taken.
const MAX_LINK_BYTES: u64 = 4096;

pub fn go_through(file: impl Read + Seek, visit: &mut Visit<'_>) -> anyhow::Result<()> {
    let limit = Cell::new(MAX_INDEX_BYTES);
    let mut archive = ZipArchive::new(Limited::new(file, &limit)).map_err(damaged)?;
    limit.set(u64::MAX);
    for index in 0..archive.len() {
        let facts = archive.by_index_data(index).map_err(damaged)?;
        let name = facts.name().map_err(damaged)?.into_owned();
        let path = clean_path(&name)?;
        if name.ends_with(['/', '\\']) {
            visit(path, Item::Folder)?;
            continue;
        }
        ensure!(!facts.encrypted(), "{} needs a password; pack it without one", shown(&path));
        let mut file = archive.by_index(index).map_err(|error| match error {
            ZipError::CompressionMethodNotSupported(_) => {
                anyhow!("{} is compressed in a rare way; pack it with Deflate", shown(&path))
            }
            error => damaged(error),
        })?;
        if file.is_symlink() {
            let mut target = Vec::new();
            file.take(MAX_LINK_BYTES).read_to_end(&mut target).map_err(damaged)?;
            visit(path, Item::Link(String::from_utf8_lossy(&target).into_owned()))?;
        } else {
            visit(path, Item::File { size: file.size(), contents: &mut file })?;
        }
    }
    Ok(())
}
