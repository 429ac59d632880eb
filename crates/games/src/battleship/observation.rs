//! What is known of a board from the results of the shots at it.

use super::cell::Cell;
use super::cell_set::CellSet;
use super::fleet::ShipId;
use super::grid::{Grid, Mark};
use super::map::Map;
use super::shot_result::ShotResult;

/// Built from shot results alone, so it cannot leak a hidden ship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    shots: Vec<(Cell, ShotResult)>,
    open: CellSet,
    open_count: usize,
    afloat: Vec<ShipId>,
    pub(super) grid: Grid,
}

impl Observation {
    pub fn new(map: &Map) -> Self {
        let open = map.water();
        let (shots, afloat) = (Vec::with_capacity(map.size.area()), map.fleet.ids().collect());
        Self { shots, open, open_count: open.len(), afloat, grid: Grid::new(map) }
    }

    /// Ignores a cell that is not open.
    pub fn record(&mut self, cell: Cell, result: ShotResult) {
        if !self.open.contains(cell) {
            return;
        }
        self.open.remove(cell);
        self.open_count -= 1;
        match &result {
            ShotResult::Miss => self.grid.set(cell, Mark::Miss),
            ShotResult::Hit(_) => self.grid.set(cell, Mark::Hit),
            ShotResult::Sunk(ship, cells) => {
                self.afloat.retain(|afloat| afloat != ship);
                self.grid.set_all(cells.as_deref().unwrap_or(&cell.into()), Mark::Sunk);
            }
        }
        self.shots.push((cell, result));
    }

    /// Oldest first.
    pub fn shots(&self) -> &[(Cell, ShotResult)] {
        &self.shots
    }

    pub fn result_at(&self, cell: Cell) -> Option<&ShotResult> {
        self.shots.iter().find(|(own, _)| *own == cell).map(|(_, result)| result)
    }

    /// The legal targets.
    pub fn open(&self) -> &CellSet {
        &self.open
    }

    pub fn open_count(&self) -> usize {
        self.open_count
    }

    pub fn hits(&self) -> CellSet {
        self.shots.iter().filter(|(_, result)| result.is_hit()).map(|&(cell, _)| cell).collect()
    }

    /// The ships that were not reported sunk, in the fleet's order.
    pub fn afloat(&self) -> &[ShipId] {
        &self.afloat
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }
}
