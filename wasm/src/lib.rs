//! What the static site's workers call: a room with its bots, and the reader of logs.
//!
//! It compiles for any target, so that it can be tested and timed without a browser.
//! `workers/bindings.d.ts` has the same interface as the scripts see it.

mod bot;
mod local_game;
mod local_room;
mod log_file;

pub use local_room::LocalRoom;
pub use log_file::{LogFile, LoggedGame};
