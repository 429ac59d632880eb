//! What a shooter that adapts may go by, from the earlier games on our board.

use arena_games::battleship::{CellSet, CellValues, LayoutGenerator};

use super::board_history::BoardHistory;
use super::vectors::{add_scaled, standardised};

pub struct SearchFeatures {
    /// For each cell in reading order, how early the earlier searches reached it.
    pub of_cells: Vec<Vec<f64>>,
    /// For each placement, class by class, the means of some counts over its cells.
    pub of_placements: Vec<Vec<f64>>,
}

impl SearchFeatures {
    pub fn new(history: &BoardHistory, generator: &LayoutGenerator) -> Self {
        let (size, water) = (generator.map().size, generator.map().water());
        let [last, short, medium, long] = &history.records;
        let columns = [last, short, medium]
            .map(|record| standardised(size.cells().map(|cell| record.searched[cell]).collect()));
        let of_cells = (0..size.area())
            .map(|cell| columns.iter().map(|column| column[cell]).collect())
            .collect();

        // As logarithms, so that a weight is the power to which a bot takes its counts.
        let log =
            |counts: &CellValues, prior: f64| counts.clone().map(|count| libm::log(prior + count));
        let hit_rate = CellValues::from_fn(size, |cell| {
            libm::log((long.hit[cell] + 3.0) / (long.shot[cell] + 15.0))
        });
        let inner = |cell| (CellSet::from(cell).with_edge_neighbours() & water).len() == 5;
        let mut columns = vec![
            log(&last.used, 1.0),
            log(&short.used, 0.7),
            log(&medium.used, 0.7),
            log(&long.used, 0.7),
            log(&long.used, 6.0),
            hit_rate,
            CellValues::from_fn(size, |cell| f64::from(inner(cell))),
            // A bot may expect us to hide from its earlier shots.
            log(&medium.early, 2.0),
            log(&long.early, 2.0),
        ];
        let common = columns.len();
        let mut of_placements = Vec::new();
        for (index, class) in generator.placements().classes().iter().enumerate() {
            columns.truncate(common);
            columns
                .extend([short, medium, long].map(|record| log(&record.used_by_class[index], 1.0)));
            let mean =
                |values: &CellValues, cells: &CellSet| values.sum_on(cells) / class.length as f64;
            let mut rows: Vec<Vec<f64>> = class
                .placements
                .iter()
                .map(|p| columns.iter().map(|values| mean(values, &p.cells)).collect())
                .collect();
            // Centred, so that the weights stay near 1.
            let mut centre = vec![0.0; columns.len()];
            rows.iter().for_each(|row| add_scaled(&mut centre, row, 1.0 / rows.len() as f64));
            rows.iter_mut().for_each(|row| add_scaled(row, &centre, -1.0));
            of_placements.extend(rows);
        }
        Self { of_cells, of_placements }
    }
}
