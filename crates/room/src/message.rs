//! What a browser can ask for. Seats and cells are numbered from 0, cells row by row.

use serde::Deserialize;

use crate::settings::{MapSettings, RoomOptions};

/// The first message of a socket.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Hello {
    Create {
        mode: Mode,
        name: String,
        #[serde(default)]
        room: String,
    },
    Join {
        code: String,
        name: String,
    },
    Resume {
        code: String,
        token: String,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Solo,
    /// Several people at one screen.
    Together,
    Watch,
    Online,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum ClientMessage {
    /// For the room's host alone.
    Host {
        #[serde(rename = "order")]
        command: HostCommand,
    },
    /// Needs a search, and is for the host alone.
    #[serde(rename = "design")]
    MapSettings {
        #[serde(rename = "design")]
        settings: MapSettings,
    },
    /// Asks for a random fleet.
    Suggest,
    Place {
        seat: usize,
        ships: Vec<Vec<usize>>,
    },
    Fire {
        seat: usize,
        target: usize,
        cells: Vec<usize>,
    },
    /// At a shared screen: the others are looking away.
    Look {
        seat: usize,
    },
    Hint {
        target: usize,
    },
    /// Has the answer `pong`, by which a page knows that its connection lives.
    Ping,
    Leave,
}

#[derive(Deserialize)]
#[serde(tag = "to", rename_all = "snake_case")]
pub enum HostCommand {
    /// Fills a chair, or with the index after the last adds one.
    Seat {
        index: usize,
        with: Occupant,
    },
    Remove {
        index: usize,
    },
    /// Swaps a chair with the one before it.
    Raise {
        index: usize,
    },
    Set {
        #[serde(rename = "habits")]
        options: RoomOptions,
    },
    Name {
        name: String,
    },
    Start,
    /// Ends the game, if one is on, and goes back to the settings.
    Reset,
}

/// Whom the host can seat.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    /// Whoever joins next.
    Nobody,
    /// One of those on offer, by its place among them. A browser never supplies a command.
    Bot(usize),
    /// Somebody at the host's own screen.
    Person(String),
}
