//! Stands in for `linux.rs` on the systems that it does not know.

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::process::Pid;

use crate::policy::Policy;

pub fn probe() -> Result<(), String> {
    Err("that needs Linux on x86_64 or aarch64".to_owned())
}

pub fn confine(_: &Policy, _home: &Path) -> io::Result<()> {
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
