//! Paths for this process's file descriptors.

use std::os::fd::{AsFd, AsRawFd};
use std::path::PathBuf;

/// A link to the open file, which leads there even if the file is moved or replaced.
pub fn path_of(file: impl AsFd) -> PathBuf {
    PathBuf::from(format!("/proc/self/fd/{}", file.as_fd().as_raw_fd()))
}
