//! The server checks every action, and one that it refuses changes nothing.

use serde_json::{Value, json};

use super::client::Client;
use super::{FLEET, Server};
use crate::support::{Scratch, assert_contains};

/// Has `both[sender]` send each message, and sees that nobody is sent anything but its refusal.
#[track_caller]
fn assert_refused(both: &mut [Client; 2], sender: usize, cases: &[(impl ToString, &str)]) {
    // Unlike a ping, a hint waits for the room's lock, and so for a broadcast that is under way.
    both[0].send(json!({"do": "hint", "target": 99}));
    both[0].next("refusal");
    both.iter_mut().for_each(Client::catch_up);
    let mut expected = both.each_ref().map(|client| client.received.len());
    for (message, reason) in cases {
        both[sender].send(message.to_string());
        assert_contains(both[sender].next("refusal")["text"].as_str().unwrap(), reason);
    }
    expected[sender] += cases.len();
    both.iter_mut().for_each(Client::catch_up);
    assert_eq!(both.each_ref().map(|client| client.received.len()), expected);
}

fn fire(seat: usize, target: usize, cells: &[usize]) -> Value {
    json!({"do": "fire", "seat": seat, "target": target, "cells": cells})
}

fn host(message: Value) -> Value {
    json!({"do": "host", "order": message})
}

#[test]
fn an_illegal_fleet_is_refused_and_another_can_be_placed() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut both = server.placing_game();
    let place = |seat: usize, ships: Value| json!({"do": "place", "seat": seat, "ships": ships});
    let cases = [
        (place(0, json!([])), "cruiser"),
        (place(0, json!([[0, 1, 2]])), "destroyer"),
        (place(0, json!([[0, 1, 2], [2, 6]])), "A3"),
        (place(0, json!([[2, 3, 4], [8, 9]])), "A3"),
        (place(0, json!([[0, 1, 2], [4, 5], [8, 9]])), "C1"),
        (place(0, json!([[0, 1, 2], []])), ""),
        (place(0, json!([[0, 1, 2], [15, 16]])), "off the board"),
        (place(1, json!(FLEET)), "not your seat"),
        (place(2, json!(FLEET)), "no such seat"),
        (fire(0, 1, &[0]), "not your turn"),
        (json!({"do": "look", "seat": 1}), "not your seat"),
        (json!({"do": "hint", "target": 1}), "no fleet yet"),
    ];
    assert_refused(&mut both, 0, &cases);
    both[0].place(0, FLEET);
    assert_refused(&mut both, 0, &[(place(0, json!(FLEET)), "not your turn")]);
}

#[test]
fn an_illegal_shot_is_refused_and_the_log_has_no_trace_of_it() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut both = server.firing_game();
    both[0].fire(0, 0);
    both[1].fire(1, 15);
    let cases = [
        (fire(0, 1, &[0]), "shot already"),
        (fire(0, 1, &[16]), "off the board"),
        (fire(0, 1, &[usize::MAX]), "off the board"),
        (fire(0, 1, &[]), "not 0"),
        (fire(0, 1, &[1, 2]), "not 2"),
        (fire(0, 0, &[1]), "p1"),
        (fire(0, 2, &[1]), "no such seat"),
        (json!({"do": "hint", "target": 9}), "no such seat"),
        (json!({"do": "design", "design": {"map": "sheep7"}}), "A game is on"),
        (host(json!({"to": "start"})), "A game is on"),
        (host(json!({"to": "seat", "index": 1, "with": "nobody"})), "A game is on"),
        (host(json!({"to": "reset"})), "Others are still playing"),
    ];
    assert_refused(&mut both, 0, &cases);
    assert_refused(
        &mut both,
        1,
        &[(fire(1, 0, &[1]), "not your turn"), (fire(0, 1, &[1]), "not your seat")],
    );

    for cell in [1, 2, 4] {
        both[0].fire(0, cell);
        both[1].fire(1, cell);
    }
    both[0].fire(0, 5);
    let log = server.log(&scratch, &mut both[1]);
    assert_eq!((log.matches("\nshot ").count(), log.matches("\nfault ").count()), (9, 0));
    assert_contains(&log, "end winner=p1 reason=sunk");
    assert_refused(&mut both, 1, &[(fire(1, 0, &[9]), "No game is on")]);
}

#[test]
fn only_the_host_sets_up_a_room_and_only_within_bounds() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut anne = server.room("online");
    anne.set(json!({"allows_hints": false}));
    let set = |name: &str| host(json!({"to": "set", "habits": {name: u32::MAX}}));
    let design = |design: Value| json!({"do": "design", "design": design});
    let cases = [
        (set("turn_seconds"), "3600 seconds"),
        (set("pace"), "5000 ms"),
        (design(json!({"map": "maps/classic.map"})), "no such map"),
        (design(json!({"map": "classic", "size": "27"})), "1 to 26"),
        (design(json!({"map": "classic", "size": "2", "fleet": "5"})), "fit"),
        (design(json!({"map": "classic", "fleet": vec!["1"; 41].join(",")})), "40 ships"),
        (design(json!({"map": "classic", "rules": ["shots=0"]})), "0"),
        (host(json!({"to": "seat", "index": 1, "with": {"bot": 5}})), "no such player"),
        (host(json!({"to": "seat", "index": 1, "with": {"bot": "true"}})), "makes no sense"),
        (host(json!({"to": "seat", "index": usize::MAX, "with": "nobody"})), "four seats"),
        (host(json!({"to": "remove", "index": 1})), "has to stay"),
        (host(json!({"to": "raise", "index": 0})), "has to stay"),
        (json!({"do": "hint", "target": 1}), "Hints are off"),
    ];
    let ben = server.join(&anne, "Ben");
    let mut both = [anne, ben];
    assert_refused(&mut both, 0, &cases);
    let messages = [host(json!({"to": "start"})), design(json!({"map": "sheep7"}))];
    assert_refused(&mut both, 1, &messages.map(|message| (message, "Only the room's host")));
}

#[test]
fn a_malformed_message_is_refused_and_the_game_goes_on() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut both = server.firing_game();
    let deep = format!(r#"{{"do": "fire", "cells": {}"#, "[".repeat(10_000));
    let messages = [
        "",
        "A1",
        "null",
        "{}",
        r#"{"do": "win"}"#,
        r#"{"do": "fire"}"#,
        r#"{"do": "fire", "seat": 0, "target": 1, "cells": [-1]}"#,
        r#"{"do": "fire", "seat": 0, "target": 1, "cells": [1e99]}"#,
        r#"{"do": "create", "mode": "solo", "name": ""}"#,
        &deep,
    ];
    assert_refused(&mut both, 0, &messages.map(|message| (message, "makes no sense")));
    assert_contains(&server.rejection(fire(0, 1, &[0])), "makes no sense");
    both[0].fire(0, 0);
}
