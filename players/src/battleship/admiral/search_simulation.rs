//! Simulates an opponent's search before the game, to find where it would look last.
//!
//! This is for opponents that fire where ships are densest, as most strong bots do. A game
//! usually ends with the hunt for the smallest ship. So that ship is left out, the search is
//! played on until no placement for it is left, and it goes on the one that lasted longest.

use arena_games::Rng;
use arena_games::battleship::{
    Board, CellSet, CellValues, Layout, LayoutGenerator, Observation, ShipId, ShotResult,
};

use crate::battleship::density::density;
use crate::battleship::player::best_of;
use crate::battleship::workload::Workload;

const MAX_RUNS: usize = 8;
/// Placements examined over all runs, if each run fired at every cell.
const BUDGET: usize = 1_000_000;
/// Cells of placements examined at hits, over all runs. Only crowded boards use this up first.
const HIT_BUDGET: usize = 1_500_000;
/// Above this agreement, opponents are assumed to search as `density` does.
const AGREEMENT: f64 = 0.97;

pub struct SearchSimulation {
    /// Several, as the search breaks ties at random. 0 on a large or crowded map.
    runs: usize,
    /// The moving average density of the cells that opponents fired at, where 1 is the densest.
    agreement: f64,
}

impl SearchSimulation {
    pub fn new(generator: &LayoutGenerator) -> Self {
        let work = Workload::of(generator.placements());
        let runs = BUDGET / (work.placements * generator.map().size.area());
        let runs = runs.min(HIT_BUDGET / (work.ship_cells * work.hits));
        Self { runs: runs.min(MAX_RUNS), agreement: 1.0 }
    }

    /// Whether the opponents have been searching as the simulation does.
    pub fn is_accurate(&self) -> bool {
        self.runs > 0 && self.agreement > AGREEMENT
    }

    /// Updates `agreement` from the shots of a real game.
    pub fn compare(&mut self, told: &Observation, generator: &LayoutGenerator) {
        if self.runs == 0 || told.shots().is_empty() {
            return;
        }
        let (mut observation, mut sum) = (Observation::new(generator.map()), 0.0);
        for (cell, result) in told.shots() {
            let density = density(generator.map(), generator.placements(), &observation);
            sum += density[*cell] / density.max_on(observation.open()).max(f64::MIN_POSITIVE);
            observation.record(*cell, result.clone());
        }
        self.agreement += 0.3 * (sum / told.shots().len() as f64 - self.agreement);
    }

    /// `layout`, with its smallest ship moved to where it is found last, if that can be foreseen.
    pub fn improve(&self, layout: Layout, generator: &LayoutGenerator, rng: &mut Rng) -> Layout {
        if !self.is_accurate() {
            return layout;
        }
        let (map, mut hulls) = (generator.map(), layout.hulls().to_vec());
        let Some(smallest) = map.fleet.ids().min_by_key(|&ship| hulls[ship].len()) else {
            return layout;
        };
        let taken = map.rules.touching.zone(&(layout.cells() - hulls[smallest]));
        let placements = generator.placements().of(smallest).iter().map(|p| p.cells);
        let free: Vec<CellSet> = placements.filter(|cells| !cells.intersects(&taken)).collect();
        let runs: Vec<_> = (0..self.runs)
            .map(|_| simulate(&layout, smallest, free.clone(), generator, rng))
            .collect();
        let lasted = free
            .iter()
            .map(|cells| (runs.iter().map(|when| when.min_on(cells)).sum::<f64>(), cells));
        if let Some((_, cells)) = lasted.max_by(|a, b| a.0.total_cmp(&b.0)) {
            hulls[smallest] = *cells;
        }
        Layout::new(map, &hulls).unwrap_or(layout)
    }
}

/// For each cell, the number of the shot that reaches it, with `absent` left off the board.
fn simulate(
    layout: &Layout,
    absent: ShipId,
    mut placements: Vec<CellSet>,
    generator: &LayoutGenerator,
    rng: &mut Rng,
) -> CellValues {
    let map = generator.map();
    let (mut board, mut observation) = (Board::new(map, layout.clone()), Observation::new(map));
    let mut when = CellValues::from_fn(map.size, |_| map.size.area() as f64);
    while !placements.is_empty()
        && let [cell] =
            best_of(observation.open(), &density(map, generator.placements(), &observation), 1, rng)
                [..]
    {
        let mut result = ShotResult::Miss;
        if !layout.hulls()[absent].contains(cell) {
            board.take_shot(cell);
            result = board.opponent_view().shots().last().map_or(result, |(_, told)| told.clone());
        }
        observation.record(cell, result);
        when[cell] = observation.shots().len() as f64;
        placements.retain(|cells| !cells.contains(cell));
    }
    when
}
