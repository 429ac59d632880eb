//! What editors, systems and tools leave in a project, and is no part of an entry.

use super::files::{file_name, folder_of};

/// The folder in a built copy that holds what a compiler made.
pub const BUILT: &str = ".built";

#[rustfmt::skip]
const ALWAYS: [&str; 17] = [
    "__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", ".hg", ".svn", ".idea", ".vs",
    ".vscode", ".gradle", ".ipynb_checkpoints", ".mypy_cache", ".pytest_cache", ".ruff_cache",
    "__pycache__", BUILT,
];

/// A folder with one of these in it is a cache, a Python environment or CMake's output.
const MARKS: [&str; 4] = ["CACHEDIR.TAG", "pyvenv.cfg", "conda-meta/history", "CMakeCache.txt"];

/// A tool's output, and a file beside it that shows the tool to be in use.
const OUTPUTS: [(&str, &str); 2] = [("target", "Cargo.toml"), ("target", "pom.xml")];

/// Whether the file or folder at `path` is, with all in it. `has` says whether the entry has a file.
pub fn is_left_out(path: &str, has: impl Fn(&str) -> bool) -> bool {
    let name = file_name(path);
    let beside = |other: &str| match folder_of(path) {
        "" => has(other),
        folder => has(&format!("{folder}/{other}")),
    };
    // Those of macOS for a file's attributes, and of Emacs and Vim for one that is being edited.
    let is_companion = name.starts_with("._")
        || name.starts_with(".#")
        || (name.starts_with('.') && name.ends_with(".swp"));
    ALWAYS.contains(&name)
        || is_companion
        || MARKS.iter().any(|mark| has(&format!("{path}/{mark}")))
        || OUTPUTS.iter().any(|&(output, project)| name == output && beside(project))
}
