//! Text: reading it in [`Lines`], parsing it with [`syntax`], and formatting it for people.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

mod format;
mod lines;
pub mod syntax;

pub use format::*;
pub use lines::*;
