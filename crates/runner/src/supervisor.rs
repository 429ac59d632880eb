//! The supervisor: a small process between the referee and one bot.
//!
//! It starts the bot, adopts whatever the bot leaves behind, and kills all of that when told to, or
//! when its socket to the referee closes. So nothing outlives even a referee that got SIGKILL. It
//! is this same program under another name, and the bot's lines never pass through it.

mod child;
mod handle;
mod kill_tree;
mod main;
mod message;

pub(crate) use handle::SupervisorHandle;
pub use main::{is_this_process, run};
