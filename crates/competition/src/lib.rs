//! Many games: matches, tournaments and leagues, their results, and the one [`Scheduler`] that
//! plays them.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

mod advice;
pub mod check;
pub mod database;
pub mod json;
pub mod league;
mod pool;
pub mod publish;
mod scheduler;
mod series;
mod tally;
pub mod tournament;

pub use advice::advice;
pub use scheduler::*;
pub use series::*;
pub use tally::*;
