//! What a run of games says, and how surely.

mod elo;
pub mod ratings;
mod sample;
mod sprt;

pub use elo::Record;
pub use sample::Sample;
pub use sprt::{Sprt, Verdict};
