//! Draws replays as lines of styled text, and as an HTML page.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it. The stable
//! interfaces are the commands, the bot protocol and the file formats.

pub mod battleship;
mod escape;
mod filler;
pub mod game_info;
pub mod load;
pub mod page;
pub mod page_data;
mod palette;
pub mod picture;
pub mod replay_view;
