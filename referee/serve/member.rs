//! A browser in a room, which may be away for a while.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arena_games::seat::Seat;
use serde_json::json;
use tokio::sync::mpsc::Sender;

pub struct Member {
    /// Whoever has it is this member.
    pub token: Arc<str>,
    /// Which of its seats it has asked to see.
    pub looks_at: Option<Seat>,
    /// The way to it, or since when there has been none.
    outbox: Result<Sender<String>, Instant>,
    last_shown: String,
}

impl Member {
    pub fn new(token: Arc<str>) -> Self {
        Self { token, looks_at: None, outbox: Err(Instant::now()), last_shown: String::new() }
    }

    pub fn connect(&mut self, outbox: Sender<String>) {
        let text = "Your seat has been opened in another window.";
        self.send(json!({"type": "goodbye", "text": text, "has_moved": true}).to_string());
        (self.outbox, self.looks_at, self.last_shown) = (Ok(outbox), None, String::new());
    }

    /// Does nothing if a newer connection has taken the place of that one.
    pub fn disconnect(&mut self, outbox: &Sender<String>) {
        if self.outbox.as_ref().is_ok_and(|own| own.same_channel(outbox)) {
            self.hang_up();
        }
    }

    /// For how long it has been away, if it is.
    pub fn absence(&self) -> Option<Duration> {
        self.outbox.as_ref().err().map(Instant::elapsed)
    }

    /// Sends what it may see of the room, if that has changed.
    pub fn show(&mut self, snapshot: String) {
        if self.last_shown != snapshot {
            self.last_shown.clone_from(&snapshot);
            self.send(snapshot);
        }
    }

    pub fn dismiss(&mut self, reason: &str) {
        self.send(json!({"type": "goodbye", "text": reason}).to_string());
        self.hang_up();
    }

    /// A browser that falls too far behind is cut off, and gets the whole state when it is back.
    fn send(&mut self, message: String) {
        if self.outbox.as_ref().is_ok_and(|outbox| outbox.try_send(message).is_err()) {
            self.hang_up();
        }
    }

    fn hang_up(&mut self) {
        self.outbox = Err(Instant::now());
    }
}
