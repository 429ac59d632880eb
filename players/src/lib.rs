//! The built-in players, and the starter kits.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

pub mod battleship;
pub mod escape;
pub mod filler;
pub mod kits;
mod local_player;
pub mod registry;

pub use local_player::{LocalPlayer, ServeError};
