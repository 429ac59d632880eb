//! The site's own database: who may enter, what they sent, and the deadline.
//!
//! It is apart from the league's, so that no upload waits while games are stored. The host's
//! commands write to it while the site is running.

mod connection;
mod entrants;
mod submissions;

pub use connection::Store;
pub use entrants::SESSION_SECONDS;
pub use submissions::{Content, Outcome, Submission, Usage, Verdict};
