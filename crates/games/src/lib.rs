//! The rules of each game, with its wire lines and its log. No files, clocks or threads.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it. The stable
//! interfaces are the commands, the bot protocol and the file formats.
//!
//! [`session`] is the seam between a game and whatever runs it.

pub mod battleship;
pub mod escape;
pub mod fault;
pub mod filler;

pub mod log;
pub mod names;
pub mod protocol;
pub mod rng;
pub mod seat;
pub mod session;
pub mod setup;
