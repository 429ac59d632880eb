//! Finds a bot's threads in `/proc`. Other systems have no such files, and so show none.

use std::fs;
use std::path::{Path, PathBuf};

use rustix::process::Pid;

pub struct Thread {
    pub id: Pid,
    /// Its folder in `/proc`.
    pub folder: PathBuf,
}

/// The threads of every process below `supervisor`, unless there are more than `most`.
pub fn below(supervisor: Pid, most: usize) -> Option<Vec<Thread>> {
    let (mut threads, mut processes) = (Vec::new(), children_of(supervisor));
    while let Some(process) = processes.pop() {
        let known = threads.len();
        for entry in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
            let id = entry.file_name().to_str().and_then(pid);
            threads.extend(id.map(|id| Thread { id, folder: entry.path() }));
            if threads.len() + processes.len() > most {
                return None;
            }
        }
        processes.extend(threads[known..].iter().flat_map(|thread| children(&thread.folder)));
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
