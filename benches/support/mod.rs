//! Helpers that the benchmarks share.

#![allow(dead_code, reason = "not every benchmark uses every helper")]

use std::path::Path;
use std::process::Command;

/// `cores` is a list as `taskset` takes it. With `None` the program is left free.
pub fn pinned(cores: Option<&str>, program: impl AsRef<Path>) -> Command {
    let Some(cores) = cores else { return Command::new(program.as_ref()) };
    let mut command = Command::new("taskset");
    command.args(["-c", cores]).arg(program.as_ref());
    command
}

/// The least, the median and the most.
pub fn spread(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [0, values.len() / 2, values.len() - 1].map(|index| values[index])
}
