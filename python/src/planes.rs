//! An observation as a learner gets it: planes of 0 and 1, each the size of the board.
//!
//! They are drawn from the map and from results as they were told, so they cannot show a hidden ship.

use arena_games::battleship::{Cell, Map, ShotResult, Size};

const OPEN: usize = 0;
const MISS: usize = 1;
const HIT: usize = 2;
const SUNK: usize = 3;
/// From here on, each ship has a plane for the cells that were told to be its own.
const SHIPS: usize = 4;

/// Planes, rows and columns.
pub fn shape(map: &Map) -> [usize; 3] {
    [SHIPS + map.fleet.ships().len(), map.size.rows(), map.size.columns()]
}

/// The planes before the first shot.
pub fn blank(map: &Map) -> Vec<i8> {
    let mut values = vec![0; shape(map).iter().product()];
    let mut planes = Planes { size: map.size, values: &mut values };
    map.water().iter().for_each(|cell| planes.set(OPEN, cell, 1));
    values
}

/// The action mask, which is the plane of open cells.
pub fn mask(size: Size, values: &[i8]) -> &[i8] {
    &values[OPEN * size.area()..][..size.area()]
}

pub struct Planes<'a> {
    pub size: Size,
    pub values: &'a mut [i8],
}

impl Planes<'_> {
    pub fn is_open(&self, cell: Cell) -> bool {
        mask(self.size, self.values)[self.size.index(cell)] == 1
    }

    /// Shows that `cell` was chosen. Its result comes when the turn ends.
    pub fn aim(&mut self, cell: Cell) {
        self.set(OPEN, cell, 0);
    }

    pub fn record(&mut self, cell: Cell, result: &ShotResult) {
        match result {
            ShotResult::Miss => self.set(MISS, cell, 1),
            ShotResult::Hit(ship) => {
                self.set(HIT, cell, 1);
                ship.iter().for_each(|ship| self.set(SHIPS + ship, cell, 1));
            }
            ShotResult::Sunk(ship, cells) => {
                for cell in cells.as_deref().copied().unwrap_or(cell.into()) {
                    self.set(HIT, cell, 0);
                    self.set(SUNK, cell, 1);
                    self.set(SHIPS + ship, cell, 1);
                }
            }
        }
    }

    fn set(&mut self, plane: usize, cell: Cell, value: i8) {
        self.values[plane * self.size.area() + self.size.index(cell)] = value;
    }
}
