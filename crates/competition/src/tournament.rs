//! Competitions: who meets whom, what came of it, and how that is kept and published.
//!
//! A [`Tournament`] never changes once it has begun. All that is played goes into the [`Store`] a
//! set at a time, and the [`Scoreboard`] sums that up in any order, so a run can stop anywhere.

mod definition;
mod difference;
mod edit_watch;
mod entry;
pub mod export;
mod fingerprint;
mod merge;
pub mod pairing;
mod readiness;
mod recorder;
mod run;
mod score;
mod scoreboard;
mod selection;
mod set_record;
pub mod standings;
mod store;
pub mod tie_breaks;
mod withdrawal;

pub use definition::{Format, MAX_ENTRIES, MAX_GAMES, Shard, Tournament, is_log_name};
pub use edit_watch::EditWatch;
pub use entry::{Entry, EntrySpec, FoundEntries, entries_of, find_entries};
pub use merge::Merge;
pub use readiness::{check_readiness, require_readiness};
pub use run::TournamentRunner;
pub use scoreboard::Scoreboard;
pub use store::{Begun, Lock, Store};
pub use withdrawal::Withdrawal;

pub(crate) use definition::SetId;
pub(crate) use readiness::why_unready;
pub(crate) use recorder::{BATCH, HOLD, Recorder};
pub(crate) use score::FaultRecord;
pub(crate) use selection::GameId;
pub(crate) use set_record::{SetRecord, may_come_of_shutdown};
