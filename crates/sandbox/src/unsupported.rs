//! Stands in for `linux.rs` on the systems that it does not know.

use std::io;
use std::path::Path;

use crate::policy::Policy;

pub fn probe() -> Result<(), String> {
    Err("that needs Linux on x86_64 or aarch64".to_owned())
}

pub fn confine(_: &Policy, _home: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
