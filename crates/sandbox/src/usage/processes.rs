//! Finds a bot's processes in `/proc`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::limits::{ExceededLimit, MAX_THREADS};

/// The lines of a thread's status that make up its process's own memory.
const RESIDENT_LINES: [&str; 3] = ["RssAnon:", "RssShmem:", "VmSwap:"];

pub struct Process {
    pub id: u32,
    pub parent: u32,
    /// The folder of one of its threads. Its own tells nothing once its first thread has exited.
    pub folder: PathBuf,
    /// Its memory in bytes, with all that it shares with others.
    pub resident: u64,
}

impl Process {
    /// Its `resident` memory by now, unless it has exited.
    pub fn read_resident(&self) -> Option<u64> {
        resident(&self.folder)
    }
}

/// Those that have not exited.
pub fn descendants() -> Result<Vec<Process>, ExceededLimit> {
    let us = std::process::id();
    let mut unseen = children(us, Path::new(&format!("/proc/{us}/task/{us}")));
    let (mut processes, mut threads) = (Vec::new(), 0);
    while let Some((id, parent)) = unseen.pop() {
        let mut process = None;
        for thread in fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten() {
            let folder = thread.path();
            unseen.extend(children(id, &folder));
            process = process
                .or_else(|| Some(Process { id, parent, resident: resident(&folder)?, folder }));
            threads += 1;
        }
        if threads > MAX_THREADS {
            return Err(ExceededLimit::Threads);
        }
        processes.extend(process);
    }
    Ok(processes)
}

/// A file in `/proc`, or nothing if it is gone. The names in it can hold any bytes.
pub fn read(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned()
}

/// The sum of the lines with these labels, such as `RssAnon:  8 kB`, if `text` has them all.
pub fn bytes_in(text: &str, labels: &[&str]) -> Option<u64> {
    let amount = |label: &&str| {
        let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
        rest.split_whitespace().next()?.parse::<u64>().ok()
    };
    Some(labels.iter().map(amount).sum::<Option<u64>>()? << 10)
}

fn resident(thread: &Path) -> Option<u64> {
    bytes_in(&read(&thread.join("status")), &RESIDENT_LINES)
}

/// The children that one thread of `parent` has started, each with that parent.
fn children(parent: u32, thread: &Path) -> Vec<(u32, u32)> {
    let ids = read(&thread.join("children"));
    ids.split(' ').filter_map(|id| Some((id.parse().ok()?, parent))).collect()
}
