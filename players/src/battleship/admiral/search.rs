//! An opponent's search of our board: the placements that its shots have left, and their weights.
//!
//! It is quick enough to be played hundreds of times before a game. For that it takes the ships as
//! independent, and supposes that the opponent can tell the cells of a sunk ship.

use arena_games::battleship::{CellSet, LayoutGenerator, Placement, Touching};

use super::vectors::add_scaled;

/// A map as lists of numbers. Cells are in reading order, and placements go class by class.
pub struct MapIndex {
    pub water: Vec<bool>,
    /// The colour of each cell on a chessboard.
    pub colours: Vec<usize>,
    /// For each cell, those that share an edge with it, and those that share only a corner.
    pub neighbours: Vec<[Vec<usize>; 2]>,
    /// The class and the cells of each.
    pub placements: Vec<(usize, Vec<usize>)>,
    /// The placements on each cell.
    pub on_cell: Vec<Vec<usize>>,
    /// The number of ships of each class.
    ships: Vec<f64>,
    /// How many of the two kinds of neighbours a ship keeps clear.
    kept_clear: usize,
}

impl MapIndex {
    pub fn new(generator: &LayoutGenerator) -> Self {
        let (size, water) = (generator.map().size, generator.map().water());
        let listed = |cells: CellSet| (cells & water).iter().map(|cell| size.index(cell)).collect();
        let neighbours = |cell| {
            let cell = CellSet::from(cell);
            let edges = cell.with_edge_neighbours();
            [edges - cell, cell.with_all_neighbours() - edges].map(listed)
        };
        let classes = generator.placements().classes();
        let mut placements: Vec<(usize, Vec<usize>)> = Vec::new();
        for (index, class) in classes.iter().enumerate() {
            placements.extend(class.placements.iter().map(|p| (index, listed(p.cells))));
        }
        let mut on_cell = vec![Vec::new(); size.area()];
        for (placement, (_, cells)) in placements.iter().enumerate() {
            cells.iter().for_each(|&cell| on_cell[cell].push(placement));
        }
        Self {
            water: size.cells().map(|cell| water.contains(cell)).collect(),
            colours: size.cells().map(|cell| (cell.row() + cell.column()) % 2).collect(),
            neighbours: size.cells().map(neighbours).collect(),
            placements,
            on_cell,
            ships: classes.iter().map(|class| class.ships.len() as f64).collect(),
            kept_clear: match generator.map().rules.touching {
                Touching::Yes => 0,
                Touching::Corners => 1,
                Touching::No => 2,
            },
        }
    }

    pub fn classes(&self) -> usize {
        self.ships.len()
    }

    /// The placements in the order of their numbers.
    pub fn numbered(generator: &LayoutGenerator) -> impl Iterator<Item = &Placement> {
        generator.placements().classes().iter().flat_map(|class| &class.placements)
    }

    /// For each cell, the one of the placements `ships` that lies on it.
    pub fn ship_on(&self, ships: &[usize]) -> Vec<Option<usize>> {
        let mut ship_on = vec![None; self.water.len()];
        for &ship in ships {
            self.placements[ship].1.iter().for_each(|&cell| ship_on[cell] = Some(ship));
        }
        ship_on
    }
}

#[derive(Clone)]
pub struct Search<'a> {
    pub map: &'a MapIndex,
    pub open: Vec<bool>,
    /// Of each placement. 0 once it is ruled out.
    pub weights: Vec<f64>,
    /// The hits on ships that are afloat.
    pub wounds: Vec<usize>,
    /// The shots on each colour that did not follow up a hit.
    pub by_colour: [f64; 2],
    /// For each class and cell, the weight of the placements on it.
    sums: Vec<f64>,
    /// For each class, the weight of all its placements.
    totals: Vec<f64>,
    afloat: Vec<f64>,
}

impl<'a> Search<'a> {
    pub fn new(map: &'a MapIndex, weights: Vec<f64>) -> Self {
        let (area, classes) = (map.water.len(), map.ships.len());
        let (mut sums, mut totals) = (vec![0.0; classes * area], vec![0.0; classes]);
        for ((class, cells), weight) in map.placements.iter().zip(&weights) {
            totals[*class] += weight;
            cells.iter().for_each(|cell| sums[class * area + cell] += weight);
        }
        let (open, afloat) = (map.water.clone(), map.ships.clone());
        Self { map, open, weights, wounds: Vec::new(), by_colour: [0.0; 2], sums, totals, afloat }
    }

    /// Fires at an open `cell`, on which a ship with the placement `ship` may lie. Returns whether
    /// that sinks it.
    pub fn fire(&mut self, cell: usize, ship: Option<usize>) -> bool {
        self.open[cell] = false;
        self.by_colour[self.map.colours[cell]] += f64::from(self.wounds.is_empty());
        let Some((class, hull)) = ship.map(|ship| &self.map.placements[ship]) else {
            self.rule_out(cell);
            return false;
        };
        self.wounds.push(cell);
        let is_sunk = hull.iter().all(|&cell| !self.open[cell]);
        if is_sunk {
            self.afloat[*class] -= 1.0;
            self.wounds.retain(|wound| !hull.contains(wound));
            let map = self.map;
            let around = hull.iter().flat_map(|&cell| &map.neighbours[cell][..map.kept_clear]);
            hull.iter().chain(around.flatten()).for_each(|&cell| self.rule_out(cell));
        }
        is_sunk
    }

    /// The weight of all the placements of `class`. It is never 0.
    pub fn total(&self, class: usize) -> f64 {
        self.totals[class].max(1e-9)
    }

    /// What turns the weight of a placement of `class` into the expected number of ships on it.
    pub fn scale(&self, class: usize) -> f64 {
        self.afloat[class] / self.total(class)
    }

    /// Writes the expected number of ships on each cell, with no heed to the wounds.
    pub fn density(&self, density: &mut [f64]) {
        density.fill(1e-9);
        for (class, sums) in self.sums.chunks(density.len()).enumerate() {
            if self.afloat[class] > 0.0 {
                add_scaled(density, sums, self.scale(class));
            }
        }
    }

    fn rule_out(&mut self, cell: usize) {
        for &placement in &self.map.on_cell[cell] {
            let weight = std::mem::take(&mut self.weights[placement]);
            if weight > 0.0 {
                let (class, cells) = &self.map.placements[placement];
                self.totals[*class] -= weight;
                cells.iter().for_each(|cell| self.sums[class * self.open.len() + cell] -= weight);
            }
        }
    }
}
