//! Escape, the configurable race game of WPI's course CS4233, by its rules of late 2020.
//!
//! [`read_egc`] reads a [`Map`], and a [`State`] applies its rules. [`Escape`] plays a game in a
//! [`Session`](crate::session::Session), and [`EscapeReplay`] reads its log back. A bot uses
//! [`InputParser`].

mod egc;
mod grid;
mod input_parser;
mod log;
mod logic;
mod map;
mod map_lines;
mod path_search;
mod state;

pub use egc::read_egc;
pub use grid::{Area, Pattern, Point, Shape};
pub use input_parser::{InputParser, Request};
pub use log::{EscapeReplay, Header, LogEntry, NAME};
pub use logic::Escape;
pub use map::{Conflict, Map, Piece, PieceKind, Terrain};
pub use path_search::PathSearch;
pub use state::{Move, MoveError, State};
