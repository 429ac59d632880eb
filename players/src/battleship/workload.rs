//! The sizes of a map that decide how long the work on it takes.

use arena_games::battleship::Placements;

#[derive(Default)]
pub struct Workload {
    /// Those of every ship.
    pub placements: usize,
    /// The cells of all those placements.
    pub ship_cells: usize,
    /// The same, with the ships of one shape counted once.
    pub shape_cells: usize,
    /// The most that a game can have.
    pub hits: usize,
}

impl Workload {
    pub fn of(placements: &Placements) -> Self {
        let mut work = Self::default();
        for class in placements.classes() {
            let (ships, cells) = (class.ships.len(), class.placements.len() * class.length);
            work.placements += ships * class.placements.len();
            work.ship_cells += ships * cells;
            work.shape_cells += cells;
            work.hits += ships * class.length;
        }
        work
    }
}
