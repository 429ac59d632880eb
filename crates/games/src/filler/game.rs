//! Filler as the host knows it.

use super::hosted::Hosted;
use super::map::Map;
use crate::table::{Game, Setup, Table};

/// Filler on one map.
pub struct Filler {
    pub map: Map,
    pub voice: Voice,
}

/// What a table writes in place of a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    /// Our own log.
    Log,
    /// What the original program of the map's dialect prints.
    Original,
    /// What that prints with `-q`.
    Quiet,
}

impl Game for Filler {
    fn open<'a>(&'a self, setup: &Setup<'_>) -> Box<dyn Table + 'a> {
        Box::new(Hosted::new(self, setup))
    }

    fn most_seats(&self) -> usize {
        2
    }

    fn is_paired(&self) -> bool {
        true
    }
}
