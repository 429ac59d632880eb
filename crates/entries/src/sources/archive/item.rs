//! One thing in an archive, of whichever kind that is.

use std::fmt::Display;
use std::io::Read;

use anyhow::anyhow;
use arena_text::printable;

pub enum Item<'a> {
    File {
        size: u64,
        contents: &'a mut dyn Read,
    },
    /// Its target leads from its folder.
    Link(String),
    Folder,
    /// A pipe or a device.
    Other,
}

/// Takes an item, after its clean path.
pub type Visit<'a> = dyn FnMut(String, Item<'_>) -> anyhow::Result<()> + 'a;

pub fn damaged(error: impl Display) -> anyhow::Error {
    let why = printable(&error.to_string(), 100);
    anyhow!("it is damaged, or not the kind of archive that its name says ({why}); pack it again")
}
