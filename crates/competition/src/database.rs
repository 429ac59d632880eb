//! What the stores of tournaments, leagues and sites share. A database may come from anybody, so
//! nothing in it is taken on trust.
//!
//! The journal is SQLite's default one: a write-ahead log does not work on the network disks of a
//! cluster, and would leave results outside the one file that people copy.

mod handle;
mod sql;

pub use handle::Database;
pub use sql::*;
