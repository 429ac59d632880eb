//! The variables that a sandboxed bot sees. The host's others may hold tokens.

use std::env;
use std::ffi::OsString;
use std::path::Path;

/// What runtimes need to find themselves, and to read text as they do outside.
const KEPT: [&str; 19] = [
    "PATH",
    "LANG",
    "LANGUAGE",
    "TZ",
    "TMPDIR",
    "LD_LIBRARY_PATH",
    "CLASSPATH",
    "CONDA_PREFIX",
    "JAVA_HOME",
    "NODE_PATH",
    "OMP_NUM_THREADS",
    "PYENV_VERSION",
    "PYTHONHASHSEED",
    "PYTHONHOME",
    "PYTHONPATH",
    "PYTHONUNBUFFERED",
    "RBENV_VERSION",
    "RUST_BACKTRACE",
    "VIRTUAL_ENV",
];

/// The referee's variables that a bot gets too.
pub fn inherited() -> impl Iterator<Item = (OsString, OsString)> {
    let is_kept = |name: &str| KEPT.contains(&name) || name.starts_with("LC_");
    env::vars_os().filter(move |(name, _)| name.to_str().is_some_and(is_kept))
}

/// The variables that tell a bot where it may write, and how many megabytes it has.
pub fn of_process(home: &Path, memory: u64) -> [(&'static str, OsString); 3] {
    // Java sizes its heap by the machine's memory, and heeds neither of the other two.
    let folder = home.display();
    let java = format!(
        "-XX:MaxRAM={memory}m -XX:MaxRAMPercentage=50 -XX:-UsePerfData -Djava.io.tmpdir=\"{folder}\""
    );
    [("HOME", home.into()), ("TMPDIR", home.into()), ("JAVA_TOOL_OPTIONS", java.into())]
}
