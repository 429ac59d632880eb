//! Has Linux hold a process to its policy, for good and with all that it starts.

mod bpf;
mod errno;
mod inspect;
mod landlock;
mod metadata_changes;
mod process_files;
mod rlimits;
mod seccomp;
mod syscalls;

use std::os::unix::net::UnixStream;
use std::path::Path;
use std::{io, thread};

use arena_text::cause;
use rustix::process::getpid;
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use crate::policy::Policy;
use seccomp::Role;

pub use inspect::{have_same_memory, hold};
pub use metadata_changes::MetadataChanges;
pub use process_files::hold_process_files;

/// Confines a thread that is made for the purpose, and says what is missing if that fails.
pub fn probe() -> Result<(), String> {
    let trial = || {
        let signals = landlock::restrict(&[], &[], None).map_err(|_| {
            "this kernel has no Landlock, which needs Linux 5.13 and `landlock` in the boot \
             option `lsm=`, and which a container can hide"
        })?;
        let refused = |error| format!("this kernel takes no seccomp filter ({})", cause(&error));
        seccomp::install(signals, Role::Bot).map_err(refused)
    };
    let thread = thread::Builder::new().spawn(trial).map_err(|error| cause(&error))?;
    thread.join().unwrap_or_else(|_| Err("the trial of the kernel failed".to_owned()))
}

/// Confines this process, which is about to run a bot. It may write in `home`. A build has a
/// socket to its `supervisor`.
pub fn confine(policy: &Policy, home: &Path, supervisor: Option<&UnixStream>) -> io::Result<()> {
    rlimits::limit_files_and_processes(policy)?;
    hide_open_files()?;
    let readable = [&policy.readable[..], &process_files::of(getpid())].concat();
    let signals = landlock::restrict(&readable, &policy.listable, Some(home))?;
    drop_capabilities()?;
    let role = match supervisor {
        Some(socket) => Role::Build { forwards_metadata: metadata_changes::forward(socket)? },
        None => Role::Bot,
    };
    seccomp::install(signals, role)?;
    // Last, as all of the above takes some.
    rlimits::limit_memory(policy)
}

/// Landlock has no say over files that are open already, such as those from the referee's shell.
#[allow(unsafe_code, reason = "rustix has no `close_range`")]
fn hide_open_files() -> io::Result<()> {
    let (first, last) = (3, libc::c_uint::MAX);
    // SAFETY: it takes no pointer, and closes nothing before `exec`.
    match unsafe { libc::syscall(libc::SYS_close_range, first, last, libc::CLOSE_RANGE_CLOEXEC) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// Root would get them back at `exec`, but for the `no_new_privs` that comes with Landlock.
fn drop_capabilities() -> io::Result<()> {
    let none = CapabilitySet::empty();
    let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
    Ok(set_capabilities(None, sets)?)
}
