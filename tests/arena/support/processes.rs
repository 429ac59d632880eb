//! Finds the processes that a test has started, by the folder that they run in.

use std::fs;
use std::process::Child;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Run, Scratch};

/// The command lines of the processes that run in `scratch`. Only Linux can tell.
#[cfg(target_os = "linux")]
pub fn running_in(scratch: &Scratch) -> Vec<String> {
    let folder = scratch.path("").canonicalize().unwrap();
    let processes = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    processes
        .filter(|process| process.join("cwd").read_link().is_ok_and(|cwd| cwd == folder))
        .filter_map(|process| fs::read_to_string(process.join("cmdline")).ok())
        .map(|words| words.replace('\0', " "))
        .collect()
}

/// The same command `line`, confined to a core that this machine lets it have.
#[cfg(target_os = "linux")]
pub fn on_one_core(line: &str) -> String {
    format!("taskset -c {} {line}", rustix::thread::sched_getcpu())
}

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(60), "waited in vain until {what}");
        pause_since(started);
    }
}

/// Between two looks. Looking often for long would take the cores from the other tests.
pub fn pause_since(started: Instant) {
    sleep((started.elapsed() / 4).clamp(Duration::from_millis(5), Duration::from_millis(100)));
}

/// A command that runs while the test goes on. It is killed if the test fails.
pub struct Background<'a> {
    scratch: &'a Scratch,
    child: Child,
}

impl<'a> Background<'a> {
    pub fn start(scratch: &'a Scratch, line: &str) -> Self {
        let file = |name| fs::File::create(scratch.path(name)).unwrap();
        let child = scratch.command(line).stdout(file("out")).stderr(file("err")).spawn().unwrap();
        Self { scratch, child }
    }

    /// Waits until a server has printed its address, and returns that as `127.0.0.1:PORT`.
    #[track_caller]
    pub fn address(&self) -> String {
        wait_until("it prints its address", || {
            assert!(!self.scratch.read("err").contains("error:"), "{}", self.scratch.read("err"));
            self.scratch.read("out").ends_with('\n')
        });
        let port = self.scratch.read("out").replace("http://127.0.0.1:", "");
        format!("127.0.0.1:{}", port.trim_end_matches(['/', '\n']).parse::<u16>().unwrap())
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn finish(mut self) -> Run {
        wait_until("it has exited", || self.child.try_wait().unwrap().is_some());
        let status = self.child.wait().unwrap().code();
        Run { status, stdout: self.scratch.read("out"), stderr: self.scratch.read("err") }
    }
}

impl Drop for Background<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
