//! A competition that lasts: entries come at any time, and all their versions share one fit.
//!
//! A [`League`] is a folder. Its rules never change, and games are only ever added, so every
//! rating can be compared with every other.

mod admission;
pub mod export;
mod folder;
mod handin;
mod host;
mod recorder;
mod results;
mod roster;
mod run;
mod set_record;
mod standings;
mod store;
mod version;

pub use admission::admit;
pub use folder::League;
pub use handin::Handin;
pub use host::{Event, Host};
pub use results::Results;
pub use run::{Ladder, RunPlan, run};
pub use standings::{Row, Standings};
pub use store::{Definition, Replay};
pub use version::{Admission, Status, Verdict, Version, has_room};
