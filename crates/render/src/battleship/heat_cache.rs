//! The true heat of a game's boards, worked out once each and by any thread.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arena_games::battleship::{Board, CellValues, Effort, Evidence, Heat, Placements};

use super::recording::{BoardState, Recording};

/// The slow work that has been done on one game. It stays true while a live game grows.
#[derive(Clone, Default)]
pub struct HeatCache(Arc<Mutex<HashMap<(BoardState, Effort), Finding>>>);

#[derive(Clone)]
enum Finding {
    Awaited,
    /// With no heat if not even one layout was found.
    Known(Option<Arc<TrueHeat>>),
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
    fn findings(&self) -> MutexGuard<'_, HashMap<(BoardState, Effort), Finding>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Recording {
    /// The effort for each of a whole game's boards.
    pub(super) fn bulk_effort(&self) -> Effort {
        Effort::affordable_on(&self.header.map)
    }

    /// Works out a heat, unless that is done or under way. Says whether it did.
    pub(super) fn work_out(&self, board_state: BoardState, effort: Effort) -> bool {
        let mut findings = self.heat_cache.findings();
        if findings.contains_key(&(board_state, effort)) {
            return false;
        }
        findings.insert((board_state, effort), Finding::Awaited);
        drop(findings);

        let map = &self.header.map;
        let evidence = Evidence::new(
            map,
            self.placements.get_or_init(|| Placements::new(map)),
            &self.told(board_state),
        );
        let heat =
            Heat::new(&evidence, effort, self.end.board(board_state.seat).map(Board::layout));
        let heat = heat.map(|Heat { cells, layouts, .. }| Arc::new(TrueHeat { cells, layouts }));
        self.heat_cache.findings().insert((board_state, effort), Finding::Known(heat));
        true
    }

    /// A heat, if it has been worked out with this `effort`.
    pub(super) fn known_heat(
        &self,
        board_state: BoardState,
        effort: Effort,
    ) -> Option<Arc<TrueHeat>> {
        match self.heat_cache.findings().get(&(board_state, effort))? {
            Finding::Awaited => None,
            Finding::Known(heat) => heat.clone(),
        }
    }

    /// The best heat that has been worked out so far.
    pub(super) fn best_heat(&self, board_state: BoardState) -> Option<Arc<TrueHeat>> {
        self.known_heat(board_state, Effort::Thorough)
            .or_else(|| self.known_heat(board_state, Effort::Quick))
    }

    /// The best heat, now.
    pub(super) fn heat(&self, board_state: BoardState) -> Option<Arc<TrueHeat>> {
        self.work_out(board_state, Effort::Thorough);
        self.best_heat(board_state)
    }
}
