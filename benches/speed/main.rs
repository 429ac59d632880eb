//! How fast the referee hosts, and in how much memory. `docs/performance.md` has the method.
//!
//! This one program is the benchmark, the trivial bot and the bare exchange. It needs Linux and
//! `taskset`. Name `floor`, `jobs`, `start`, `memory`, `tournament`, `scale`, `league` or
//! `league-scale` to run only those parts.

#[cfg(unix)]
mod baseline;
#[cfg(unix)]
mod bot;
mod league;
mod measure;
#[path = "../support/mod.rs"]
mod support;
mod tournament;

use std::env;
use std::process::Command;
use std::time::Instant;

use measure::{REFEREE, ROUNDS, compare, moves_per_second, output, peak_megabytes};
use support::{pinned, spread};

const SETS: u64 = 10;

fn main() {
    let words: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        #[cfg(unix)]
        ["as-bot"] => bot::play(),
        #[cfg(unix)]
        ["as-floor", transcripts] => println!("{}", baseline::run(transcripts.as_ref(), SETS)),
        ref chosen => {
            let parts: [(_, fn()); 8] = [
                ("floor", against_baseline),
                ("jobs", two_jobs),
                ("start", one_game),
                ("memory", memory),
                ("tournament", tournament::against_match),
                ("scale", tournament::scale),
                ("league", league::against_match),
                ("league-scale", league::scale),
            ];
            let wanted =
                parts.iter().filter(|(name, _)| chosen.is_empty() || chosen.contains(name));
            wanted.for_each(|(_, part)| part());
        }
    }
}

fn against_baseline() {
    let folder = tempfile::tempdir().unwrap();
    output(referee_match(None, 100, 1).arg("--transcripts").arg(folder.path()));
    let rounds = (0..ROUNDS).map(|_| {
        let mut baseline = pinned(Some("0"), env::current_exe().unwrap());
        let bare: f64 = output(baseline.arg("as-floor").arg(folder.path())).trim().parse().unwrap();
        (moves_per_second(&mut referee_match(Some("0"), 100 * SETS, 1)), bare)
    });
    compare("match -j 1", "the bare exchange, both on one core", rounds.collect());
}

fn two_jobs() {
    let run = |cores, jobs| moves_per_second(&mut referee_match(cores, 200 * SETS, jobs));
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
        println!("peak memory, {games} games{logs}: {:.1} MB", peak_megabytes(&mut command));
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
