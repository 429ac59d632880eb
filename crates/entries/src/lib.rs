//! Entries as they are handed in: a folder, an archive or a source file, made into a bot.
//!
//! [`Sources`] are an entry's files, however it was packed. A [`Builder`] works out how they are
//! built and run, builds them in a copy, and keeps the result by their hash.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

mod bot_toml;
mod builder;
mod built;
mod cache;
mod command;
mod failure;
mod handed_in;
mod languages;
mod recognise;
mod sources;
mod workspace;

pub use builder::{BuildSandbox, Builder, Outcome};
pub use built::Built;
pub use cache::default_cache;
pub use command::is_entry;
pub use failure::BuildFailure;
pub use handed_in::{BuildProgress, Prepared, find_all, name_all};
pub use languages::{LANGUAGES, Language};
pub use sources::{Sources, name_of, paths_of};
