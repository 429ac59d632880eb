//! What a browser can ask for. Seats and cells are numbered from 0, cells row by row.

use anyhow::anyhow;
use arena_text::printable;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::map_settings::MapChange;
use crate::options::OptionsChange;

pub fn parse_message<T: DeserializeOwned>(text: &str) -> anyhow::Result<T> {
    serde_json::from_str(text).map_err(|error| {
        anyhow!("That message makes no sense: {}", printable(&error.to_string(), 200))
    })
}

/// The answer to a message that has changed nothing.
pub fn refusal(error: &anyhow::Error) -> Value {
    json!({"type": "refusal", "text": error.to_string()})
}

/// The last message of a connection.
pub fn goodbye(reason: &str) -> Value {
    json!({"type": "goodbye", "text": reason})
}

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
        /// A secret of the page's, by which a hello that is repeated gets the same seat.
        key: Option<String>,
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
    ChangeMap {
        #[serde(rename = "design")]
        change: MapChange,
    },
    /// Asks for a random fleet.
    Suggest,
    /// The ships that are placed so far.
    Draft(FleetChoice),
    Place(FleetChoice),
    /// The target and the cells that are chosen so far.
    Aim(ShotChoice),
    Fire(ShotChoice),
    /// At a shared screen: the others are looking away.
    Look {
        seat: usize,
    },
    Hint {
        target: usize,
    },
    /// Puts out somebody who has been away for long, as if they had left.
    Dismiss {
        seat: usize,
    },
    /// Has the answer `pong`, by which a page knows that its connection lives.
    Ping,
    /// Has the answer `goodbye`.
    Leave,
}

#[derive(Deserialize)]
pub struct FleetChoice {
    pub seat: usize,
    pub ships: Vec<Vec<usize>>,
}

#[derive(Deserialize)]
pub struct ShotChoice {
    pub seat: usize,
    pub target: usize,
    pub cells: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(tag = "to", rename_all = "snake_case")]
pub enum HostCommand {
    /// Fills a chair, or with the index after the last adds one.
    Seat {
        index: usize,
        with: Occupant,
    },
    Add {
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
        change: OptionsChange,
    },
    Name {
        name: String,
    },
    Start {
        /// Whether the host has seen that seats are empty, and wants bots in them.
        #[serde(default)]
        with_bots: bool,
    },
    /// Ends the game, if one is on, and goes back to the settings.
    Reset,
}

/// Whom the host can seat.
#[derive(Deserialize, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    /// Whoever joins next.
    Nobody,
    /// One of those on offer, by its place among them. A browser never supplies a command.
    Bot(usize),
    /// Somebody at the host's own screen.
    Person(String),
}
