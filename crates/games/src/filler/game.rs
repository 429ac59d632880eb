//! Filler as the host knows it.

use super::logic::FillerLogic;
use super::map::Map;
use crate::session::{Game, GameSetup, Session};

/// Filler on one map.
pub struct Filler {
    pub map: Map,
    pub format: OutputFormat,
}

/// What a table writes in place of a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    /// Our own log.
    Log,
    /// What the original program of the map's dialect prints.
    Original,
    /// What that prints with `-q`.
    Quiet,
}

impl Game for Filler {
    fn open<'a>(&'a self, setup: &GameSetup<'_>) -> Box<dyn Session + 'a> {
        Box::new(FillerLogic::new(self, setup))
    }

    fn most_seats(&self) -> usize {
        2
    }

    fn is_paired(&self) -> bool {
        true
    }
}
