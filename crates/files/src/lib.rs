//! The files and programs that users name.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

mod replace;
mod sync;

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{self, Path, PathBuf};

use arena_text::{cause, printable_path};

pub use replace::{check_replaceable, replace};
pub use sync::{sync, sync_all_in};

/// A file that a user named, or standard input.
pub struct Source {
    /// What to call it in a message.
    pub name: String,
    pub reader: Box<dyn Read + Send>,
}

impl Source {
    /// Opens `path`, or standard input for none or `-`, or says why not.
    pub fn open(path: Option<&Path>) -> Result<Self, String> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self { name: "standard input".to_owned(), reader: Box::new(io::stdin()) });
        };
        let name = printable_path(path);
        match File::open(path) {
            Ok(_) if path.is_dir() => Err(format!("{name} is a folder; name a file in it")),
            Ok(file) => Ok(Self { name, reader: Box::new(file) }),
            Err(error) => Err(format!("cannot read {name}: {}; check the path", cause(&error))),
        }
    }
}

/// Whether writing to one path would destroy what is, or is to be, at the other.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    match (one.metadata(), other.metadata()) {
        (Ok(one), Ok(other)) => {
            one.is_file() && (one.dev(), one.ino()) == (other.dev(), other.ino())
        }
        _ => path::absolute(one).ok() == path::absolute(other).ok(),
    }
}

/// Whether `path` is `folder` or lies in it. Neither need be there yet.
pub fn is_inside(path: &Path, folder: &Path) -> bool {
    let resolve = |path: &Path| {
        let path = path::absolute(path).ok()?;
        let resolve_from =
            |outer: &Path| Some(outer.canonicalize().ok()?.join(path.strip_prefix(outer).ok()?));
        path.ancestors().find_map(resolve_from)
    };
    resolve(path).zip(resolve(folder)).is_some_and(|(path, folder)| path.starts_with(folder))
}

/// On the disk that has this `folder`, unless that does not say.
pub fn free_bytes(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// The first program called `name` in the folders of `PATH`.
pub fn on_path(name: &str) -> Option<PathBuf> {
    which::which(name).ok()
}

/// Every program called `name` in the folders of `PATH`.
pub fn all_on_path(name: impl AsRef<OsStr>) -> Vec<PathBuf> {
    which::which_all(name).into_iter().flatten().collect()
}

/// Whether it is a program in a folder of `PATH`, as the file of `python3 -m bot` is.
pub fn is_installed(file: &Path) -> bool {
    file.file_name().into_iter().flat_map(all_on_path).any(|program| program == file)
}

/// Up to `length` bytes of a file, or as many as can be read.
pub fn start_of(file: &Path, length: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    // Opening a named pipe would wait for ever.
    if file.is_file() {
        let _ = File::open(file).and_then(|file| file.take(length).read_to_end(&mut bytes));
    }
    bytes
}
