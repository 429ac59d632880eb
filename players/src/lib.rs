//! The built-in players, and the starter kits.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it. The stable
//! interfaces are the commands, the bot protocol and the file formats.

pub mod battleship;
pub mod escape;
pub mod filler;
pub mod kits;
mod local_player;
pub mod registry;

pub use local_player::{LocalPlayer, ServeError};
