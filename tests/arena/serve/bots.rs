//! The bots of a room, and their processes.

use rustix::process::Signal;
use serde_json::json;

use super::client::Client;
use super::{ADMIRAL, FLEET, Server};
use crate::support::processes::{running_in, wait_until};
use crate::support::scripted::assert_refused;
use crate::support::{Scratch, assert_contains};

/// A bot that plays as `hunter`, and whose processes can be told from the server.
const HERON: &str = "--bot 'heron=sh -c \"referee bot hunter; : heron\"'";

fn has_heron(scratch: &Scratch) -> bool {
    running_in(scratch).iter().any(|line| line.contains("heron") && !line.contains(" serve "))
}

/// A game against [`HERON`] in which Anne is on turn.
fn against_heron(server: &Server) -> Client {
    let mut anne = server.room("solo");
    anne.seat_bot(1, ADMIRAL + 1);
    anne.send_as_host(json!({"to": "start"}));
    anne.place(0, FLEET);
    anne.await_question(0, "fire");
    anne
}

#[test]
fn admiral_stays_one_process_over_rematches_and_so_learns() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let first_heat = |anne: &mut Client| {
        anne.seat_bot(1, ADMIRAL);
        anne.send_as_host(json!({"to": "start"}));
        anne.place(0, FLEET);
        anne.play_out_from(0);
        let log = server.log(&scratch, anne);
        log.lines().find(|line| line.starts_with("heat p2 p1 ")).unwrap().to_owned()
    };
    let mut anne = server.room("solo");
    let [first, second, third] = [(); 3].map(|()| first_heat(&mut anne));
    assert!(first != second && second != third);
    assert_eq!(first_heat(&mut server.room("solo")), first, "a new room has a new admiral");
}

#[test]
fn a_built_in_player_is_never_late() {
    let scratch = Scratch::new();
    let server = Server::start_with_limit(&scratch, "0.001", "--startup 0.001 --budget 0.001");
    let mut anne = server.room("solo");
    anne.seat_bot(1, ADMIRAL);
    anne.send_as_host(json!({"to": "start"}));
    anne.place(0, FLEET);
    anne.play_out_from(0);
    assert_contains(&server.log(&scratch, &mut anne), "reason=sunk");
}

#[test]
fn a_bot_of_the_servers_owner_is_offered_by_name_alone() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, HERON);
    let mut anne = against_heron(&server);
    anne.play_out_from(0);
    let log = server.log(&scratch, &mut anne);
    assert_contains(&log, "player p2 heron");
    assert_contains(&log, "reason=sunk");
    assert_contains(&anne.received[0], r#"{"level":null,"name":"heron"}"#);
    assert!(!(anne.received.concat() + &log).contains("bot hunter"));

    assert_refused(&scratch, "referee serve --port 0 --bot heron", &["NAME=COMMAND"]);
    assert_refused(&scratch, "referee serve --port 0 --bot a=./absent", &["absent"]);
    let taken = format!("referee serve --port {}", server.address.rsplit(':').next().unwrap());
    assert_refused(&scratch, &taken, &["cannot listen"]);
}

#[test]
fn an_idle_room_is_closed_and_its_bots_are_gone() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &format!("--idle 3 {HERON}"));
    let mut anne = against_heron(&server);
    assert!(has_heron(&scratch));
    assert_contains(&anne.next("goodbye").to_string(), "The room was closed");
    wait_until("the bot is gone", || !has_heron(&scratch));
    server.await_closing(&anne.resume_message());
}

#[test]
fn a_room_is_not_idle_while_its_bots_are_watched() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--idle 3");
    let mut anne = server.room("watch");
    // No game here has fewer than nine turns.
    anne.set(json!({"pace": 450}));
    anne.send_as_host(json!({"to": "start"}));
    anne.until(|room| room["game"]["fired"] == 9);
}

#[test]
fn ctrl_c_stops_the_server_and_its_bots() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, HERON);
    let _anne = against_heron(&server);
    assert!(has_heron(&scratch));
    server.process.signal(Signal::INT);
    server.process.finish();
    wait_until("all are gone", || running_in(&scratch).is_empty());
}
