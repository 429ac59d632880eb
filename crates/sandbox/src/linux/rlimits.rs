//! Resource limits. With no capabilities, a bot cannot raise them again.

use std::{fs, io};

use rustix::process::{Resource, Rlimit, getrlimit, getuid, setrlimit};

use crate::limits::{MAX_THREADS, in_bytes};
use crate::policy::Policy;

const MAX_FILE_BYTES: u64 = 64 << 20;

/// Bounds files and processes.
pub fn limit_files_and_processes(policy: &Policy) -> io::Result<()> {
    // If the machine runs out of memory all the same, a bot should go before the referee does.
    let _ = fs::write("/proc/self/oom_score_adj", "1000");
    lower(Resource::Core, 0)?;
    // One file of a build may take all the space that the build has.
    let of_build = policy.build_folder.as_ref().and(policy.limits.temp_space);
    lower(Resource::Fsize, of_build.map_or(MAX_FILE_BYTES, in_bytes))?;
    // The limit never binds root, and counts all of a user's threads in one namespace. Set without
    // a namespace for each bot, it would let one bot leave its rival no thread to start.
    if !getuid().is_root() && enter_own_user_namespace() {
        lower(Resource::Nproc, MAX_THREADS)?;
    }
    Ok(())
}

/// A limit on address space would stop Java and Node, which reserve far more than they use.
pub fn limit_memory(policy: &Policy) -> io::Result<()> {
    let bytes = in_bytes(policy.limits.memory);
    if !policy.has_sanitizer {
        lower(Resource::Data, bytes)?;
    }
    lower(Resource::Stack, bytes)
}

fn lower(resource: Resource, most: u64) -> io::Result<()> {
    let Rlimit { current, maximum } = getrlimit(resource);
    let capped = |limit: Option<u64>| Some(limit.unwrap_or(most).min(most));
    // Each new thread takes a stack as large as the soft limit, unless there is none.
    let usual = (resource == Resource::Stack).then_some(8 << 20);
    let limit = Rlimit { current: capped(current.or(usual)), maximum: capped(maximum) };
    Ok(setrlimit(resource, limit)?)
}

/// Many systems let only root do this.
#[allow(unsafe_code, reason = "`unshare` has no safe wrapper")]
fn enter_own_user_namespace() -> bool {
    // SAFETY: it takes no pointer, and this flag leaves the table of open files as it is.
    unsafe { libc::unshare(libc::CLONE_NEWUSER) == 0 }
}
