//! Runs bots as processes, and carries lines between them and a game. It knows no game by name.

mod affinity;
mod bot_slot;
mod cancel;
mod config;
mod exchange;
mod game_runner;
mod line_buffer;
mod observer;
mod open_files;
mod process;
mod record;
mod stderr;
pub mod supervisor;
mod transcript;

pub use cancel::CancelToken;
pub use config::{RunConfig, StderrMode};
pub use game_runner::{GameRunner, LocalSeat, ScheduledGame};
pub use observer::Observer;
pub use open_files::reserve_files;
pub use record::{ExitInfo, FaultCounts, FaultReport, GameRecord, MoveTimes, PlayerResult};
