//! Draws replays as lines of styled text, and as an HTML page.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

pub mod battleship;
mod escape;
mod filler;
mod game_info;
mod heat_view;
pub mod load;
pub mod page;
mod page_data;
mod palette;
mod picture;
mod replay_view;

pub use game_info::*;
pub use heat_view::*;
pub use page_data::*;
pub use picture::*;
pub use replay_view::*;
