//! What all the rooms of a server have in common.

use std::time::Duration;

pub struct RoomConfig {
    /// The names of the bots that can be seated.
    pub opponents: Vec<String>,
    /// The name and the text of each map that can be chosen.
    pub maps: Vec<(&'static str, &'static str)>,
    /// A room is closed when nothing has happened in it for this long.
    pub idle: Duration,
}
