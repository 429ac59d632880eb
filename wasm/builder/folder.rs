//! Puts the site into a folder, which may hold an earlier version of it, and other files.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};

use crate::files::{SERVICE_WORKER, SIGNATURE, hash};

/// Writes nothing if a file is in the way that is not one of the site's, or has been edited.
pub fn write(folder: &Path, files: &[(&str, Vec<u8>)]) -> anyhow::Result<()> {
    let earlier = fs::read_to_string(folder.join(SERVICE_WORKER)).unwrap_or_default();
    for (name, contents) in files {
        let path = folder.join(name);
        let is_replaceable = |old: Vec<u8>| {
            let is_listed = *name == SERVICE_WORKER || earlier.contains(&hash(&old));
            old == *contents || earlier.starts_with(SIGNATURE) && is_listed
        };
        ensure!(
            path.symlink_metadata().is_err() || fs::read(&path).is_ok_and(is_replaceable),
            "{} is not as this script wrote it, so nothing was written; move it away, or name \
             another folder",
            path.display()
        );
    }
    for (name, contents) in files {
        let path = folder.join(name);
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
