//! What a run of games says, and how surely.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

mod cholesky;
mod elo;
pub mod matchmaker;
mod mean;
mod pairs;
mod quantile;
pub mod ratings;
mod sample;
mod sets;
mod sprt;

pub use cholesky::Factored;
pub use elo::Record;
pub use mean::{Estimate, Mean, Place};
pub use pairs::Pairs;
pub use sample::SampleStats;
pub use sets::{MIN_SETS, SetSums, Spread};
pub use sprt::{Sprt, Verdict};
