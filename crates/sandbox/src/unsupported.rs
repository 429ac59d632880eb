//! Stands in for `linux.rs` on the systems that it does not know.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;

use rustix::process::Pid;

use crate::policy::Policy;

pub fn probe() -> Result<(), String> {
    Err("that needs Linux on x86_64 or aarch64".to_owned())
}

pub fn confine(_: &Policy, _home: &Path, _: Option<&UnixStream>) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn hold(_: &Path) -> io::Result<OwnedFd> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn hold_process_files(_: Pid) -> Vec<OwnedFd> {
    Vec::new()
}

pub fn have_same_memory(_: u32, _: u32) -> bool {
    false
}

pub enum MetadataChanges {}

impl MetadataChanges {
    pub fn receive(_: &UnixStream) -> Option<Self> {
        None
    }

    pub fn answer(&self, _folder: &Path) -> bool {
        match *self {}
    }
}

impl AsFd for MetadataChanges {
    fn as_fd(&self) -> BorrowedFd<'_> {
        match *self {}
    }
}
