//! Competitions: who meets whom, what came of it, and how that is kept and published.
//!
//! An [`Event`] never changes once it has begun. All that is played goes into the [`Store`] a set
//! at a time, and the [`Ledger`] sums that up in any order, so a run can stop anywhere.

mod difference;
mod director;
mod draw;
mod entry;
mod event;
mod fingerprint;
mod job;
mod ledger;
mod progress;
mod publish;
mod roll_call;
mod standings;
mod store;

pub use difference::Difference;
pub use director::Director;
pub use draw::usual_swiss_rounds;
pub use entry::{Applicant, Entry, enrol};
pub use event::{Event, Format, MOST_ENTRIES, Shard};
pub use job::is_log_name;
pub use ledger::Ledger;
pub use publish::{PublishOptions, has_extension};
pub use roll_call::call_the_roll;
pub use store::{Lock, Store, merge};
