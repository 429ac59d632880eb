//! The true heat of a game's boards, worked out once each and by any thread.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arena_games::battleship::{Berths, Board, CellValues, Effort, Evidence, Heat};

use super::recording::{Recording, State};

/// The slow work that has been done on one game. It stays true while a live game grows.
#[derive(Clone, Default)]
pub struct Memo(Arc<Mutex<HashMap<(State, Effort), Finding>>>);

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

impl Memo {
    fn findings(&self) -> MutexGuard<'_, HashMap<(State, Effort), Finding>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Recording {
    /// The effort for each of a whole game's boards.
    pub(super) fn bulk_effort(&self) -> Effort {
        Effort::affordable_on(&self.header.map)
    }

    /// Works out a heat, unless that is done or under way. Says whether it did.
    pub(super) fn work_out(&self, state: State, effort: Effort) -> bool {
        let mut findings = self.memo.findings();
        if findings.contains_key(&(state, effort)) {
            return false;
        }
        findings.insert((state, effort), Finding::Awaited);
        drop(findings);

        let map = &self.header.map;
        let evidence =
            Evidence::new(map, self.berths.get_or_init(|| Berths::new(map)), &self.told(state));
        let heat = Heat::new(&evidence, effort, self.end.board(state.seat).map(Board::layout));
        let heat = heat.map(|Heat { cells, layouts, .. }| Arc::new(TrueHeat { cells, layouts }));
        self.memo.findings().insert((state, effort), Finding::Known(heat));
        true
    }

    /// A heat, if it has been worked out with this `effort`.
    pub(super) fn known_heat(&self, state: State, effort: Effort) -> Option<Arc<TrueHeat>> {
        match self.memo.findings().get(&(state, effort))? {
            Finding::Awaited => None,
            Finding::Known(heat) => heat.clone(),
        }
    }

    /// The best heat that has been worked out so far.
    pub(super) fn best_heat(&self, state: State) -> Option<Arc<TrueHeat>> {
        self.known_heat(state, Effort::Thorough).or_else(|| self.known_heat(state, Effort::Quick))
    }

    /// The best heat, now.
    pub(super) fn heat(&self, state: State) -> Option<Arc<TrueHeat>> {
        self.work_out(state, Effort::Thorough);
        self.best_heat(state)
    }
}
