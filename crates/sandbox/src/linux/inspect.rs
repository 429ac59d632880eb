//! The system calls by which a supervisor looks at its bot, and that only Linux has.

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use libc::c_long;
use rustix::fs::{Mode, OFlags, open};

/// `KCMP_VM`, which libc lacks.
const COMPARE_MEMORY: c_long = 1;

/// A handle on whatever is at `path`, even a link. It takes no permission, and gives none.
pub fn hold(path: &Path) -> io::Result<OwnedFd> {
    Ok(open(path, OFlags::PATH | OFlags::NOFOLLOW | OFlags::CLOEXEC, Mode::empty())?)
}

/// Whether two processes are known to run in one address space.
#[allow(unsafe_code, reason = "rustix has no `kcmp`")]
pub fn have_same_memory(one: u32, other: u32) -> bool {
    let [one, other, unused] = [one, other, 0].map(c_long::from);
    // SAFETY: this comparison takes no pointer, and changes nothing.
    unsafe { libc::syscall(libc::SYS_kcmp, one, other, COMPARE_MEMORY, unused, unused) == 0 }
}
