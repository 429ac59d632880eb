//! How much longer `admiral` and hints take in Chromium than natively. `docs/static-site.md` has
//! the figures. It needs a site: `cargo bench -p battleship-arena-wasm -- DIR`.
//!
//! Both sides open the same saved rooms, and must give the same answers.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/api/client.rs"]
mod client;

use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use arena_render::page::as_one_script;
use arena_wasm::LocalRoom;
use serde::{Deserialize, Serialize};
use serde_json::json;

use client::{ADMIRAL, Client};

const MAPS: [&str; 3] = ["classic", "salvo", "russian"];
const GAMES: u64 = 3;
const ROUNDS: usize = 5;
const MOST: f64 = 3.0;

/// A room, and the message to time in it. Without one, its game is played out.
#[derive(Serialize)]
struct Task {
    hello: String,
    saved: Option<String>,
    message: Option<String>,
}

/// One run of one task.
#[derive(Deserialize)]
struct Timing {
    milliseconds: f64,
    answers: Vec<String>,
}

/// A timing for each task.
type Round = Vec<Timing>;

fn main() {
    let folder = env::args().skip(1).find(|word| !word.starts_with('-')).expect("name the site");
    let site = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    println!("                  tasks  native, ms  Chromium, ms  ratio  in the first round");
    let mut worst = 0.0_f64;
    for map in MAPS {
        for (name, tasks) in [("admiral", games(map)), ("hints", hints(map))] {
            let here = Vec::from_iter((0..ROUNDS).map(|_| tasks.iter().map(time_task).collect()));
            let there = time_in_chromium(&site, &tasks);
            let answers = |round: &Round| Vec::from_iter(round.iter().map(|it| it.answers.clone()));
            assert!(answers(&here[0]) == answers(&there[0]), "the answers differ; build the site");
            let (native, browser, count) = (quickest(&here), quickest(&there), tasks.len());
            let (ratio, first) = (browser / native, quickest(&there[..1]) / quickest(&here[..1]));
            println!("{name:9}{map:9}{count:5}{native:12.0}{browser:14.0}{ratio:7.2}{first:20.2}");
            worst = worst.max(ratio);
        }
    }
    assert!(worst < MOST, "Chromium must take less than {MOST} times as long");
}

/// The sum of each task's quickest run, which other work on the machine changes least.
fn quickest(rounds: &[Round]) -> f64 {
    let least =
        |task: usize| rounds.iter().map(|it| it[task].milliseconds).fold(f64::MAX, f64::min);
    (0..rounds[0].len()).map(least).sum()
}

/// A game of `admiral` against itself.
fn start(map: &str, seed: u64) -> Client {
    let mut client = Client::create("watch");
    client.send(json!({"do": "design", "design": {"map": map}}));
    (0..2).for_each(|seat| client.seat_bot(seat, ADMIRAL));
    client.start(seed);
    client
}

fn task(client: &Client, message: Option<String>) -> Task {
    Task { hello: client.resume.clone(), saved: client.room.save(), message }
}

fn games(map: &str) -> Vec<Task> {
    (1..=GAMES).map(|seed| task(&start(map, seed), None)).collect()
}

/// One for every fourth reply of those games, from when the fleets are placed.
fn hints(map: &str) -> Vec<Task> {
    let mut tasks = Vec::new();
    for mut client in (1..=GAMES).map(|seed| start(map, seed)) {
        while client.room.delay().is_some() {
            client.advance(4);
            tasks.push(task(&client, Some(json!({"do": "hint", "target": 0}).to_string())));
        }
    }
    tasks
}

/// As `timeTask` in `timing.js`.
fn time_task(Task { hello, saved, message }: &Task) -> Timing {
    let mut room = LocalRoom::open(hello, saved.clone()).unwrap();
    let started = Instant::now();
    if let Some(message) = message {
        room.receive(message);
    }
    while message.is_none() && room.delay().is_some() {
        room.advance();
    }
    let milliseconds = started.elapsed().as_secs_f64() * 1e3;
    let answers = room.take_messages().pop().into_iter().chain(room.log()).collect();
    Timing { milliseconds, answers }
}

/// In the first round the browser is still starting, and has yet to optimise the code.
fn time_in_chromium(site: &Path, tasks: &[Task]) -> Vec<Round> {
    let read = |name| fs::read(site.join(name)).expect("run `scripts/site DIR` first");
    let script = as_one_script(&[include_str!("timing.js")]);
    let (wasm, tasks) = (json!(read("arena.wasm")), json!(tasks));
    let worker = String::from_utf8(read("worker.js")).unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let page = scratch.path().join("page.html");
    let script = format!("{worker}{script}timeRounds({wasm}, {tasks}, {ROUNDS})");
    fs::write(&page, format!("<meta charset=utf-8><body><script>{script}</script>")).unwrap();
    let mut chromium = Command::new("chromium");
    // It loads only this page, and refuses its sandbox to root.
    chromium.args(["--headless", "--no-sandbox", "--disable-background-networking", "--dump-dom"]);
    chromium.arg(format!("--user-data-dir={}", scratch.path().display())).arg(page);
    let dom = String::from_utf8(chromium.output().expect("install Chromium").stdout).unwrap();
    let body = dom.split_once("<body>").and_then(|(_, rest)| rest.split_once("</body>"));
    serde_json::from_str(body.unwrap_or_default().0).expect("the page has failed")
}
