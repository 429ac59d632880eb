//! `referee serve`, on loopback: through its socket as the page uses it, and in a browser.

mod access;
#[cfg(target_os = "linux")]
mod bots;
mod client;
mod clocks;
#[cfg(unix)]
mod controls;
#[cfg(unix)]
mod double_taps;
mod hidden_information;
#[cfg(unix)]
mod joining;
#[cfg(unix)]
mod looks;
#[cfg(unix)]
mod modes;
#[cfg(unix)]
mod network;
#[cfg(unix)]
mod page;
#[cfg(unix)]
mod recovery;
#[cfg(unix)]
mod relay;
mod rooms;
mod validation;

use serde_json::{Value, json};

use crate::support::processes::{Background, wait_until};
use crate::support::{Scratch, http};
use client::Client;
#[cfg(unix)]
pub use page::{LIVING_SHIPS, fire, has_turn, place_at_the_top, start_small};

/// A legal fleet for [`Server::room`]: A1-A3 and B1-B2.
const FLEET: [&[usize]; 2] = [&[0, 1, 2], &[4, 5]];

/// Where `admiral` is among the bots on offer. Those of `--bot` come after it.
const ADMIRAL: usize = 4;

struct Server<'a> {
    process: Background<'a>,
    address: String,
}

impl<'a> Server<'a> {
    fn start(scratch: &'a Scratch, options: &str) -> Self {
        Self::start_with_limit(scratch, "0", options)
    }

    fn start_with_limit(scratch: &'a Scratch, time: &str, options: &str) -> Self {
        let process =
            Background::start(scratch, &format!("referee serve --port 0 -t {time} {options}"));
        Self { address: process.address(), process }
    }

    fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    fn open(&self, hello: Value) -> Client {
        let origin = format!("http://{}", self.address);
        let mut client = Client::connect(&self.address, &origin).unwrap();
        client.send(hello);
        client
    }

    #[track_caller]
    fn enter(&self, hello: Value) -> Client {
        let mut client = self.open(hello);
        let mut welcome = client.next("welcome");
        (client.code, client.token) = (welcome["code"].take(), welcome["token"].take());
        client.next("room");
        client
    }

    /// Why the server refuses a connection that begins with `hello`.
    #[track_caller]
    fn rejection(&self, hello: Value) -> String {
        let mut client = self.open(hello);
        assert_eq!(client.read()["type"], "goodbye");
        client.received.concat()
    }

    /// Anne's room, with a board of 4×4, no clocks, and bots that do not wait.
    fn room(&self, mode: &str) -> Client {
        let mut host = self.enter(json!({"do": "create", "mode": mode, "name": "Anne"}));
        host.send_ok(
            json!({"do": "design", "design": {"map": "classic", "size": "4", "fleet": "3,2"}}),
        );
        host.set(json!({"place_seconds": 0, "turn_seconds": 0, "pace": 0, "allows_hints": true}));
        host
    }

    fn join(&self, host: &Client, name: &str) -> Client {
        self.enter(json!({"do": "join", "code": host.code, "name": name}))
    }

    /// Anne and Ben, who are both asked for a fleet.
    fn placing_game(&self) -> [Client; 2] {
        let anne = self.room("online");
        let ben = self.join(&anne, "Ben");
        let mut both = [anne, ben];
        both[0].send_as_host(json!({"to": "start"}));
        both[0].await_question(0, "place");
        both[1].await_question(1, "place");
        both
    }

    /// As [`Self::placing_game`], once both have placed [`FLEET`].
    fn firing_game(&self) -> [Client; 2] {
        let [mut anne, mut ben] = self.placing_game();
        anne.place(0, FLEET);
        ben.place(1, FLEET);
        anne.await_question(0, "fire");
        [anne, ben]
    }

    /// Waits until the room of a resume message is gone.
    fn await_closing(&self, resume: &Value) {
        let hello = json!({"do": "resume", "code": resume["code"], "token": ""});
        wait_until("the room is gone", || self.rejection(hello.clone()).contains("is gone"));
    }

    /// The head and the body of the response.
    fn get_as(&self, path: &str, host: &str) -> (String, String) {
        let response =
            http::send(&self.address, &format!("GET {path}"), &[&format!("Host: {host}")], b"");
        (response.head, response.body)
    }

    /// The log of the client's game, once that is over. It has passed `referee verify`.
    fn log(&self, scratch: &Scratch, client: &mut Client) -> String {
        client.until(|room| room["game"]["id"].is_string());
        let path = format!("/games/{}.log", client.room["game"]["id"].as_str().unwrap());
        let (_, log) = self.get_as(&path, &self.address);
        scratch.write("downloaded.log", &log);
        scratch.run("referee verify downloaded.log").ok();
        log
    }
}
