//! Finds a bot's threads in `/proc`. Other systems have no such files, and so show none.

use std::fs;
use std::path::{Path, PathBuf};

use rustix::process::Pid;

pub struct Thread {
    pub id: Pid,
    pub process: Pid,
    /// The parent of that process.
    pub parent: Pid,
    /// Its folder in `/proc`.
    pub folder: PathBuf,
}

/// The threads of every process below `supervisor`, unless there are more than `most`. Those of one
/// process are next to each other.
pub fn below(supervisor: Pid, most: usize) -> Option<Vec<Thread>> {
    let mut unseen = Vec::from_iter(children_of(supervisor).into_iter().map(|it| (it, supervisor)));
    let mut threads = Vec::new();
    while let Some((process, parent)) = unseen.pop() {
        for entry in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
            let Some(id) = entry.file_name().to_str().and_then(pid) else { continue };
            if threads.len() == most {
                return None;
            }
            let folder = entry.path();
            unseen.extend(children(&folder).into_iter().map(|child| (child, process)));
            threads.push(Thread { id, process, parent, folder });
        }
    }
    Some(threads)
}

/// The children of a process that has a single thread.
pub fn children_of(process: Pid) -> Vec<Pid> {
    children(format!("/proc/{process}/task/{process}").as_ref())
}

fn children(thread: &Path) -> Vec<Pid> {
    let ids = fs::read_to_string(thread.join("children")).unwrap_or_default();
    ids.split(' ').filter_map(pid).collect()
}

fn pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok()?)
}
