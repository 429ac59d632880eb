//! What all the rooms of a server have in common.

use std::time::Duration;

pub struct RoomConfig {
    /// The bots that can be seated, the built-in ones first.
    pub opponents: Vec<OpponentInfo>,
    /// A room is closed when nothing has happened in it for this long.
    pub idle: Duration,
}

pub struct OpponentInfo {
    pub name: String,
    /// How strong it is, if it is built in.
    pub level: Option<&'static str>,
}
