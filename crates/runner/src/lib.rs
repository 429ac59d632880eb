//! Runs bots as processes, and carries lines between them and a game. It knows no game by name.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

#[macro_use]
mod failure;

mod affinity;
pub mod bot;
mod bot_slot;
pub mod build;
mod cancel;
mod clock;
mod config;
pub mod diagnosis;
mod exchange;
mod exit_status;
pub mod file_system;
mod game_runner;
mod line_buffer;
#[cfg(unix)]
mod meter;
mod observer;
mod occupant;
mod open_files;
mod pipe;
mod process;
mod record;
pub mod shell;
mod shutdown;
mod stderr;
pub mod supervisor;
mod timekeeper;
mod transcript;
mod usage;

pub use affinity::{allowed_cores, keep_to_cores};
pub use bot::Bot;
pub use cancel::CancelToken;
pub use config::{RunConfig, StderrMode};
pub use failure::{Failure, Result, catch_panic};
pub use game_runner::{GameRunner, LocalSeat, ScheduledGame};
pub use observer::Observer;
pub use open_files::reserve_files;
pub use record::{ExitInfo, FaultCounts, FaultReport, GameRecord, MoveTimes, PlayerResult};
