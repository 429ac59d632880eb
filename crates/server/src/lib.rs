//! The server behind `referee serve`.
//!
//! Each room is plain state behind a lock, which the tasks of its sockets change. Its games are
//! played on a thread of its own, by the same runner and the same rules as any other.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

mod archive;
mod config;
mod game_loop;
mod rooms;
mod routes;
mod run;
mod socket;

pub use config::{Event, Opponent, ServerConfig};
pub use run::serve;
