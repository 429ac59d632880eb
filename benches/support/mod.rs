//! Helpers that the benchmarks share.

#![allow(dead_code, reason = "not every benchmark uses every helper")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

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

/// A `figure` of a process's memory, such as `VmHWM`, in MB. Only Linux tells, and only while it runs.
pub fn megabytes(process: &Child, figure: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", process.id())).ok()?;
    let kibibytes = status.split_once(&format!("{figure}:"))?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024e-6)
}

/// One of the referee's two servers. It is killed when this is dropped.
pub struct Server {
    process: Child,
    /// The host and the port.
    pub address: String,
}

impl Server {
    pub fn start(command: &mut Command) -> Self {
        let mut process = command.args(["--port", "0"]).stdout(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address: url.trim_start_matches("http://").replace('/', "") }
    }

    /// Without its bots, which are other processes.
    pub fn megabytes(&self, figure: &str) -> f64 {
        megabytes(&self.process, figure).unwrap_or(f64::NAN)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
