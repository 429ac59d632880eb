//! Competitions: who meets whom, what came of it, and how that is kept and published.
//!
//! An [`Tournament`] never changes once it has begun. All that is played goes into the [`Store`] a set
//! at a time, and the [`Scoreboard`] sums that up in any order, so a run can stop anywhere.

mod difference;
mod entry;
mod event;
mod export;
mod fingerprint;
mod job;
mod pairing;
mod progress;
mod readiness;
mod run;
mod scoreboard;
mod standings;
mod store;

pub use difference::Difference;
pub use entry::{Entry, EntrySpec, find_entries};
pub use event::{Format, MOST_ENTRIES, Shard, Tournament};
pub use export::{PublishOptions, has_extension};
pub use job::is_log_name;
pub use pairing::usual_swiss_rounds;
pub use readiness::check_readiness;
pub use run::Director;
pub use scoreboard::Scoreboard;
pub use store::{Lock, Store, merge};
