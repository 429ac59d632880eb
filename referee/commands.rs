//! The commands, each with its arguments.

pub mod bench;
pub mod bot;
pub mod check;
pub mod league;
pub mod r#match;
pub mod new;
pub mod play;
pub mod serve;
pub mod standings;
pub mod tournament;
pub mod verify;
