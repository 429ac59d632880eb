//! How fast the referee hosts, and in how much memory. `docs/performance.md` has the method.
//!
//! This one program is the benchmark, the trivial bot and the bare exchange. It needs Linux and
//! `taskset`. Name `floor`, `jobs`, `start`, `memory`, `tournament` or `scale` to run only those
//! parts.

mod bot;
mod floor;
#[path = "../support/pinned.rs"]
mod pinned;
mod tournament;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use pinned::pinned;

const REFEREE: &str = env!("CARGO_BIN_EXE_referee");

/// Each comparison is repeated this often, its two sides taking turns.
const ROUNDS: usize = 15;
const SETS: u64 = 10;

fn main() {
    let words: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["as-bot"] => bot::play(),
        ["as-floor", transcripts] => println!("{}", floor::run(Path::new(transcripts), SETS)),
        ref chosen => {
            let parts: [(_, fn()); 6] = [
                ("floor", against_floor),
                ("jobs", two_jobs),
                ("start", one_game),
                ("memory", memory),
                ("tournament", tournament::against_match),
                ("scale", tournament::scale),
            ];
            let wanted =
                parts.iter().filter(|(name, _)| chosen.is_empty() || chosen.contains(name));
            wanted.for_each(|(_, part)| part());
        }
    }
}

fn against_floor() {
    let folder = tempfile::tempdir().unwrap();
    output(referee_match(None, 100, 1).arg("--transcripts").arg(folder.path()));
    let rounds = (0..ROUNDS).map(|_| {
        let mut floor = pinned(Some("0"), env::current_exe().unwrap());
        let bare: f64 = output(floor.arg("as-floor").arg(folder.path())).trim().parse().unwrap();
        (moves_a_second(&mut referee_match(Some("0"), 100 * SETS, 1)), bare)
    });
    compare("match -j 1", "the bare exchange, both on one core", rounds.collect());
}

fn two_jobs() {
    let run = |cores, jobs| moves_a_second(&mut referee_match(cores, 200 * SETS, jobs));
    let rounds: Vec<_> =
        (0..ROUNDS).map(|_| [run(None, 2), run(Some("0"), 1), run(None, 1)]).collect();
    compare("match -j 2", "-j 1 on one core", rounds.iter().map(|run| (run[0], run[1])).collect());
    compare("match -j 2", "-j 1 left free", rounds.iter().map(|run| (run[0], run[2])).collect());
}

fn one_game() {
    let time = |what: &str, command: &mut Command| {
        let times = (0..200).map(|_| {
            let started = Instant::now();
            output(command);
            started.elapsed().as_secs_f64() * 1e3
        });
        let [least, median, most] = spread(times.collect());
        println!("{what}, start to exit: {median:.1} ms (from {least:.1} to {most:.1})");
    };
    let game = ["-p1", &bot(), "-p2", &bot(), "-q"];
    time("one game", Command::new(REFEREE).args(game));
    time("one game on one core, with taskset", pinned(Some("0"), REFEREE).args(game));
    time("`true`, for comparison", &mut Command::new("true"));
}

fn memory() {
    let folder = tempfile::tempdir().unwrap();
    for (games, is_logged) in [(1_000, false), (100_000, false), (1_000, true), (100_000, true)] {
        let mut command = referee_match(None, games, 2);
        if is_logged {
            command.arg("--logs").arg(folder.path().join("logs"));
        }
        let logs = if is_logged { ", with --logs" } else { "" };
        println!("peak memory, {games} games{logs}: {:.1} MB", peak_kilobytes(&mut command) / 1e3);
    }
}

fn bot() -> String {
    shell_words::join([env::current_exe().unwrap().to_str().unwrap(), "as-bot"])
}

fn referee_match(cores: Option<&str>, games: u64, jobs: u32) -> Command {
    let mut command = pinned(cores, REFEREE);
    command.args(["match", "-p1", &bot(), "-p2", &bot(), "--seed", "1", "--json", "-q"]);
    command.args(["-n", &games.to_string(), "-j", &jobs.to_string()]);
    command
}

/// By the wall clock, from the referee's start to its exit.
fn moves_a_second(command: &mut Command) -> f64 {
    let started = Instant::now();
    let result: serde_json::Value = serde_json::from_str(&output(command)).unwrap();
    let seconds = started.elapsed().as_secs_f64();
    assert!(result["players"].as_array().unwrap().iter().all(|player| player["faults"] == 0));
    result["moves"].as_f64().unwrap() / seconds
}

/// The kernel's high-water mark of the referee's resident memory, as last seen.
fn peak_kilobytes(command: &mut Command) -> f64 {
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let mut peak = 0.0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = line.and_then(|line| line.split_whitespace().next()?.parse().ok()).unwrap_or(peak);
        thread::sleep(Duration::from_millis(10));
    }
    assert!(child.wait().unwrap().success());
    peak
}

fn output(command: &mut Command) -> String {
    let output = command.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8(output.stdout).unwrap()
}

fn compare(ours: &str, theirs: &str, rounds: Vec<(f64, f64)>) {
    let [least, ratio, most] = spread(rounds.iter().map(|(ours, theirs)| ours / theirs).collect());
    let (our_rates, their_rates) = rounds.into_iter().unzip();
    let (our_rate, their_rate) = (spread(our_rates)[1], spread(their_rates)[1]);
    println!(
        "{ours} against {theirs}: {ratio:.2} (from {least:.2} to {most:.2}); \
         {our_rate:.0} and {their_rate:.0} moves a second"
    );
}

/// The least, the median and the most.
fn spread(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [0, values.len() / 2, values.len() - 1].map(|index| values[index])
}
