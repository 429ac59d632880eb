//! Everybody uploads within a minute, while viewers watch the table and games are played.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use arena_players::kits::BATTLESHIP;

use crate::server::{ENTRANTS, Server};

const VIEWERS: u32 = 200;
/// A page asks half as often.
const PERIOD: Duration = Duration::from_secs(1);
const UPLOAD_TIME: Duration = Duration::from_secs(60);
/// The viewers stay for this long after the last verdict, when the table is full.
const LAST_PART: Duration = Duration::from_secs(20);
const TARGET_MS: f64 = 50.0;

/// The entrants take these in turn, each with a comment of their own, so that all are built.
const KITS: [(&str, &str); 4] =
    [("bot.py", "#"), ("bot.c", "//"), ("bot.js", "//"), ("bot.sh", "#")];

pub fn run() {
    let server = &Server::start("--budget 20");
    let (is_over, started) = (&AtomicBool::new(false), Instant::now());
    let (mut waits, last_verdict, mut answers) = thread::scope(|scope| {
        let viewers = (0..VIEWERS).map(|index| scope.spawn(move || watch(server, index, is_over)));
        let viewers = Vec::from_iter(viewers);
        let entrants = (0..ENTRANTS).map(|index| scope.spawn(move || enter(server, index)));
        let waits = Vec::from_iter(Vec::from_iter(entrants).into_iter().map(|it| it.join()));
        let last_verdict = started.elapsed();
        sleep(LAST_PART);
        is_over.store(true, Ordering::Relaxed);
        let answers = viewers.into_iter().flat_map(|viewer| viewer.join().unwrap());
        (
            Vec::from_iter(waits.into_iter().map(Result::unwrap)),
            last_verdict,
            Vec::from_iter(answers),
        )
    });
    let table = server.client().json("/api/standings", "");
    let rows = table["standings"].as_array().unwrap();
    let playing = rows.iter().filter(|it| it["status"] == "playing" && it["baseline"] == false);
    assert_eq!(playing.count(), ENTRANTS);
    assert!(rows.iter().all(|row| row["faults"] == 0) && table["settled"] == false);
    server.check_log();

    let [median, _, slowest] = percentiles(&mut waits);
    println!(
        "{ENTRANTS} verdicts, the last after {:.0} s; each waited {median:.1} s, and at most {slowest:.1} s",
        last_verdict.as_secs_f64()
    );
    let [median, high, slowest] = percentiles(&mut answers).map(|seconds| 1e3 * seconds);
    println!(
        "{} answers to {VIEWERS} viewers: median {median:.2} ms, 99th percentile {high:.1} ms, slowest {slowest:.1} ms",
        answers.len()
    );
    println!("{} games meanwhile; peak memory {:.0} MB", table["games"], server.memory("VmHWM"));
    assert!(high < TARGET_MS);
}

/// Returns the seconds from the upload to the verdict.
fn enter(server: &Server, index: usize) -> f64 {
    sleep(UPLOAD_TIME * index as u32 / ENTRANTS as u32);
    let (file, comment) = KITS[index % KITS.len()];
    let kit = BATTLESHIP.iter().find(|kit| kit.file == file).unwrap();
    let (source, sent) = (format!("{}{comment} {index}\n", kit.source), Instant::now());
    server.client().submit(&server.tokens[index], file, &source);
    sent.elapsed().as_secs_f64()
}

/// Returns the seconds of each answer. Half of the viewers read the whole page, and half the JSON.
fn watch(server: &Server, index: u32, is_over: &AtomicBool) -> Vec<f64> {
    sleep(PERIOD * index / VIEWERS);
    let (mut client, path) = (server.client(), ["/", "/api/standings"][index as usize % 2]);
    let mut times = Vec::new();
    while !is_over.load(Ordering::Relaxed) {
        let asked = Instant::now();
        client.get(path, "");
        times.push(asked.elapsed().as_secs_f64());
        sleep(PERIOD.saturating_sub(asked.elapsed()));
    }
    times
}

/// The median, the 99th percentile and the most.
fn percentiles(values: &mut [f64]) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [50, 99, 100].map(|percent| values[(values.len() - 1) * percent / 100])
}
