//! Filler, the game of the 42 schools, and its dialect at the 01-edu schools.
//!
//! A [`Contest`] applies the rules to a [`Map`], with the [`Piece`]s of a [`Bag`]. [`Filler`] puts
//! it on a [`Table`](crate::table::Table), where bots are sent what the original programs sent them.
//! That writes our log, or else the originals' output, which [`Translator`] turns back into a log.

mod board;
mod contest;
mod dialect;
mod game;
mod heat;
mod hosted;
mod log;
mod map;
mod original;
mod piece;
mod wire;

pub use board::{Board, Misplacement, Spot};
pub use contest::Contest;
pub use dialect::Dialect;
pub use game::{Filler, Voice};
pub use heat::Heat;
pub use log::{Entry, Header, Replay};
pub use map::{BUILT_IN_MAPS, MAX_SIDE, Map};
pub use original::{Translator, is_original};
pub use piece::{Bag, Piece};
pub use wire::{Listener, Turn};

/// The game's name, in `log` and `--game`.
pub const NAME: &str = "filler";
