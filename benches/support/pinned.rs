//! Starts a program on chosen cores.

use std::path::Path;
use std::process::Command;

/// `cores` is a list as `taskset` takes it. With `None` the program is left free.
pub fn pinned(cores: Option<&str>, program: impl AsRef<Path>) -> Command {
    let Some(cores) = cores else { return Command::new(program.as_ref()) };
    let mut command = Command::new("taskset");
    command.args(["-c", cores]).arg(program.as_ref());
    command
}
