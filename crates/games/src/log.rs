//! What the logs of all games have in common.

mod entries;
mod header;
mod reader;
mod summary;

pub use entries::{End, fault_line, note_line, winner};
pub use header::LogHeader;
pub use reader::{LogReader, MAX_GAME_LINES, Replay, TitleLine, is_title};
pub use summary::{GameSummary, Summariser};
