//! Counts what a supervisor's descendants take, where the kernel's own limits have gaps.
//!
//! The limit on processes does not bind root. The one on memory misses shared mappings, and pages
//! that were filled and then made read-only.

use std::fs;
use std::path::Path;

use crate::policy::MAX_THREADS;

/// The lines of a thread's status that make up its process's own memory, in KiB.
const MEMORY_LINES: [&str; 3] = ["RssAnon:", "RssShmem:", "VmSwap:"];

/// What a bot was killed for having too much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExceededLimit {
    Memory,
    Threads,
}

/// What our descendants have too much of, if each may have `memory` bytes.
pub fn find_excess(memory: u64) -> Option<ExceededLimit> {
    let us = std::process::id();
    let mut processes = children(Path::new(&format!("/proc/{us}/task/{us}")));
    let mut threads = 0;
    while let Some(process) = processes.pop() {
        let mut taken = None;
        for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten()
        {
            processes.extend(children(&thread.path()));
            taken = taken.or_else(|| memory_of(&thread.path()));
            threads += 1;
        }
        if threads > MAX_THREADS {
            return Some(ExceededLimit::Threads);
        }
        if taken > Some(memory) {
            return Some(ExceededLimit::Memory);
        }
    }
    None
}

fn children(thread: &Path) -> Vec<u32> {
    let ids = fs::read_to_string(thread.join("children")).unwrap_or_default();
    ids.split(' ').filter_map(|id| id.parse().ok()).collect()
}

/// In bytes. A thread that has exited no longer tells.
fn memory_of(thread: &Path) -> Option<u64> {
    // The thread's name is in there, and can hold any bytes.
    let status = fs::read(thread.join("status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let amount = |label: &&str| {
        let rest = status.lines().find_map(|line| line.strip_prefix(label))?;
        rest.split_whitespace().next()?.parse::<u64>().ok()
    };
    Some(MEMORY_LINES.iter().map(amount).sum::<Option<u64>>()? << 10)
}
