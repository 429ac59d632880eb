//! Whose clock runs, and what is done when it runs out.

use serde_json::json;

use super::{FLEET, Server};
use crate::support::{Scratch, assert_contains};

#[test]
fn a_clock_that_runs_out_makes_a_random_move() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut anne = server.enter(json!({"do": "create", "mode": "online", "name": ""}));
    assert_eq!(anne.room["habits"]["place_seconds"], 60);
    let design = json!({"map": "classic", "size": "2", "fleet": "1", "rules": ["shots=4"]});
    anne.send_ok(json!({"do": "design", "design": design}));
    anne.set(json!({"place_seconds": 1, "turn_seconds": 1}));
    anne.send_as_host(json!({"to": "start", "with_bots": true}));
    let log = server.log(&scratch, &mut anne);
    assert_contains(&log, "player p2 parity");
    assert_contains(&log, "end winner=p1 reason=sunk");
    assert!(!log.contains("\nfault "));
    assert_contains(&anne.received.concat(), r#""seconds":1"#);
}

#[test]
fn each_person_at_a_screen_has_a_clock_and_keeps_the_ships_that_were_placed() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut screen = server.room("together");
    screen.set(json!({"place_seconds": 1}));
    screen.send_as_host(json!({"to": "start"}));
    screen.await_question(0, "place");
    screen.send_ok(json!({"do": "draft", "seat": 0, "ships": [[3, 7, 11], []]}));
    screen.send_ok(json!({"do": "look", "seat": 0}));
    screen.until(|room| room["game"]["sides"][0]["lapses"] == 1);
    let second = &screen.room["game"]["sides"][1];
    assert_eq!([&second["asked"], &second["seconds"]], [&json!("place"), &json!(null)]);

    screen.place(1, FLEET);
    screen.await_question(0, "fire");
    screen.send(json!({"do": "look", "seat": 0}));
    screen.until(|room| room["game"]["viewer"] == 0);
    let hulls = &screen.room["game"]["sides"][0]["board"]["truth"]["hulls"];
    assert_eq!(hulls[0]["cells"], json!([3, 7, 11]));
}

#[test]
fn a_salvo_that_the_clock_fires_goes_where_it_was_aimed() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    // At a shared screen the clock waits for the look, so the aim is sure to come in time.
    let mut screen = server.room("together");
    screen.send_as_host(json!({"to": "add", "with": {"bot": 0}}));
    screen.send_ok(json!({"do": "design", "design": {"rules": ["shots=3"]}}));
    screen.set(json!({"turn_seconds": 1}));
    screen.send_as_host(json!({"to": "start"}));
    screen.place(0, FLEET);
    screen.place(1, FLEET);
    screen.await_question(0, "fire");
    screen.send_ok(json!({"do": "aim", "seat": 0, "target": 2, "cells": [9, 14]}));
    screen.send(json!({"do": "look", "seat": 0}));
    screen.until(|room| room["game"]["fired"] == 3);
    let shots = screen.room["game"]["latest"].as_array().unwrap();
    assert!(shots.iter().all(|shot| shot["target"] == 2));
    assert_eq!([&shots[0]["cell"], &shots[1]["cell"]], [9, 14]);
}

#[test]
fn the_next_player_does_not_inherit_the_clock_of_one_who_leaves() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut anne = server.room("online");
    let [mut ben, mut cora] = ["Ben", "Cora"].map(|name| server.join(&anne, name));
    anne.set(json!({"turn_seconds": 100}));
    anne.send_as_host(json!({"to": "start"}));
    for (seat, client) in [&mut anne, &mut ben, &mut cora].into_iter().enumerate() {
        client.place(seat, FLEET);
    }
    anne.await_question(0, "fire");
    std::thread::sleep(std::time::Duration::from_millis(1100));
    anne.send(json!({"do": "leave"}));
    ben.await_question(1, "fire");
    assert_eq!(ben.room["game"]["sides"][1]["seconds"], 100.0);
}
