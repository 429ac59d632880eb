//! The rules of each game, with its wire lines and its log. No files, clocks or threads.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.
//!
//! [`Session`] is the seam between a game and whatever runs it.

pub mod battleship;
pub mod escape;
mod fault;
pub mod filler;

mod log;
mod names;
mod protocol;
mod rng;
mod seat;
mod session;
mod setup;

pub use fault::*;
pub use log::*;
pub use names::*;
pub use protocol::*;
pub use rng::*;
pub use seat::*;
pub use session::*;
pub use setup::*;
