//! A league's versions and results in SQLite. Every write is one transaction, and several
//! processes may have it open.

mod connection;
mod read;
mod sets;
mod versions;

pub use connection::{Definition, Store};
pub use read::{Details, RatingPoint, Replay};
pub use versions::NewVersion;
