//! What both web servers need: a port, a limit on connections, and a guard against other origins.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

mod connections;
mod guard;
mod listener;
mod origin;
mod public_url;

pub use connections::{Connection, Protection};
pub use guard::guarded;
pub use listener::{Listener, REQUEST_TIME, Serving};
pub use origin::Origins;
pub use public_url::PublicUrl;
