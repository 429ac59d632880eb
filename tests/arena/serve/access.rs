//! Who is let in, and the limits on what they can use.

use std::time::{Duration, Instant};

use serde_json::json;

use super::Server;
use super::client::Client;
use crate::support::{Scratch, assert_contains};

#[test]
fn a_seat_is_held_by_a_token_that_nobody_else_is_sent() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let ([anne, mut ben], elsewhere) = (server.firing_game(), server.room("solo"));
    let token = anne.token.as_str().unwrap();
    assert_eq!(token.len(), 32);
    ben.catch_up();
    assert!(!ben.received.concat().contains(token));
    for token in [json!(""), json!(token[..31]), elsewhere.token] {
        let hello = json!({"do": "resume", "code": anne.code, "token": token});
        assert_contains(&server.rejection(hello), "no longer in that room");
    }
    let join = |code| server.rejection(json!({"do": "join", "code": code, "name": ""}));
    assert_contains(&join(elsewhere.code), "not open to others");
    assert_contains(&join(anne.code), "A game is on");
    assert_contains(&join(json!("AAAAA")), "no such room");
}

#[test]
fn other_origins_and_hosts_are_refused_unless_named() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--origin https://games.example/");
    for (origin, is_admitted) in [
        ("https://games.example", true),
        ("http://games.example", false),
        ("https://other.example", false),
        ("http://127.0.0.1:1", false),
        ("null", false),
    ] {
        assert_eq!(Client::connect(&server.address, origin).is_some(), is_admitted, "{origin}");
    }
    for (host, status) in [
        ("localhost:80", 200),
        ("[::1]", 200),
        ("games.example", 200),
        ("localhost.other.example", 403),
    ] {
        assert_contains(&server.get_as("/", host).0, &format!("HTTP/1.1 {status}"));
    }
    assert_contains(&server.get_as("/", "localhost").0, "frame-ancestors 'none'");
    for path in ["/games/0.log", "/games/..%2Fout", "/out"] {
        assert_contains(&server.get_as(path, "localhost").0, "HTTP/1.1 404");
    }
}

#[test]
fn rooms_and_seats_are_limited() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--rooms 1");
    let anne = server.room("online");
    let mut members = Vec::from(["Ben", "Cora", "Dan"].map(|name| server.join(&anne, name)));
    let fifth = json!({"do": "join", "code": anne.code, "name": "Eve"});
    assert_contains(&server.rejection(fifth), "The room is full");
    let create = json!({"do": "create", "mode": "solo", "name": ""});
    assert_contains(&server.rejection(create.clone()), "rooms are taken");

    let resume = anne.resume_message();
    members.push(anne);
    members.iter_mut().for_each(|member| member.send(json!({"do": "leave"})));
    server.await_closing(&resume);
    server.enter(create);
}

#[test]
fn too_large_a_message_costs_the_connection_but_not_the_seat() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut anne = server.room("solo");
    let ping = |bytes: usize| format!("{:bytes$}", r#"{"do": "ping"}"#);
    anne.send(ping(16 * 1024));
    anne.next("pong");
    anne.send(ping(16 * 1024 + 1));
    assert!(!anne.socket.read().is_ok_and(|message| message.is_text()));
    server.enter(anne.resume_message());
}

#[test]
fn a_flood_of_messages_is_slowed_down_and_none_is_lost() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let (mut anne, started) = (server.room("solo"), Instant::now());
    (0..122).for_each(|_| anne.send(json!({"do": "ping"})));
    (0..122).for_each(|_| drop(anne.next("pong")));
    // A busy machine can only make it longer.
    assert!(started.elapsed() >= Duration::from_secs(1));
}
