//! Counts what a supervisor's descendants take, where the kernel's own limits have gaps.
//!
//! The limit on processes does not bind root. The one on memory misses shared mappings, and pages
//! that were filled and then made read-only. None adds up a bot's processes, or its files.

mod memory;
mod nameless_files;
mod processes;
mod temp_space;

use std::path::Path;

use crate::limits::{ExceededLimit, Limits, in_bytes};
use nameless_files::NamelessFiles;

/// Fails if our descendants, who write in `temp_folder`, have too much of something.
pub fn check(limits: Limits, temp_folder: &Path) -> Result<(), ExceededLimit> {
    let processes = processes::descendants()?;
    if processes.iter().any(|process| process.resident > in_bytes(limits.memory)) {
        return Err(ExceededLimit::Memory);
    }
    if limits.total_memory.is_none() && limits.temp_space.is_none() {
        return Ok(());
    }
    let NamelessFiles { in_memory, deleted } = NamelessFiles::held_by(&processes, temp_folder)?;
    if let Some(limit) = limits.total_memory
        && memory::total_exceeds(in_bytes(limit), &processes, &in_memory)
    {
        return Err(ExceededLimit::TotalMemory);
    }
    if let Some(limit) = limits.temp_space
        && temp_space::exceeds(in_bytes(limit), temp_folder, &deleted)
    {
        return Err(ExceededLimit::TempSpace);
    }
    Ok(())
}
