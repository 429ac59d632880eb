//! Times the referee, reads its peak memory, and prints comparisons.

use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::support::{megabytes, spread};

pub const REFEREE: &str = env!("CARGO_BIN_EXE_referee");

/// Each comparison is repeated this often, its two sides taking turns.
pub const ROUNDS: usize = 15;

/// By the wall clock, from the referee's start to its exit.
pub fn moves_per_second(command: &mut Command) -> f64 {
    let started = Instant::now();
    let result: serde_json::Value = serde_json::from_str(&output(command)).unwrap();
    let seconds = started.elapsed().as_secs_f64();
    assert!(result["players"].as_array().unwrap().iter().all(|player| player["faults"] == 0));
    result["moves"].as_f64().unwrap() / seconds
}

/// The kernel's high-water mark of the referee's resident memory, as last seen.
pub fn peak_megabytes(command: &mut Command) -> f64 {
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let mut peak = 0.0;
    while child.try_wait().unwrap().is_none() {
        peak = megabytes(&child, "VmHWM").unwrap_or(peak);
        thread::sleep(Duration::from_millis(10));
    }
    assert!(child.wait().unwrap().success());
    peak
}

pub fn output(command: &mut Command) -> String {
    let output = command.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8(output.stdout).unwrap()
}

pub fn compare(ours: &str, theirs: &str, rounds: Vec<(f64, f64)>) {
    let [least, ratio, most] = spread(rounds.iter().map(|(ours, theirs)| ours / theirs).collect());
    let (our_rates, their_rates) = rounds.into_iter().unzip();
    let (our_rate, their_rate) = (spread(our_rates)[1], spread(their_rates)[1]);
    println!(
        "{ours} against {theirs}: {ratio:.2} (from {least:.2} to {most:.2}); \
         {our_rate:.0} and {their_rate:.0} moves a second"
    );
}
