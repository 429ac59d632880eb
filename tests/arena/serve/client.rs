//! Speaks to the server as the page does.

use serde_json::{Value, json};
use tungstenite::WebSocket;
use tungstenite::client::IntoClientRequest;

use crate::support::socket::Socket;

pub struct Client {
    pub socket: WebSocket<Socket>,
    pub code: Value,
    pub token: Value,
    /// The latest room snapshot.
    pub room: Value,
    /// Every message but `pong`, byte for byte.
    pub received: Vec<String>,
}

impl Client {
    /// `None` if the server turns the connection down.
    pub fn connect(address: &str, origin: &str) -> Option<Self> {
        let stream = Socket::connect(address);
        let mut request = format!("ws://{address}/socket").into_client_request().unwrap();
        request.headers_mut().insert("origin", origin.parse().unwrap());
        let (socket, _) = tungstenite::client(request, stream).ok()?;
        Some(Self {
            socket,
            code: Value::Null,
            token: Value::Null,
            room: Value::Null,
            received: Vec::new(),
        })
    }

    /// The first message of a connection that returns to this seat.
    pub fn resume_message(&self) -> Value {
        json!({"do": "resume", "code": self.code, "token": self.token})
    }

    pub fn send(&mut self, message: impl ToString) {
        self.socket.send(message.to_string().into()).unwrap();
    }

    #[track_caller]
    pub fn read(&mut self) -> Value {
        let text = match self.socket.read() {
            Ok(message) => message.to_string(),
            Err(error) => panic!("{error}, after {:#?}", self.received.last()),
        };
        let message: Value = serde_json::from_str(&text).unwrap();
        if message["type"] == "room" {
            self.room = message.clone();
        }
        self.received.extend((message["type"] != "pong").then_some(text));
        message
    }

    /// The next message of this `kind`. Only room snapshots may come before it.
    #[track_caller]
    pub fn next(&mut self, kind: &str) -> Value {
        loop {
            let message = self.read();
            if message["type"] == kind {
                return message;
            }
            assert_eq!(message["type"], "room", "expected {kind}, not {message}");
        }
    }

    #[track_caller]
    pub fn until(&mut self, condition: impl Fn(&Value) -> bool) {
        while !condition(&self.room) {
            self.next("room");
        }
    }

    /// Reads all that has been sent so far.
    #[track_caller]
    pub fn catch_up(&mut self) {
        self.send(json!({"do": "ping"}));
        self.next("pong");
    }

    /// Fails if the message is refused.
    #[track_caller]
    pub fn send_ok(&mut self, message: Value) {
        self.send(message);
        self.catch_up();
    }

    #[track_caller]
    pub fn send_as_host(&mut self, message: Value) {
        self.send_ok(json!({"do": "host", "order": message}));
    }

    pub fn set(&mut self, changes: Value) {
        self.send_as_host(json!({"to": "set", "habits": changes}));
    }

    pub fn seat_bot(&mut self, index: usize, bot: usize) {
        self.send_as_host(json!({"to": "seat", "index": index, "with": {"bot": bot}}));
    }

    #[track_caller]
    pub fn await_question(&mut self, seat: usize, kind: &str) {
        self.until(|room| room["game"]["sides"][seat]["asked"] == kind);
    }

    #[track_caller]
    pub fn place<const SHIPS: usize>(&mut self, seat: usize, ships: [&[usize]; SHIPS]) {
        self.await_question(seat, "place");
        self.send_ok(json!({"do": "place", "seat": seat, "ships": ships[..]}));
    }

    /// Waits for the turn in a game of two, fires, and waits for the result.
    #[track_caller]
    pub fn fire(&mut self, seat: usize, cell: usize) {
        self.await_question(seat, "fire");
        let before = self.room["game"]["fired"].clone();
        self.send(json!({"do": "fire", "seat": seat, "target": 1 - seat, "cells": [cell]}));
        self.until(|room| room["game"]["fired"] != before);
    }

    /// Fires at one cell after another until its game against a bot is over.
    pub fn play_out_from(&mut self, first: usize) {
        for cell in first.. {
            let is_over = |room: &Value| room["game"]["id"].is_string();
            self.until(|room| is_over(room) || room["game"]["sides"][0]["asked"] == "fire");
            if is_over(&self.room) {
                return;
            }
            self.fire(0, cell);
        }
    }
}
