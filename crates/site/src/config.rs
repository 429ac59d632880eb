//! What the host has decided, and what the host is told.

use std::time::Duration;

use arena_competition::league::{Admission, Version};
use arena_competition::tournament::Withdrawal;
use arena_http::PublicUrl;
use arena_players::kits::Kit;
use arena_runner::Failure;

/// What entrants download a map as, unless it is built in.
pub const MAP_FILE: &str = "contest.map";

/// An entrant's submissions that have no verdict yet.
pub const MAX_OWN_WAITING: u64 = 3;
/// An entrant's submissions in a whole contest, so that none can fill the league.
pub const MAX_OWN_TOTAL: u64 = 200;

pub struct SiteConfig {
    pub briefing: Briefing,
    pub limits: UploadLimits,
    /// How many uploads are built and checked at once.
    pub checkers: usize,
    pub proxies: Vec<PublicUrl>,
    /// Called on any thread.
    pub on_event: Box<dyn Fn(Event<'_>) + Send + Sync>,
}

/// What an entrant must know.
pub struct Briefing {
    /// The map and its rules, in the lines that a log has.
    pub map_lines: String,
    pub map_file: Option<Vec<u8>>,
    pub clocks: arena_games::Limits,
    pub sandbox: arena_sandbox::Limits,
    /// The options that make `referee` play as the league does.
    pub options: Vec<String>,
    pub kits: &'static [Kit],
    pub protocol: Document,
    pub packing: Document,
}

/// One of our own docs.
#[derive(Clone, Copy)]
pub struct Document {
    pub markdown: &'static str,
    /// The headings of the sections that entrants need. With none, they need all.
    pub sections: &'static [&'static str],
}

#[derive(Clone, Copy)]
pub struct UploadLimits {
    pub megabytes: u64,
    /// For each entrant.
    pub per_hour: u64,
    /// For building and checking one.
    pub time: Duration,
}

pub enum Event<'a> {
    Admitted(&'a Admission),
    LeftOut(&'a Version, &'a Withdrawal),
    /// The site goes on, and tries again.
    Failed(&'a Failure),
}

impl UploadLimits {
    pub fn bytes(&self) -> u64 {
        self.megabytes << 20
    }

    pub fn unpacked_megabytes(&self) -> u64 {
        4 * self.megabytes
    }

    /// For all the versions of one entrant.
    pub fn total_megabytes(&self) -> u64 {
        64 * self.megabytes
    }
}
