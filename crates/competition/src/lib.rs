//! Many games: matches and tournaments, the one [`scheduler`] that plays them, and their results.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

pub mod json;
mod pool;
pub mod scheduler;
pub mod series;
pub mod tally;
pub mod tournament;
