//! The contest site behind `referee league serve`.
//!
//! An upload is stored, and waits in a queue. Checkers take it from there into the league, whose
//! ladder plays on other cores. The pages are made from a snapshot of the league, so no visitor
//! waits for its database.
//!
//! This crate is internal to `battleship-arena`: any release may change any of it.

mod builds;
mod checker;
mod config;
mod deadline;
mod intake;
mod pages;
mod progress;
mod queue;
mod refusal;
mod replays;
pub mod roster;
mod routes;
mod run;
mod site;
mod snapshot;
mod store;
mod token;
mod uploads;

pub use config::{Briefing, Document, Event, MAP_FILE, SiteConfig, UploadLimits};
pub use deadline::Deadline;
pub use run::{MAX_CONNECTIONS, Server};
pub use store::Store;
pub use token::Token;
