//! A browser in a room, which may be away for a while.

use std::sync::Arc;
use std::time::Duration;

use arena_games::Seat;
use serde_json::{Value, json};
use web_time::Instant;

use crate::message::goodbye;

/// Queues a message for a browser, or returns `false`. Dropping it closes the connection.
pub type Outbox = Box<dyn Fn(String) -> bool + Send>;

/// Tells the connections of one member apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ConnectionId(u64);

pub struct Member {
    /// Whoever has it is this member.
    pub token: Arc<str>,
    /// Which of its seats it has asked to see.
    pub looks_at: Option<Seat>,
    /// The `key` of its hello, if it has joined with one.
    pub join_key: Option<String>,
    /// How many games the room had started before it came.
    pub games_missed: u64,
    /// Of its last game, which it may have been away for the end of.
    pub last_outcome: Option<Value>,
    /// Or else since when it has had no connection.
    outbox: Result<Outbox, Instant>,
    connection: ConnectionId,
    last_shown: String,
}

impl Member {
    pub fn new(token: Arc<str>) -> Self {
        Self {
            token,
            looks_at: None,
            join_key: None,
            games_missed: 0,
            last_outcome: None,
            outbox: Err(Instant::now()),
            connection: ConnectionId(0),
            last_shown: String::new(),
        }
    }

    pub fn connect(&mut self, outbox: Outbox) -> ConnectionId {
        let text = "Your seat has been opened in another window.";
        self.send(json!({"type": "goodbye", "text": text, "has_moved": true}).to_string());
        (self.outbox, self.looks_at, self.last_shown) = (Ok(outbox), None, String::new());
        self.connection.0 += 1;
        self.connection
    }

    /// Does nothing if a newer connection has taken the place of that one.
    pub fn disconnect(&mut self, connection: ConnectionId) {
        if self.outbox.is_ok() && self.connection == connection {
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
        self.send(goodbye(reason).to_string());
        self.hang_up();
    }

    /// A browser that falls too far behind is cut off, and gets the whole state when it is back.
    fn send(&mut self, message: String) {
        if self.outbox.as_ref().is_ok_and(|outbox| !outbox(message)) {
            self.hang_up();
        }
    }

    fn hang_up(&mut self) {
        self.outbox = Err(Instant::now());
    }
}

/// 128 bits from a generator that is fit for secrets.
pub fn secret() -> String {
    format!("{:032x}", rand::random::<u128>())
}
