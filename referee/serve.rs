//! The server behind `referee serve`.
//!
//! A [`Room`](room::Room) is plain state behind a lock. Each socket's task changes it and has every
//! member sent what they may see of it. Its games are played on a thread of its own, by the same
//! host and the same rules as any other.

mod archive;
mod config;
mod game;
mod game_loop;
mod listener;
mod member;
mod message;
mod origin;
mod room;
mod rooms;
mod routes;
mod settings;
mod snapshot;
mod socket;

pub use config::{Event, Opponent, ServerConfig};
pub use listener::Server;
