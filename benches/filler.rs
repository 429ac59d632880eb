//! The CPU time that `filler_vm` itself takes for a turn. `docs/filler.md` has the figures.
//!
//! It needs Linux and `taskset`. Name another build of `filler_vm` to measure that instead.

mod support;

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{env, fs, io};

use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use support::{pinned, spread};

const GAMES: usize = 15;

fn main() {
    let named = env::args().skip(1).find(|word| word != "--bench");
    let program = named.map_or(PathBuf::from(env!("CARGO_BIN_EXE_filler_vm")), |path| {
        fs::canonicalize(path).unwrap()
    });
    for map in ["map02", "edu-map02"] {
        // Left free, a turn also pays for waking the core that the bot sleeps on.
        for (place, cores) in [("on one core", Some("0")), ("left free", None)] {
            let costs = (1..=GAMES).map(|seed| cost(&program, cores, map, seed));
            let [least, median, most] = spread(costs.collect());
            println!("{map} with -q, {place}: {median:.1} µs a turn ({least:.1} to {most:.1})");
        }
    }
}

/// In microseconds a turn, with the start and the end of the program shared out among the turns.
fn cost(program: &Path, cores: Option<&str>, map: &str, seed: usize) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let game = || {
        let mut command = pinned(cores, program);
        command.args(["-f", map, "-p1", "random", "-p2", "random", "-s", &seed.to_string()]);
        command.current_dir(folder.path()).stdout(Stdio::piped());
        command
    };
    // A quiet game does not tell its length, so the same one is played without `-q` first.
    let verbose = String::from_utf8(game().output().unwrap().stdout).unwrap();
    let turns = verbose.lines().filter(|line| line.starts_with("Piece ")).count();

    let mut child = game().arg("-q").spawn().unwrap();
    let quiet = io::read_to_string(child.stdout.take().unwrap()).unwrap();
    assert_eq!(quiet.lines().last(), verbose.lines().last());
    // Until it is reaped, the kernel still tells its time apart from that of its bots.
    waitid(WaitId::Pid(Pid::from_child(&child)), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)
        .unwrap();
    let times = fs::read_to_string(format!("/proc/{}/schedstat", child.id())).unwrap();
    child.wait().unwrap();
    let nanoseconds: f64 = times.split(' ').next().unwrap().parse().unwrap();
    nanoseconds / 1e3 / turns as f64
}
