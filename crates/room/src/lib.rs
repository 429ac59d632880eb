//! A room of people and bots who play Battleship in browsers, as a state machine.
//!
//! [`Room`] takes the messages of its members, and sends each a snapshot of what they may see. It
//! starts no thread, socket or bot: whoever owns it plays its [`RoomGame`].
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

mod assist;
mod chair;
mod config;
mod game;
mod member;
mod message;
mod settings;
mod snapshot;
mod state;

pub use chair::Chair;
pub use config::RoomConfig;
pub use game::RoomGame;
pub use member::{ConnectionId, secret};
pub use message::{ClientMessage, Hello};
pub use settings::RoomOptions;
pub use state::Room;
