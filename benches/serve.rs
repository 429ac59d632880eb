//! How soon `referee serve` answers with 200 games on at once. `docs/playing.md` has the figures.

mod support;

use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::sync::Barrier;
use std::thread;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tungstenite::WebSocket;

use support::Server;

const GAMES: usize = 200;

/// Each person fires this many shots, fewer than can sink a fleet, so that all games stay on.
const SHOTS: usize = 16;

/// Each person waits for a random time of up to this before a shot.
const MAX_THINK_TIME: Duration = Duration::from_millis(500);

const READ_TIMEOUT: Duration = Duration::from_secs(120);
const GOAL: Duration = Duration::from_millis(50);

fn main() {
    let is_met = [("person against person", 2), ("person against parity", 1)].map(|(title, people)| {
        let server = Server::start(Command::new(env!("CARGO_BIN_EXE_referee")).arg("serve").stderr(Stdio::null()));
        let (mut times, megabytes) = measure(&server, people);
        times.sort();
        let [median, slow, worst] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
        println!(
            "{title}: {GAMES} games, {} shots; median {median:.2?}, 99th percentile {slow:.2?}, \
             worst {worst:.2?}; the server's peak memory {megabytes:.0} MB",
            times.len()
        );
        slow < GOAL
    });
    assert!(is_met == [true; 2], "the 99th percentile is not under {GOAL:?}");
}

/// The time of every shot, and the server's memory.
fn measure(server: &Server, people: usize) -> (Vec<Duration>, f64) {
    let rooms = Vec::from_iter((0..GAMES).map(|_| open_room(&server.address, people)));
    let start = Barrier::new(GAMES * people);
    let played: Vec<_> = thread::scope(|scope| {
        let play = |mut person: Person| {
            let start = &start;
            // The person is handed back, to stay connected until the last has finished.
            scope.spawn(move || {
                start.wait();
                (Vec::from_iter((0..SHOTS).map(|cell| person.fire(cell))), person)
            })
        };
        let threads = Vec::from_iter(rooms.into_iter().flatten().map(play));
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    (played.iter().flat_map(|(times, _)| times).copied().collect(), server.megabytes("VmHWM"))
}

/// The people of a classic game in which the first shot is due.
fn open_room(address: &str, people: usize) -> Vec<Person> {
    let (host, code) =
        Person::enter(address, 0, json!({"do": "create", "mode": "online", "name": "a"}));
    let join =
        |seat| Person::enter(address, seat, json!({"do": "join", "code": code, "name": "b"})).0;
    let mut all = Vec::from_iter([host].into_iter().chain((1..people).map(join)));
    let settings = json!({"turn_seconds": 600, "pace": 0});
    all[0].send(json!({"do": "host", "order": {"to": "set", "habits": settings}}));
    all[0].send(json!({"do": "host", "order": {"to": "start", "with_bots": true}}));
    let rows = [5, 4, 3, 3, 2].into_iter().zip((0..).step_by(10));
    let ships = Vec::from_iter(rows.map(|(length, first)| Vec::from_iter(first..first + length)));
    for person in &mut all {
        person.until(|side| side.asked.is_some());
        person.send(json!({"do": "place", "seat": person.seat, "ships": ships}));
    }
    all[0].until(|side| side.asked.as_deref() == Some("fire"));
    all
}

struct Person {
    socket: WebSocket<TcpStream>,
    seat: usize,
    side: Side,
}

/// Only what is needed is parsed, as the clients share the machine with the server.
#[derive(Deserialize)]
struct Snapshot {
    game: Option<Game>,
}

#[derive(Deserialize)]
struct Game {
    sides: Vec<Side>,
}

#[derive(Default, Deserialize)]
struct Side {
    asked: Option<String>,
    shots: usize,
}

impl Person {
    /// Returns the room's code too.
    fn enter(address: &str, seat: usize, hello: Value) -> (Self, Value) {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(READ_TIMEOUT)).unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://{address}/socket"), stream).unwrap();
        let mut person = Self { socket, seat, side: Side::default() };
        person.send(hello);
        let code = person.read::<Value>()["code"].take();
        (person, code)
    }

    fn send(&mut self, message: Value) {
        self.socket.send(message.to_string().into()).unwrap();
    }

    fn read<T: DeserializeOwned>(&mut self) -> T {
        serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap()
    }

    fn until(&mut self, condition: impl Fn(&Side) -> bool) {
        while !condition(&self.side) {
            if let Some(mut game) = self.read::<Snapshot>().game {
                self.side = game.sides.swap_remove(self.seat);
            }
        }
    }

    /// The time from sending the shot to having read its result.
    fn fire(&mut self, cell: usize) -> Duration {
        self.until(|side| side.asked.as_deref() == Some("fire"));
        thread::sleep(MAX_THINK_TIME.mul_f64(rand::random()));
        let sent = Instant::now();
        self.send(
            json!({"do": "fire", "seat": self.seat, "target": 1 - self.seat, "cells": [cell]}),
        );
        self.until(|side| side.shots > cell);
        sent.elapsed()
    }
}
