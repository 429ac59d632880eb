//! A bot's processes, and the memory of each.

use std::fs;
use std::path::{Path, PathBuf};

use rustix::process::getpid;

use crate::limits::{ExceededLimit, MAX_THREADS};
use crate::threads::{self, Thread};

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
    let threads = threads::below(getpid(), MAX_THREADS as usize).ok_or(ExceededLimit::Threads)?;
    let of_thread = |Thread { process, parent, folder, .. }: &Thread| {
        let [id, parent] = [process, parent].map(|id| id.as_raw_pid().cast_unsigned());
        Some(Process { id, parent, resident: resident(folder)?, folder: folder.clone() })
    };
    let by_process = threads.chunk_by(|one, next| one.process == next.process);
    Ok(by_process.filter_map(|threads| threads.iter().find_map(of_thread)).collect())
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
