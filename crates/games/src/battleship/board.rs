//! One seat's ships and the shots at them.

use super::cell::Cell;
use super::fleet::ShipId;
use super::grid::Mark;
use super::layout::Layout;
use super::map::Map;
use super::observation::Observation;
use super::rules::Announce;
use super::shot_result::ShotResult;

/// One seat's board, as its owner sees it and as its opponents do.
#[derive(Clone, Debug)]
pub struct Board {
    layout: Layout,
    announce: Announce,
    owner_view: Observation,
    opponent_view: Observation,
}

impl Board {
    pub fn new(map: &Map, layout: Layout) -> Self {
        let opponent_view = Observation::new(map);
        let mut owner_view = opponent_view.clone();
        owner_view.grid.set_all(&layout.cells(), Mark::Ship);
        Self { layout, announce: map.rules.announce, owner_view, opponent_view }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// All that its owner knows. The grid shows the ships.
    pub fn owner_view(&self) -> &Observation {
        &self.owner_view
    }

    /// What its opponents have been told.
    pub fn opponent_view(&self) -> &Observation {
        &self.opponent_view
    }

    pub fn unhit(&self, ship: ShipId) -> usize {
        (self.layout.hulls()[ship] & *self.owner_view.open()).len()
    }

    pub fn is_sunk(&self) -> bool {
        self.owner_view.afloat().is_empty()
    }

    /// What a shot at the open `cell` would do, as its owner and the log are told.
    pub fn outcome_at(&self, cell: Cell) -> ShotResult {
        self.layout.outcome_at(cell, self.owner_view.open())
    }

    /// Applies a shot at the open `cell`, and returns its [outcome](Self::outcome_at).
    pub fn take_shot(&mut self, cell: Cell) -> ShotResult {
        let outcome = self.outcome_at(cell);
        self.owner_view.record(cell, self.layout.announced(&outcome, Announce::Hit));
        self.opponent_view.record(cell, self.layout.announced(&outcome, self.announce));
        outcome
    }
}
