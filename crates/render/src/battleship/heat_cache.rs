//! Caches the true heat of a game's boards, so that each is computed once, by any thread.

use std::collections::HashMap;
use std::sync::Arc;

use arena_games::Seat;
use arena_games::battleship::{CellValues, Effort};
use parking_lot::Mutex;

/// Identifies a board after it has taken `taken` shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoardState {
    pub seat: Seat,
    pub taken: usize,
}

/// For one game. It stays valid while a live game grows.
#[derive(Clone, Default)]
pub struct HeatCache(Arc<Mutex<HashMap<Key, CacheEntry>>>);

type Key = (BoardState, Effort);

#[derive(Clone)]
enum CacheEntry {
    Pending,
    /// `None` if not even one layout was found.
    Done(Option<Arc<TrueHeat>>),
}

pub struct TrueHeat {
    pub cells: CellValues,
    /// How many layouts fit. `None` if the heat was sampled.
    pub layouts: Option<u64>,
    /// The work that it took.
    pub steps: u64,
}

impl TrueHeat {
    pub fn source(&self) -> &'static str {
        if self.layouts.is_some() { "exact" } else { "sampled" }
    }
}

impl HeatCache {
    /// Runs `compute`, unless this heat is done or under way. Says whether it ran.
    pub(super) fn fill(&self, key: Key, compute: impl FnOnce() -> Option<TrueHeat>) -> bool {
        let mut entries = self.0.lock();
        if entries.contains_key(&key) {
            return false;
        }
        entries.insert(key, CacheEntry::Pending);
        drop(entries);
        let heat = compute().map(Arc::new);
        self.0.lock().insert(key, CacheEntry::Done(heat));
        true
    }

    pub(super) fn clear(&self) {
        self.0.lock().clear();
    }

    pub(super) fn get(&self, state: BoardState, effort: Effort) -> Option<Arc<TrueHeat>> {
        match self.0.lock().get(&(state, effort))? {
            CacheEntry::Pending => None,
            CacheEntry::Done(heat) => heat.clone(),
        }
    }

    /// The most thorough heat that has been computed so far.
    pub(super) fn best(&self, state: BoardState) -> Option<Arc<TrueHeat>> {
        self.get(state, Effort::Thorough).or_else(|| self.get(state, Effort::Quick))
    }
}
