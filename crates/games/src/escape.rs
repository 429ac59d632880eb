//! Escape, the configurable race game of WPI's course CS4233, by its rules of late 2020.
//!
//! [`read_egc`] reads a [`Map`], and a [`Race`] applies its rules. [`Escape`] puts that on a
//! [`Table`](crate::table::Table), and [`Replay`] reads its log back. A bot's side is [`Listener`].

mod egc;
mod grid;
mod hosted;
mod lines;
mod listener;
mod log;
mod map;
mod race;
mod search;

pub use egc::read_egc;
pub use grid::{Area, Pattern, Point, Shape};
pub use hosted::Escape;
pub use listener::{Cue, Listener};
pub use log::{Entry, Header, Replay};
pub use map::{Conflict, Kind, Map, Piece, Terrain};
pub use race::{Move, MoveError, Race};
pub use search::Search;

/// The game's name, in `hello` and in `log`.
pub const NAME: &str = "escape";
