//! What a run of games says, and how surely.

mod elo;
mod pairs;
pub mod ratings;
mod sample;
mod sprt;

pub use elo::Record;
pub use pairs::{PairFinder, Pairs, whole_pairs};
pub use sample::Sample;
pub use sprt::{Sprt, Verdict};
