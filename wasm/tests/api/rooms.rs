//! Playing in a room, saving it and opening it again.

use std::thread::sleep;
use std::time::Duration;

use arena_wasm::{LocalRoom, LogFile};
use serde_json::{Value, json};

use crate::client::{ADMIRAL, Client};

const FLEET: [&[usize]; 3] = [&[0, 1, 2], &[3, 4], &[62, 63]];

fn against_admiral() -> Client {
    let mut client = Client::create("solo");
    client.send(json!({"do": "design", "design": {"size": "8", "fleet": "3,2,2"}}));
    client.seat_bot(1, ADMIRAL);
    client
}

/// Places [`FLEET`], and fires at the first cells until the game ends or has had these `turns`.
fn play(client: &mut Client, turns: usize) {
    client.advance(usize::MAX);
    client.send(json!({"do": "place", "seat": 0, "ships": FLEET}));
    for cell in 0..turns {
        client.send(json!({"do": "fire", "seat": 0, "target": 1, "cells": [cell]}));
        client.advance(usize::MAX);
    }
}

/// What `admiral` thinks of the person's board before its first shot of a new game.
fn first_heat(mut client: Client) -> String {
    client.command(json!({"to": "start"}));
    play(&mut client, 64);
    let log = client.room.log().unwrap();
    log.lines().find(|line| line.starts_with("heat p2")).unwrap().to_owned()
}

#[test]
fn admiral_knows_as_much_after_a_reload_and_nothing_after_a_game_that_was_left() {
    // It learns from its own shots too, and those follow a room's seeds, so one room is copied.
    let mut original = against_admiral();
    for _ in 0..2 {
        original.command(json!({"to": "start"}));
        play(&mut original, 64);
    }
    let mut client = original.reloaded();
    let (untaught, taught) = (first_heat(against_admiral()), first_heat(original));
    assert_ne!(taught, untaught);

    assert_eq!(first_heat(client.reloaded()), taught);
    client.command(json!({"to": "reset"}));
    assert_eq!(first_heat(client.reloaded()), taught);
    client.command(json!({"to": "start"}));
    play(&mut client, 2);
    client.command(json!({"to": "reset"}));
    assert_eq!(first_heat(client), untaught);
}

#[test]
fn a_reload_after_any_reply_shows_the_same_and_the_game_goes_on() {
    let mut client = Client::create("watch");
    client.send(json!({"do": "design", "design": {"map": "salvo", "size": "7", "fleet": "3,2"}}));
    (0..4).for_each(|seat| client.seat_bot(seat, seat + 1));
    client.command(json!({"to": "set", "habits": {"draws_order": true}}));
    client.command(json!({"to": "start"}));
    while client.room.delay().is_some() {
        client.advance(1);
        let reloaded = client.reloaded();
        assert_eq!(reloaded.shown, client.shown);
        assert_eq!(reloaded.room.log(), client.room.log());
        client = reloaded;
    }
    assert_eq!(client.shown["game"]["id"], client.room.log_id().unwrap());
    let log = LogFile::read(client.room.log().unwrap().into()).unwrap();
    assert!(!log.game(1).unwrap().html().contains("The log is damaged"));
}

#[test]
fn the_longest_game_is_saved_in_a_megabyte() {
    let mut client = Client::create("watch");
    client.send(json!({"do": "design", "design": {"size": "26", "fleet": "1"}}));
    (0..4).for_each(|seat| client.seat_bot(seat, ADMIRAL - 1));
    client.start(1);
    client.advance(usize::MAX);
    assert!(client.room.log().unwrap().len() > 1_000_000);
    assert!(client.room.save().unwrap().len() < 1_000_000);
    assert_eq!(client.reloaded().shown["game"]["latest"], client.shown["game"]["latest"]);
}

#[test]
fn a_clock_that_runs_out_places_the_fleet() {
    let mut client = against_admiral();
    client.command(json!({"to": "set", "habits": {"place_seconds": 1}}));
    client.command(json!({"to": "start"}));
    while let Some(delay) = client.room.delay() {
        sleep(Duration::from_secs_f64(delay / 1000.0));
        client.advance(1);
    }
    let side = &client.shown["game"]["sides"][0];
    assert_eq!((&side["asked"], &side["lapses"]), (&json!("fire"), &json!(1)));
}

#[test]
fn messages_are_answered_in_order_and_leaving_leaves_nothing_saved() {
    let mut client = against_admiral();
    client.command(json!({"to": "start"}));
    play(&mut client, 0);
    let messages = [
        json!({"do": "hint", "target": 1}),
        json!({"do": "fire", "seat": 0, "target": 1, "cells": [64]}),
        json!({"do": "fire", "seat": 0, "target": 1, "cells": [0]}),
        json!({"do": "ping"}),
        json!("nonsense"),
        json!({"do": "leave"}),
    ];
    let answers = messages.into_iter().flat_map(|message| client.send(message));
    let kinds = Value::from_iter(answers.map(|mut answer| answer["type"].take()));
    assert_eq!(kinds, json!(["hint", "refusal", "room", "pong", "refusal", "goodbye"]));
    assert_eq!((client.room.save(), client.room.delay()), (None, None));
}

#[test]
fn a_save_that_is_missing_or_damaged_or_of_another_room_is_refused() {
    let mut client = against_admiral();
    client.command(json!({"to": "start"}));
    play(&mut client, 2);
    let with = |pointer: &str, value: Value| {
        let mut saved: Value = serde_json::from_str(&client.room.save().unwrap()).unwrap();
        *saved.pointer_mut(pointer).unwrap() = value;
        Some(saved.to_string())
    };
    let saves = [
        None,
        Some("{".to_owned()),
        against_admiral().room.save(),
        with("/room/seats", json!([])),
        with("/room/seats/1/0/bot", json!(5)),
        with("/room/settings/size", json!("2")),
        with("/game", Value::Null),
        with("/game/replies/0/0", json!(3)),
        with("/game/replies/3/0", json!(1)),
        with("/game/replies/3/1", json!("Z99")),
    ];
    for (index, saved) in saves.into_iter().enumerate() {
        let refusal = LocalRoom::open(&client.resume, saved).err();
        assert!(refusal.is_some_and(|text| text.starts_with("That game is gone")), "{index}");
    }
}
