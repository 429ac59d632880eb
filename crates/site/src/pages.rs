//! The site's pages. They work without their script, and `maud` escapes all that is put in them.
//!
//! A part with `data-live` and an `id` is kept up to date by the script.

pub mod document;
pub mod entry;
mod frame;
pub mod front;
mod game_rules;
mod games;
pub mod own;
mod refusal;
pub mod rules;
pub mod sign_in;
mod submissions;

pub use frame::Frame;
pub use refusal::refusal;
