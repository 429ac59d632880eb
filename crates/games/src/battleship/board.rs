//! One seat's fleet under fire.

use super::cell::Cell;
use super::chart::Chart;
use super::fleet::ShipId;
use super::grid::Mark;
use super::layout::Layout;
use super::map::Map;
use super::report::Report;
use super::rules::Announce;

/// One seat's fleet under fire, as its owner sees it and as its opponents do.
#[derive(Clone, Debug)]
pub struct Board {
    layout: Layout,
    announce: Announce,
    truth: Chart,
    told: Chart,
}

impl Board {
    /// A fleet at which nobody has fired.
    pub fn new(map: &Map, layout: Layout) -> Self {
        let told = Chart::new(map);
        let mut truth = told.clone();
        truth.grid.set_all(&layout.cells(), Mark::Ship);
        Self { layout, announce: map.rules.announce, truth, told }
    }

    /// Where the ships lie.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// All that its owner knows. The grid shows the ships.
    pub fn truth(&self) -> &Chart {
        &self.truth
    }

    /// What its opponents have been told.
    pub fn told(&self) -> &Chart {
        &self.told
    }

    /// How many of a ship's cells have not been hit.
    pub fn unhit(&self, ship: ShipId) -> usize {
        (self.layout.hulls()[ship] & *self.truth.open()).len()
    }

    /// Whether every ship is sunk.
    pub fn is_sunk(&self) -> bool {
        self.truth.afloat().is_empty()
    }

    /// What a shot at the open `cell` would do, as its owner and the log are told.
    pub fn outcome_at(&self, cell: Cell) -> Report {
        match self.layout.ship_at(cell) {
            None => Report::Miss,
            Some(ship) if self.unhit(ship) > 1 => Report::Hit(Some(ship)),
            Some(ship) => Report::Sunk(ship, None),
        }
    }

    /// Takes a shot at the open `cell`, and returns its [outcome](Self::outcome_at).
    pub fn take_shot(&mut self, cell: Cell) -> Report {
        let outcome = self.outcome_at(cell);
        self.truth.record(cell, self.announced(&outcome, Announce::Hit));
        self.told.record(cell, self.announced(&outcome, self.announce));
        outcome
    }

    fn announced(&self, outcome: &Report, rule: Announce) -> Report {
        match (outcome, rule) {
            (Report::Miss, _) => Report::Miss,
            (&Report::Hit(ship), Announce::Hit) => Report::Hit(ship),
            (Report::Hit(_), _) | (Report::Sunk(..), Announce::None) => Report::Hit(None),
            (&Report::Sunk(ship, _), Announce::Sunk) => Report::Sunk(ship, None),
            (&Report::Sunk(ship, _), Announce::Cells | Announce::Hit) => {
                Report::Sunk(ship, Some(Box::new(self.layout.hulls()[ship])))
            }
        }
    }
}
