//! Filler, the game of the 42 schools, and its dialect at the 01-edu schools.
//!
//! A [`State`] applies the rules to a [`Map`], with [`Piece`]s from a [`PieceGenerator`].
//! [`Filler`] plays a game in a [`Session`](crate::session::Session), and sends bots what the
//! original programs sent. It writes our log or the originals' output, which [`OriginalReader`]
//! turns back into a log.

mod board;
mod cell;
mod dialect;
mod heat;
mod log;
mod logic;
mod map;
mod map_file;
mod original;
mod piece;
mod protocol;
mod state;

pub use board::{Board, PlacementError, Spot};
pub use cell::Cell;
pub use dialect::Dialect;
pub use heat::Heat;
pub use log::{FillerReplay, Header, LogEntry, NAME};
pub use logic::{Filler, OutputFormat, WRAP_VARIABLE};
pub use map::{BUILT_IN_MAPS, MAX_SIDE, Map};
pub use original::{OriginalOptions, OriginalReader, is_original};
pub use piece::{Piece, PieceGenerator};
pub use protocol::{InputParser, Turn};
pub use state::State;
