//! Adds up the memory of a whole bot.

use super::nameless_files::{MEMORY_FILE_PREFIX, Sizes};
use super::processes::{Process, bytes_in, read};
use crate::linux;

/// The lines of `smaps_rollup` in which each page is divided among the processes that share it.
const SHARE_LINES: [&str; 3] = ["Pss_Anon:", "Pss_Shmem:", "SwapPss:"];

/// Whether the `processes` and their `files` in memory take more than `limit` bytes.
pub fn total_exceeds(limit: u64, processes: &[Process], files: &Sizes) -> bool {
    let exceeds = |memory_of: &dyn Fn(&Process) -> u64| {
        processes.iter().map(memory_of).chain(files.values().copied()).sum::<u64>() > limit
    };
    // Shares are slow to read, as the kernel goes through every page. They are read twice because
    // a process that exits during a reading passes its share on to those that are read after it.
    exceeds(&|process| process.resident)
        && (0..2).all(|_| exceeds(&|process| share(process, files)))
}

/// The process's share of the bot's memory, apart from `files`.
fn share(process: &Process, files: &Sizes) -> u64 {
    // So it is between `vfork` and `exec`, when the kernel reports the same pages for both.
    if linux::have_same_memory(process.id, process.parent) {
        return 0;
    }
    match bytes_in(&read(&process.folder.join("smaps_rollup")), &SHARE_LINES) {
        Some(share) if files.is_empty() => share,
        Some(share) => share.saturating_sub(mapped_share(process, files)),
        // It has exited, or else has made itself unreadable and is charged in full.
        None => process.read_resident().unwrap_or(0),
    }
}

/// The process's share of the pages of `files`.
fn mapped_share(process: &Process, files: &Sizes) -> u64 {
    let (mut is_counted, mut bytes) = (false, 0);
    for line in read(&process.folder.join("smaps")).lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["Pss:", ..] if is_counted => bytes += bytes_in(line, &["Pss:"]).unwrap_or(0),
            [label, ..] if label.ends_with(':') => {}
            [_addresses, access, _offset, _device, inode, name, ..] => {
                is_counted = access.ends_with('s')
                    && name.starts_with(MEMORY_FILE_PREFIX)
                    && inode.parse().is_ok_and(|inode| files.contains_key(&inode));
            }
            _ => is_counted = false,
        }
    }
    bytes
}
