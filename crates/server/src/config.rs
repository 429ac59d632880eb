//! What the server's owner has decided. No browser can change it.

use std::time::Duration;

use arena_runner::{Bot, PlayerResult, RunConfig};

pub struct ServerConfig {
    pub opponents: Vec<Opponent>,
    /// Its token stops the whole server.
    pub run: RunConfig,
    pub max_rooms: usize,
    pub idle: Duration,
    pub on_event: Box<dyn Fn(Event<'_>) + Send + Sync>,
}

impl ServerConfig {
    /// One for each seat, and some for pages and for those who are on their way in.
    pub fn max_connections(&self) -> usize {
        4 * self.max_rooms + 256
    }
}

/// A bot that can be given a seat.
pub struct Opponent {
    pub bot: Bot,
    /// How strong it is, if it is built in.
    pub level: Option<&'static str>,
}

/// What the owner may want to know, and browsers are not told.
pub enum Event<'a> {
    BotPlayed(&'a Bot, &'a PlayerResult),
    GameFailed(&'a anyhow::Error),
}
