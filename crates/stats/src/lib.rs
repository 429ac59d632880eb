//! What a run of games says, and how surely.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

mod elo;
mod pairs;
pub mod ratings;
mod sample;
mod sprt;

pub use elo::Record;
pub use pairs::Pairs;
pub use sample::SampleStats;
pub use sprt::{Sprt, Verdict};
