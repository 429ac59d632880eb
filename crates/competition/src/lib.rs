//! Many games: matches and tournaments, the one [`Scheduler`] that plays them, and their results.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

mod advice;
pub mod check;
pub mod json;
mod pool;
mod publish;
mod scheduler;
mod series;
mod tally;
pub mod tournament;

pub use advice::advice;
pub use scheduler::*;
pub use series::*;
pub use tally::*;
