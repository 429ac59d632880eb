//! What a run of games says, and how surely.

mod elo;
mod pairs;
pub mod ratings;
mod sample;
mod sprt;

pub use elo::Record;
pub use pairs::Pairs;
pub use sample::SampleStats;
pub use sprt::{Sprt, Verdict};
