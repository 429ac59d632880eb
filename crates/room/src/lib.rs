//! A room of people and bots who play Battleship in browsers, as a state machine, and its page.
//!
//! [`Room`] takes the messages of its members, and sends each a snapshot of what they may see. It
//! starts no thread, socket or bot: whoever owns it plays its [`RoomGame`].
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

mod answers;
mod assist;
mod chair;
mod config;
mod draft;
mod game;
mod host;
mod map_settings;
mod member;
mod message;
mod options;
pub mod page;
mod play;
mod receive;
mod saved;
mod snapshot;
mod state;

pub use chair::Chair;
pub use config::{OpponentInfo, RoomConfig};
pub use game::RoomGame;
pub use member::{ConnectionId, secret};
pub use message::{ClientMessage, Hello, Mode, goodbye, parse_message, refusal};
pub use receive::{Response, Search};
pub use saved::SavedRoom;
pub use state::Room;
