//! An observation as a learner gets it: a plane for each mark, the size of the board.
//!
//! It is drawn from the map and from results as they were told, so it cannot show a hidden ship. A
//! ship is shown by its number and not on a plane of its own, as copying is most of a step's work.

use arena_games::battleship::{Cell, Map, ShipId, ShotResult, Size};

const OPEN: usize = 0;
const MISS: usize = 1;
const HIT: usize = 2;
const SUNK: usize = 3;
const PLANES: usize = 4;

/// Planes, rows and columns.
pub fn shape(size: Size) -> [usize; 3] {
    [PLANES, size.rows(), size.columns()]
}

/// What shows `ship`: from 1, up to the most that a cell holds.
pub fn number(ship: ShipId) -> i8 {
    i8::try_from(ship + 1).unwrap_or(i8::MAX)
}

/// The planes before the first shot.
pub fn blank(map: &Map) -> Vec<i8> {
    let mut values = vec![0; PLANES * map.size.area()];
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
    /// Shows that `cell` was chosen. Its result comes when the turn ends.
    pub fn aim(&mut self, cell: Cell) {
        self.set(OPEN, cell, 0);
    }

    pub fn record(&mut self, cell: Cell, result: &ShotResult) {
        match result {
            ShotResult::Miss => self.set(MISS, cell, 1),
            ShotResult::Hit(ship) => self.set(HIT, cell, ship.map_or(1, number)),
            ShotResult::Sunk(ship, cells) => {
                for cell in cells.as_deref().copied().unwrap_or(cell.into()) {
                    self.set(HIT, cell, 0);
                    self.set(SUNK, cell, number(*ship));
                }
            }
        }
    }

    fn set(&mut self, plane: usize, cell: Cell, value: i8) {
        self.values[plane * self.size.area() + self.size.index(cell)] = value;
    }
}
