//! The true heat of a game's boards, worked out once each and by any thread.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arena_games::battleship::{Board, CellValues, Effort, Evidence, Heat, Placements};

use super::recording::{BoardState, Recording};

/// The slow work that has been done on one game. It stays true while a live game grows.
#[derive(Clone, Default)]
pub struct HeatCache(Arc<Mutex<HashMap<(BoardState, Effort), CacheEntry>>>);

#[derive(Clone)]
enum CacheEntry {
    Pending,
    /// With no heat if not even one layout was found.
    Done(Option<Arc<TrueHeat>>),
}

pub struct TrueHeat {
    pub cells: CellValues,
    /// How many fit, unless the heat was sampled.
    pub layouts: Option<u64>,
}

impl TrueHeat {
    pub fn source(&self) -> &'static str {
        if self.layouts.is_some() { "exact" } else { "sampled" }
    }
}

impl HeatCache {
    fn entries(&self) -> MutexGuard<'_, HashMap<(BoardState, Effort), CacheEntry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Recording {
    /// The effort for each of a whole game's boards.
    pub(super) fn bulk_effort(&self) -> Effort {
        Effort::affordable_on(&self.header.map)
    }

    /// Works out a heat, unless that is done or under way. Says whether it did.
    pub(super) fn compute_heat(&self, board_state: BoardState, effort: Effort) -> bool {
        let mut entries = self.heat_cache.entries();
        if entries.contains_key(&(board_state, effort)) {
            return false;
        }
        entries.insert((board_state, effort), CacheEntry::Pending);
        drop(entries);

        let map = &self.header.map;
        let evidence = Evidence::new(
            map,
            self.placements.get_or_init(|| Placements::new(map)),
            &self.observation(board_state),
        );
        let heat =
            Heat::new(&evidence, effort, self.end.board(board_state.seat).map(Board::layout));
        let heat = heat.map(|Heat { cells, layouts, .. }| Arc::new(TrueHeat { cells, layouts }));
        self.heat_cache.entries().insert((board_state, effort), CacheEntry::Done(heat));
        true
    }

    /// A heat, if it has been worked out with this `effort`.
    pub(super) fn cached_heat(
        &self,
        board_state: BoardState,
        effort: Effort,
    ) -> Option<Arc<TrueHeat>> {
        match self.heat_cache.entries().get(&(board_state, effort))? {
            CacheEntry::Pending => None,
            CacheEntry::Done(heat) => heat.clone(),
        }
    }

    /// The best heat that has been worked out so far.
    pub(super) fn best_heat(&self, board_state: BoardState) -> Option<Arc<TrueHeat>> {
        self.cached_heat(board_state, Effort::Thorough)
            .or_else(|| self.cached_heat(board_state, Effort::Quick))
    }

    /// The best heat, now.
    pub(super) fn heat(&self, board_state: BoardState) -> Option<Arc<TrueHeat>> {
        self.compute_heat(board_state, Effort::Thorough);
        self.best_heat(board_state)
    }
}
