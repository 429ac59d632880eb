//! Tells whether a bot was built with a sanitizer, such as AddressSanitizer.
//!
//! Such a program maps terabytes of private memory, and so cannot start under the kernel's limit.
//! An entry gains little by posing as one: its supervisor still counts the memory that it uses.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use arena_files::start_of;
use memchr::memmem;

use crate::read_access::BotFiles;

/// A program names the first if it loads a sanitizer, and the second if that is linked into it.
const MARKS: [[&str; 2]; 4] = [
    ["__asan_init", "ASAN_OPTIONS"],
    ["__lsan_init", "LSAN_OPTIONS"],
    ["__msan_init", "MSAN_OPTIONS"],
    ["__tsan_init", "TSAN_OPTIONS"],
];

const ELF: &[u8] = b"\x7fELF";
const MAX_PROGRAM_BYTES: u64 = 16 << 20;
const MAX_SCRIPT_BYTES: u64 = 8 << 10;

/// Looks at the programs in the bot's folder that its command names, or a script in that does.
pub fn is_used_by(own: &BotFiles<'_>) -> bool {
    let Some(folder) = &own.folder else { return false };
    // The referee holds the marks too.
    let referee = env::current_exe().ok();
    let is_own = |file: &PathBuf| own.has_in_folder(file) && Some(file) != referee.as_ref();
    let in_command = own.files.iter().filter(|file| is_own(file));
    let in_scripts = in_command.clone().flat_map(|script| files_named_in(script, folder));
    let files: BTreeSet<_> = in_command.cloned().chain(in_scripts.filter(is_own)).collect();
    files.iter().any(|file| has_sanitizer(file))
}

fn has_sanitizer(file: &Path) -> bool {
    start_of(file, ELF.len() as u64) == ELF && {
        let program = start_of(file, MAX_PROGRAM_BYTES);
        MARKS.as_flattened().iter().any(|mark| memmem::find(&program, mark.as_bytes()).is_some())
    }
}

/// A path such as `$HERE/build/bot` can start with anything, so each of its endings is tried.
fn files_named_in(script: &Path, folder: &Path) -> Vec<PathBuf> {
    let start = start_of(script, MAX_SCRIPT_BYTES);
    if start.starts_with(ELF) {
        return Vec::new();
    }
    let text = String::from_utf8_lossy(&start);
    let words = text.split(|mark: char| mark.is_whitespace() || "\"'`=;&|<>(){}".contains(mark));
    let endings = words.flat_map(|word| {
        word.match_indices('/').map(|(slash, _)| &word[slash + 1..]).chain([word])
    });
    let files = BTreeSet::from_iter(endings).into_iter().map(|ending| folder.join(ending));
    files.filter(|file| file.is_file()).flat_map(|file| file.canonicalize()).collect()
}
